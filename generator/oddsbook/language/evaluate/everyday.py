"""Works out a few plain dice and their arithmetic straight from the tree, which takes less time than compiling it."""

from oddsbook.budget import charge
from oddsbook.counting import combine
from oddsbook.counting.distribution import Distribution, certain
from oddsbook.language.evaluate.arithmetic import COMPARISONS, operate, within_digits
from oddsbook.language.syntax.tree import Chain, Node, Term
from oddsbook.language.syntax.walk import everyday_dice


def everyday_total(node: Node) -> Distribution:
    """Of a tree that `is_everyday`."""
    if isinstance(node, Chain):
        result = everyday_total(node.first)
        for sign, operand in node.rest:
            result = operate(result, sign, everyday_total(operand), node.span)
            result = result if sign in COMPARISONS else within_digits(result)
        return result
    if isinstance(node, Term) and (dice := everyday_dice(node)):
        count, sides = dice
        charge(20 + sides)
        return combine.repeat(Distribution(dict.fromkeys(range(1, sides + 1), 1), sides), count)
    return certain(node)
