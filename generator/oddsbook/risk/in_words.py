"""A rule set in plain words, generated from its data."""

import re
from collections.abc import Sequence

from oddsbook.risk.rules import Rules, Side
from oddsbook.words import counted, listed, ranked, spelled


def clauses(rules: Rules) -> dict[str, str]:
    """A sentence for each rule in force, keyed by its subject."""
    found = {
        "attacker dice": _dice("attacker", rules.attacker),
        "defender dice": _dice("defender", rules.defender),
        "ties": f"The highest dice are compared in pairs, and the {rules.ties} wins ties.",
        "attacker bonus": _bonus("attacker", rules.attacker.bonus),
        "defender bonus": _bonus("defender", rules.defender.bonus),
    }
    if clamp := rules.attacker.clamp:
        found["clamp"] = f"No die counts below {clamp[0]} or above {clamp[1]}."
    if rules.attacker_matches_dice:
        found["matching of dice"] = "The attack ends once the attacker would roll fewer dice than the defender."
    if rules.defender_holds_at is not None:
        found["holding back of a die"] = (
            "The defender sees the attack first, and rolls one die when the attacker's second-highest die "
            f"is {rules.defender_holds_at} or more."
        )
    return {subject: clause for subject, clause in found.items() if clause}


def differences(rules: Rules, base: Rules) -> list[str]:
    """What a rule set changes from its base."""
    own, inherited = clauses(rules), clauses(base)
    changed = [clause for subject, clause in own.items() if inherited.get(subject) != clause]
    return changed + [f"There is no {subject}." for subject in inherited if subject not in own]


def attackers_text(attackers: int) -> str:
    """Sources disagree on whether the army that stays behind is counted, so say both."""
    return f"{counted(attackers, 'attacker')} that can roll ({attackers + 1:,} on the territory)"


def stop_and_reserve_text(stop_at: int, reserve: int, on_territory: bool) -> str:
    """What follows "to conquer", counted as the attackers were."""
    stop = f", stopping at {stop_at + on_territory:,} or fewer {'on the territory' if on_territory else 'left to roll'}"
    kept = f", keeping {reserve:,} back{' besides the one that stays' if on_territory else ''}"
    return (kept if reserve else "") + (stop if stop_at > reserve else "")


def _dice(who: str, side: Side) -> str:
    if len(set(side.dice)) == 1:
        number = f"up to {spelled(len(side.dice))}" if len(side.dice) > 1 else "one"
        if not re.match("[dw]", side.dice[0]):  # One "3d6" is a single total, not three dice.
            return f"The {who} rolls {number} of {side.dice[0]}, each total counting as one die."
        return f"The {who} rolls {number} {side.dice[0]}."
    return f"The {who} rolls one die for each army, in the order {listed(side.dice)}."


def _bonus(who: str, bonus: Sequence[int]) -> str:
    changes = [
        f"{amount:+} on the {ranked(rank)} die".replace("-", "−", amount < 0)
        for rank, amount in enumerate(bonus)
        if amount
    ]
    return f"The {who} gets {listed(changes)}, and the dice are then sorted again." if changes else ""
