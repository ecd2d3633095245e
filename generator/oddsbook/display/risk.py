"""What is worth saying about a round or a battle."""

from oddsbook.risk.battle import Survivors
from oddsbook.risk.rules import Losses
from oddsbook.words import counted


def losses_text(losses: Losses) -> str:
    attacker, defender = losses
    if attacker and defender:
        return f"Each loses {attacker}" if attacker == defender else f"Attacker loses {attacker}, defender {defender}"
    if attacker or defender:
        return f"Attacker loses {attacker}" if attacker else f"Defender loses {defender}"
    return "The rules allow no attack"


def end_text(left: Survivors) -> str:
    attackers, defenders = counted(left.attackers, "attacker"), counted(left.defenders, "defender")
    if not left.defenders:
        return f"Conquered, {attackers} left"
    return f"Called off, {attackers} and {defenders} left" if left.attackers else f"Held, {defenders} left"
