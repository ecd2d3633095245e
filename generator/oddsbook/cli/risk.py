"""oddsbook risk"""

import re
from argparse import Namespace
from collections.abc import Sequence
from itertools import accumulate

from oddsbook.cli.arguments import content_folder, whole_numbers
from oddsbook.cli.output import print_answer, print_csv, print_json, print_table
from oddsbook.content.load import find_rule_set
from oddsbook.content.risk import RuleSet
from oddsbook.display.numbers import decimal, described, fraction, percent
from oddsbook.display.risk import end_text, losses_text
from oddsbook.display.spreadsheet import Row
from oddsbook.errors import OddsbookError, quoted
from oddsbook.ratio import Ratio
from oddsbook.risk.battle import Battle, battle, can_roll
from oddsbook.risk.reading import both_counts, clauses
from oddsbook.risk.round import round_odds
from oddsbook.risk.rules import casualties
from oddsbook.words import counted, listed

MOST_ROWS = 40
THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")


def run_battle(options: Namespace) -> None:
    rule_set = _rule_set(options)
    attackers, route = _armies(options)
    fight = battle(can_roll(attackers, options.on_territory), route, rule_set.rules, options.stop_at)
    counts = _counts(fight.attackers)
    last = fight.stages[-1]
    ends = {left: Ratio(ways, last.total) for left, ways in last.ways.items()}
    if options.format == "json":
        answer = {"rules": rule_set.about.name, **counts, "defenders": route, "stop_at": options.stop_at}
        answer |= {"win": fraction(fight.win), "conquests": [fraction(chance) for chance in fight.conquests]}
        answer |= {
            "attacker_losses": fraction(fight.attacker_losses),
            "defender_losses": fraction(fight.defender_losses),
        }
        if len(route) == 1:
            answer["ends"] = {f"{a}-{d}": fraction(chance) for (a, d), chance in ends.items()}
        print_json(answer)
    elif options.format == "csv" and len(route) == 1:
        rows: list[Row] = [[*counts.values(), *route, *left, chance] for left, chance in ends.items()]
        print_csv([(*counts, "defenders", "attackers_left", "defenders_left", "chance"), *rows])
    elif options.format == "csv":
        rows = [[*counts.values(), n, *stage] for n, stage in enumerate(zip(route, fight.conquests), 1)]
        print_csv([(*counts, "territory", "defenders", "chance_of_conquest"), *rows])
    else:
        _print_battle(fight, rule_set, options.stop_at)


def run_round(options: Namespace) -> None:
    rule_set = _rule_set(options)
    attackers, route = _armies(options)
    if len(route) > 1:
        raise OddsbookError("a round has one defending army. For a route, use: oddsbook risk battle")
    odds, counts = round_odds(attackers, route[0], rule_set.rules), _counts(attackers)
    if options.format == "json":
        losses = {f"{a}-{d}": fraction(chance) for (a, d), chance in odds.items()}
        print_json({"rules": rule_set.about.name, **counts, "defenders": route[0], "losses": losses})
    elif options.format == "csv":
        rows: list[Row] = [[*counts.values(), *route, *losses, chance] for losses, chance in odds.items()]
        print_csv([(*counts, "defenders", "attacker_loses", "defender_loses", "chance"), *rows])
    else:
        attacker, defender = (decimal(sum(lost[side] * p for lost, p in odds.items())) for side in (0, 1))
        print_answer(
            f"In one round the attacker loses {attacker} on average, and the defender {defender}",
            f"{both_counts(attackers)} against {counted(route[0], 'defender')}.",
            _rules_line(rule_set),
        )
        results = [[losses_text(losses), described(chance)] for losses, chance in odds.items()]
        print_table(["Result", "Chance"], results, list(odds.values()), labelled=True)


def run_rolled(options: Namespace) -> None:
    rule_set = _rule_set(options)
    rules = rule_set.rules
    if len(options.words) > 1:
        raise OddsbookError("give two rolls, each with commas and no spaces, as in 6,6,4 6,5.")
    attack, defence = (whole_numbers([roll], "the dice") for roll in (options.attack, options.words[0]))
    lost = casualties(attack, defence, rules)
    if options.format == "json":
        print_json({"rules": rule_set.about.name, "attacker_loses": lost.attacker, "defender_loses": lost.defender})
    elif options.format == "csv":
        print_csv([("attacker_loses", "defender_loses"), lost])
    else:
        print_answer(f"The attacker loses {lost.attacker} and the defender {lost.defender}", _rules_line(rule_set))
        pairs = zip(rules.attacker.ranked(attack), rules.defender.ranked(defence))
        rows = [[str(a), str(d), "defender" if rules.beats(a, d) else "attacker"] for a, d in pairs]
        print_table(["Attack", "Defence", "Loser"], rows, [0] * len(rows))


def _rule_set(options: Namespace) -> RuleSet:
    return find_rule_set(options.rules, content_folder(options))


def _armies(options: Namespace) -> tuple[int, list[int]]:
    words = [word for word in options.words if word.lower() not in ("v", "vs", "vs.", "v.")]
    for word in filter(THOUSANDS.fullmatch, words):
        raise OddsbookError(
            f"{quoted(word)} could be one number or a route. Write {word.replace(',', '')} or {word.replace(',', ' ')}."
        )
    attack = options.attack.replace(",", "") if THOUSANDS.fullmatch(options.attack) else options.attack
    attackers, route = whole_numbers([attack], "armies"), whole_numbers(words, "armies")
    if len(attackers) != 1 or not route:
        raise OddsbookError("give the attackers and then the defenders, with a space between, as in 10 8.")
    return attackers[0], route


def _counts(attackers: int) -> dict[str, int]:
    return {"attackers": attackers, "attackers_on_territory": attackers + 1}


def _rules_line(rule_set: RuleSet) -> str:
    return f"{rule_set.about.title}: {' '.join(clauses(rule_set.rules).values())}"


def _print_battle(fight: Battle, rule_set: RuleSet, stop_at: int) -> None:
    route = [stage.defenders for stage in fight.stages]
    against = counted(route[0], "defender") if len(route) == 1 else f"{listed([*map(str, route)])} defenders in turn"
    print_answer(
        f"{described(fight.win)} to conquer{'' if len(route) == 1 else ' the whole route'}",
        f"{both_counts(fight.attackers)} against {against}.",
        f"The attack stops with {stop_at} or fewer left to roll." if stop_at else "",
        _rules_line(rule_set),
        f"On average the attacker loses {decimal(fight.attacker_losses)}, "
        f"and the defender {decimal(fight.defender_losses)}.",
    )
    if len(route) > 1:
        rows = [[str(n), str(d), percent(p)] for n, (d, p) in enumerate(zip(route, fight.conquests), 1)]
        print_table(["Territory", "Defenders", "Conquered"], rows, fight.conquests)
        return
    (stage,) = fight.stages
    ends = list(zip(stage.ways.items(), accumulate(stage.ways.values())))
    shown: Sequence[int] = range(len(ends))
    if len(ends) > MOST_ROWS:
        likely = [i for i, ((_, ways), _) in enumerate(ends) if ways * 20_000 >= stage.total]
        shown = likely[:: -(-len(likely) // MOST_ROWS)]
    chances = [
        (left, Ratio(ways, stage.total), Ratio(so_far, stage.total))
        for (left, ways), so_far in (ends[i] for i in shown)
    ]
    rows = [[end_text(left), percent(exactly), percent(or_better)] for left, exactly, or_better in chances]
    print_table(["End", "Chance", "This or better"], rows, [exactly for _, exactly, _ in chances], labelled=True)
    if len(shown) < len(ends):
        print(f"\nShowing {len(shown)} of {len(ends):,} ends. --format csv gives them all.")
