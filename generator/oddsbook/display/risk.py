"""What is worth saying about a round or a battle."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from oddsbook.display.numbers import decimal, percent
from oddsbook.ratio import Estimate, Ratio, estimated
from oddsbook.risk.battle import Battle, Ending
from oddsbook.risk.rules import Losses
from oddsbook.words import counted

MOST_ENDINGS = 40
RARE_ENDING = 20_000  # One in this many, which rounds to 0.00%.


class EndingRow(NamedTuple):
    text: str
    chance: Ratio
    or_better: Ratio


def losses_text(losses: Losses) -> str:
    attacker, defender = losses
    if attacker and defender:
        return f"Each loses {attacker}" if attacker == defender else f"Attacker loses {attacker}, defender {defender}"
    if attacker or defender:
        return f"Attacker loses {attacker}" if attacker else f"Defender loses {defender}"
    return "The rules allow no attack"


def round_results(odds: Mapping[Losses, Fraction]) -> Mapping[Losses, Fraction]:
    """With any that only the cutting off of an endless die may have ruled out."""
    if not any(isinstance(chance, Estimate) for chance in odds.values()):
        return odds
    every = [Losses(lost, pairs - lost) for pairs in set(map(sum, odds)) for lost in range(pairs + 1)]
    every.sort(key=lambda losses: losses.attacker - losses.defender)
    return {losses: odds.get(losses, estimated(Fraction())) for losses in every}


def unhurt_chance(odds: Mapping[Losses, Fraction]) -> Fraction:
    """That the attacker loses nothing in a round."""
    chance = sum((each for losses, each in odds.items() if not losses.attacker), Fraction())
    return estimated(chance, any(isinstance(each, Estimate) for each in odds.values()))


def target_text(target: Fraction) -> str:
    return decimal(100 * target, 9).rstrip("0").rstrip(".") + "%"


def end_text(end: Ending, fight: Battle, on_territory: bool = False) -> str:
    attackers, defenders = counted(end.attackers + on_territory, "attacker"), counted(end.defenders, "defender")
    if not end.defenders:
        return f"Conquered, {attackers} left"
    where = f" at territory {end.territory}" if len(fight.stages) > 1 else ""
    return f"Called off{where}, {attackers} and {defenders} left" if end.attackers else f"Held{where}, {defenders} left"


def ending_rows(fight: Battle, on_territory: bool = False, most: int = MOST_ENDINGS) -> list[EndingRow]:
    """Every ending or, if there are more than `most`, evenly spaced ones of those that are not rare."""
    ends = list(zip(fight.endings.items(), accumulate(fight.endings.values())))
    if len(ends) > most:
        likely = [each for each in ends if each[0][1] * RARE_ENDING >= fight.total] or ends
        ends = likely[:: -(-len(likely) // most)]
    rows = []
    for (end, ways), so_far in ends:
        is_the_worst = (end.territory, end.defenders) == (1, fight.stages[0].defenders) and so_far == fight.total
        or_better = Ratio(so_far, fight.total) if is_the_worst else fight.chance(so_far)
        rows.append(EndingRow(end_text(end, fight, on_territory), fight.chance(ways), or_better))
    return rows


def survivor_facts(fight: Battle, on_territory: bool = False) -> list[tuple[str, str]]:
    """Counted as the attackers were."""
    facts = [("Attackers left, on average", decimal(fight.attackers_left + on_territory))]
    if (if_won := fight.attackers_left_if_won) is not None:
        likeliest = max((end for end in fight.endings if not end.defenders), key=fight.endings.__getitem__)
        facts.append(("After a conquest, on average", decimal(if_won + on_territory)))
        facts.append(("Likeliest after a conquest", f"{likeliest.attackers + on_territory:,}"))
    return facts


def likeliest_text(fight: Battle, on_territory: bool = False) -> str:
    chance = percent(fight.chance(fight.endings[fight.likeliest]))
    return f"The likeliest ending, at {chance}: {end_text(fight.likeliest, fight, on_territory).lower()}."
