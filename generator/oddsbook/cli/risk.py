"""oddsbook risk"""

import re
from argparse import Namespace
from collections.abc import Mapping, Sequence

from oddsbook.cli.arguments import content_folder, whole_numbers
from oddsbook.cli.output import print_answer, print_csv, print_json, print_table
from oddsbook.content.load import risk_content
from oddsbook.content.risk import RuleSet
from oddsbook.content.risk_keys import read_assignments
from oddsbook.display.numbers import decimal, described, fraction, percent
from oddsbook.display.risk import (
    ending_rows,
    likeliest_text,
    losses_text,
    round_results,
    survivor_facts,
    target_text,
    unhurt_chance,
)
from oddsbook.display.spreadsheet import Row
from oddsbook.errors import OddsbookError, quoted
from oddsbook.ratio import Ratio
from oddsbook.risk.battle import Battle, attack
from oddsbook.risk.in_words import attackers_text, clauses, stop_and_reserve_text
from oddsbook.risk.needed import attackers_needed, read_target
from oddsbook.risk.round import round_odds
from oddsbook.risk.route import Territory, can_roll, stopping_point
from oddsbook.risk.rules import casualties
from oddsbook.words import counted, listed

THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")
VERSUS = ("v", "vs", "vs.", "v.", "versus", "against")


class Plan:
    """What `battle` and `need` are both told: the route, its rules, and when to stop."""

    def __init__(self, options: Namespace) -> None:
        content, self.changes = risk_content(content_folder(options)), read_assignments(options.set)
        self.usual = content.find(options.rules, self.changes)
        self.territories = content.territories(_territories(options.words), options.rules, self.changes)
        self.defenders = [defenders for defenders, _ in self.territories]
        self.route = [Territory(defenders, rule_set.rules) for defenders, rule_set in self.territories]
        self.on_territory: bool = options.on_territory
        self.stop_at = stopping_point(options.stop_at, options.stop_with, self.on_territory)
        self.reserve: int = options.reserve

    def keys(self, attackers: int) -> dict[str, object]:
        return {
            **_rules_keys(self.usual, self.changes),
            **_counts(attackers),
            "defenders": self.defenders,
            "territory_rules": [rule_set.about.name for _, rule_set in self.territories],
            "stop_at": self.stop_at,
            "reserve": self.reserve,
        }

    def against(self) -> str:
        own = ["" if each == self.usual else f" ({each.about.title})" for _, each in self.territories]
        if len(self.territories) == 1:
            return counted(self.defenders[0], "defender") + own[0]
        return f"{listed([f'{defenders}{rules}' for defenders, rules in zip(self.defenders, own)])} defenders in turn"

    def goal(self) -> str:
        route = " the whole route" if len(self.route) > 1 else ""
        return f"to conquer{route}{stop_and_reserve_text(self.stop_at, self.reserve, self.on_territory)}"

    def rules_lines(self) -> list[str]:
        return list(dict.fromkeys(_rules_line(rule_set) for _, rule_set in self.territories))


def run_battle(options: Namespace) -> None:
    plan = Plan(options)
    fight = attack(can_roll(_attackers(options), plan.on_territory), plan.route, plan.stop_at, plan.reserve)
    if options.plot is not None:
        _plot(fight, plan, options)
    counts, route = _counts(fight.attackers), plan.defenders
    ends = {left: Ratio(ways, fight.total) for left, ways in fight.stages[-1].ways.items()}
    if options.format == "json":
        if_won = fight.attackers_left_if_won
        answer = {
            **plan.keys(fight.attackers),
            "win": fraction(fight.win),
            "conquests": [fraction(chance) for chance in fight.conquests],
            "attacker_losses": fraction(fight.attacker_losses),
            "defender_losses": fraction(fight.defender_losses),
            "attackers_left": fraction(fight.attackers_left),
            "attackers_left_if_won": None if if_won is None else fraction(if_won),
            "likeliest": fight.likeliest._asdict(),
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
        _print_battle(fight, plan)


def run_need(options: Namespace) -> None:
    target, plan = read_target(options.attack), Plan(options)
    attackers, win = attackers_needed(target, plan.route, plan.stop_at, plan.reserve)
    if options.format == "json":
        print_json({**plan.keys(attackers), "target": fraction(target), "win": fraction(win)})
    elif options.format == "csv":
        counts, defenders = _counts(attackers), " ".join(map(str, plan.defenders))
        print_csv([("target", "defenders", *counts, "chance"), (target, defenders, *counts.values(), win)])
    else:
        armies = f"{attackers + 1:,} on the territory" if plan.on_territory else counted(attackers, "attacker")
        print_answer(
            f"{armies} for a chance of {target_text(target)} {plan.goal()}",
            f"{attackers_text(attackers)} against {plan.against()} win {percent(win)} of the time.",
            *plan.rules_lines(),
        )


def run_round(options: Namespace) -> None:
    attackers, words = _attackers(options), _territories(options.words)
    if len(words) > 1:
        raise OddsbookError("a round has one defending army. For a route, use: oddsbook risk battle")
    changes = read_assignments(options.set)
    ((defenders, rule_set),) = risk_content(content_folder(options)).territories(words, options.rules, changes)
    odds, counts = round_odds(attackers, defenders, rule_set.rules), _counts(attackers)
    if options.format == "json":
        losses = {f"{a}-{d}": fraction(chance) for (a, d), chance in odds.items()}
        print_json({**_rules_keys(rule_set, changes), **counts, "defenders": defenders, "losses": losses})
    elif options.format == "csv":
        rows: list[Row] = [[*counts.values(), defenders, *losses, chance] for losses, chance in odds.items()]
        print_csv([(*counts, "defenders", "attacker_loses", "defender_loses", "chance"), *rows])
    else:
        attacker, defender = (decimal(sum(lost[side] * p for lost, p in odds.items())) for side in (0, 1))
        print_answer(
            f"{described(unhurt_chance(odds))} that the attacker loses nothing in one round",
            f"{attackers_text(attackers)} against {counted(defenders, 'defender')}.",
            f"On average the attacker loses {attacker}, and the defender {defender}.",
            _rules_line(rule_set),
        )
        results = round_results(odds)
        lines = [[losses_text(losses), described(chance)] for losses, chance in results.items()]
        print_table(["Result", "Chance"], lines, list(results.values()), labelled=True)


def run_rolled(options: Namespace) -> None:
    changes = read_assignments(options.set)
    rule_set = risk_content(content_folder(options)).find(options.rules, changes)
    rules, words = rule_set.rules, [word for word in options.words if word.lower() not in VERSUS]
    if len(words) != 1:
        raise OddsbookError("give two rolls, each with commas and no spaces, as in 6,6,4 6,5.")
    attack, defence = (whole_numbers([roll], "the dice") for roll in (options.attack, words[0]))
    lost = casualties(attack, defence, rules)
    if options.format == "json":
        print_json({**_rules_keys(rule_set, changes), "attacker_loses": lost.attacker, "defender_loses": lost.defender})
    elif options.format == "csv":
        print_csv([("attacker_loses", "defender_loses"), lost])
    else:
        print_answer(f"The attacker loses {lost.attacker} and the defender {lost.defender}", _rules_line(rule_set))
        pairs = zip(rules.attacker.ranked(attack), rules.defender.ranked(defence))
        rows = [[str(a), str(d), "defender" if rules.beats(a, d) else "attacker"] for a, d in pairs]
        print_table(["Attack", "Defence", "Loser"], rows, [0] * len(rows))


def _attackers(options: Namespace) -> int:
    word = options.attack.replace(",", "") if THOUSANDS.fullmatch(options.attack) else options.attack
    attackers = whole_numbers([word], "armies")
    if len(attackers) != 1:
        raise OddsbookError(
            "give the attackers and then the defenders, with a space between, as in 10 8. "
            "For dice already rolled, use: oddsbook risk rolled"
        )
    return attackers[0]


def _territories(words: Sequence[str]) -> list[str]:
    """Each territory of a route, as "3" or "3:capital"."""
    for word in filter(THOUSANDS.fullmatch, words):
        raise OddsbookError(
            f"{quoted(word)} could be one number or a route. Write {word.replace(',', '')} or {word.replace(',', ' ')}."
        )
    text = re.sub(r"\s*(:|\+(?!\s*[0-9]))\s*", r"\1", " ".join(word for word in words if word.lower() not in VERSUS))
    territories: list[str] = re.findall(r"[^\s,;/\[\]]+", text)
    if not whole_numbers([each.partition(":")[0] or each for each in territories], "armies"):
        raise OddsbookError("give the attackers and then the defenders, with a space between, as in 10 8.")
    return territories


def _counts(attackers: int) -> dict[str, int]:
    return {"attackers": attackers, "attackers_on_territory": attackers + 1}


def _rules_keys(rule_set: RuleSet, changes: Mapping[str, str]) -> dict[str, object]:
    return {"rules": rule_set.about.name, **({"set": changes} if changes else {})}


def _rules_line(rule_set: RuleSet) -> str:
    return f"{rule_set.about.title}: {' '.join(clauses(rule_set.rules).values())}"


def _plot(fight: Battle, plan: Plan, options: Namespace) -> None:
    from oddsbook.charts.data import survivors
    from oddsbook.cli.plot import write_plot

    armies = f"{attackers_text(fight.attackers)} against {plan.against()}"
    write_plot(options, survivors(fight), f"{plan.usual.about.title}, {armies}: {percent(fight.win)} {plan.goal()}")


def _print_battle(fight: Battle, plan: Plan) -> None:
    print_answer(
        f"{described(fight.win)} {plan.goal()}",
        f"{attackers_text(fight.attackers)} against {plan.against()}.",
        *plan.rules_lines(),
        f"On average the attacker loses {decimal(fight.attacker_losses)}, "
        f"and the defender {decimal(fight.defender_losses)}.",
        " ".join(f"{name}: {value}." for name, value in survivor_facts(fight, plan.on_territory)),
        likeliest_text(fight, plan.on_territory),
        "Attackers left count the one that stays behind." if plan.on_territory else "",
    )
    if len(plan.route) > 1:
        rows = [[str(n), str(d), percent(p)] for n, (d, p) in enumerate(zip(plan.defenders, fight.conquests), 1)]
        print_table(["Territory", "Defenders", "Conquered"], rows, fight.conquests)
    ends = ending_rows(fight, plan.on_territory)
    rows = [[end.text, percent(end.chance), percent(end.or_better)] for end in ends]
    print_table(["End", "Chance", "This or better"], rows, [end.chance for end in ends], labelled=True)
    if len(ends) < len(fight.endings):
        rest = " --format csv gives them all." if len(plan.route) == 1 else ""
        print(f"\nShowing {len(ends)} of {len(fight.endings):,} ends.{rest}")
