"""oddsbook stats"""

from argparse import Namespace
from dataclasses import replace
from fractions import Fraction

from oddsbook.cli.arguments import content_folder, named_rules, whole_numbers
from oddsbook.cli.output import print_answer, print_csv, print_json, print_table
from oddsbook.display.dice import depth_note
from oddsbook.display.numbers import decimal, described, digits, fraction, large, percent
from oddsbook.errors import OddsbookError, lookup
from oddsbook.ratio import Estimate
from oddsbook.stats.method import Method
from oddsbook.stats.ranks import rank_distributions, rank_steps
from oddsbook.stats.thresholds import chance, chance_in_tries, tries_needed
from oddsbook.words import sentence

TARGETS = (50, 90, 99)
SHOWN_TRIES = (1, 2, 3, 6, 12)
# The extras in the table are left out where they would hold up the answer.
QUICK_STEPS, QUICK_BITS = 10_000_000, 1_000_000


def run(options: Namespace) -> None:
    minimums = whole_numbers(options.words, "the minimums")
    if not minimums:
        raise OddsbookError("there are no minimums. Give up to six, as in 15 14 13.")
    method = chosen_method(options, Method())
    once = chance(minimums, replace(method, tries=1))
    answer = chance_in_tries(once, method.tries)
    needed = {target: tries_needed(once, Fraction(target, 100)) for target in TARGETS}
    if options.format == "json":
        print_json(
            {
                "minimums": minimums,
                "reading": method.reading,
                "chance": fraction(answer),
                "one_try": fraction(once),
                "tries_needed": {target: tries and digits(tries) for target, tries in needed.items()},
            }
        )
    elif options.format == "csv":
        order = "in order" if method.in_order else "arranged"
        row = (" ".join(map(str, minimums)), method.score, method.rolls, method.tries, order, answer)
        test = {"keep_if": method.keep_if} if method.keep_if else {}
        print_csv([("minimums", "score", "rolls", "tries", "order", "chance", *test), (*row, *test.values())])
    else:
        _print_table(minimums, method, once, needed)


def chosen_method(options: Namespace, method: Method) -> Method:
    """`method`, or the one that the options name, with what they change."""
    if options.method is not None:
        from oddsbook.content.load import stats_content

        method = lookup(options.method, stats_content(content_folder(options)).methods, "method").method
    given = {key: getattr(options, key, None) for key in ("score", "rolls", "tries", "in_order", "keep_if")}
    if options.score is not None or options.keep_if is not None:
        given["rulebook"] = named_rules(options)
    return replace(method, **{key: value for key, value in given.items() if value is not None})


def _print_table(minimums: list[int], method: Method, once: Fraction, needed: dict[int, int | None]) -> None:
    tries = ", ".join(f"{large(n)} for {target}%" for target, n in needed.items() if n)
    order = " in order" if method.in_order else ""
    print_answer(
        f"{described(chance_in_tries(once, method.tries))} to meet {', '.join(map(str, minimums))}{order}",
        sentence(method.reading),
        depth_note(method.roll),
        f"Tries needed: {tries}." if tries else "" if isinstance(once, Estimate) else "No number of tries is enough.",
        _about_the_scores(method),
    )
    shown = [n for n in SHOWN_TRIES if n * once.denominator.bit_length() < QUICK_BITS]
    chances = {n: chance_in_tries(once, n) for n in sorted({*shown, method.tries})}
    print_table(["Tries", "Chance"], [[str(n), percent(p)] for n, p in chances.items()], list(chances.values()))


def _about_the_scores(method: Method) -> str:
    if method.kept_sets:
        return f"{percent(method.kept_sets.pass_chance())} of sets pass the test. The others do not count as tries."
    if rank_steps(method) > QUICK_STEPS:
        return ""
    means = ", ".join(decimal(rank.mean) for rank in rank_distributions(method))
    return f"Mean scores, highest first: {means}."
