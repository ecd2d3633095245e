"""Every game's calculator in Chromium, from file://."""

from itertools import chain
from pathlib import Path
from statistics import median

from tests.benchmarks.chromium import launched
from tests.benchmarks.process import oddsbook
from tests.benchmarks.report import duration, table

RUNS = 3
SLOWEST_SHOWN = 5
LARGE = (  # Beyond the pages' own tables.
    "axis-and-allies.html#battle.infantry=5&battle.artillery=2&battle.fighters=1&battle.tanks=2"
    "&battle.their_infantry=8&battle.their_tanks=1&battle.their_fighters=1",
    "axis-and-allies.html#battle.infantry=10&battle.artillery=3&battle.fighters=3&battle.tanks=4"
    "&battle.their_infantry=14&battle.their_tanks=3&battle.their_fighters=2",
    "axis-and-allies.html#battle.infantry=17&battle.artillery=4&battle.fighters=4&battle.tanks=4"
    "&battle.their_infantry=22&battle.their_tanks=5&battle.their_fighters=3",
    "axis-and-allies.html#battle.infantry=7&battle.artillery=4&battle.tanks=10&battle.fighters=3&battle.rounds=5"
    "&battle.their_infantry=14&battle.their_tanks=6&battle.their_fighters=4&battle.their_guns=1",
    "warhammer-attacks.html#attack.bearers=19&attack.attacks=2d6%2B3&attack.damage=d6%2B2&attack.hit_reroll=Ones"
    "&attack.wound_reroll=Ones&attack.models=20&attack.wounds=6&attack.feel_no_pain=6%2B",
    "dnd-damage-a-round.html#round.attacks=7&round.attacks-2=8&round.dice=2d6%2B1d8&round.vex=1&round.hew=1"
    "&round.brutal=3&round.sneak=10&round.bless=1&round.spell=8d6",
)
METHOD = (
    "On a newly opened page, once its calculators have answered for their defaults: from a tap until the new answer is "
    f"in the page, as the median of {RUNS}. The taps are one step of each calculator's first number, or else a "
    "change of its first choice or roll, and the first, middle and last cell of each table."
)


def run(scratch):
    oddsbook("build", "--out", scratch / "site")
    games = scratch / "site/games"
    pages = [file.name for file in sorted(games.glob("*.html")) if 'class="odds' in file.read_text("utf-8")]
    with launched() as browser:
        taps = {name: _timed(browser, f"{games.as_uri()}/{name}", "timeTaps()") for name in pages}
        every = list(chain(*taps.values()))
        slowest = sorted(pages, key=lambda name: -max(taps[name]))[:SLOWEST_SHOWN]
        table(
            "Calculators",
            METHOD,
            ["Page", "Taps", "Median", "Slowest"],
            [_row(f"All {len(pages)}", every), *(_row(f"`{name}`", taps[name]) for name in slowest)],
        )
        table(
            "Large battles, units and turns",
            "One more of the first number, from these addresses.",
            ["Address", "Time"],
            ([f"`{path}`", duration(*_timed(browser, f"{games.as_uri()}/{path}", "timeSteps()"))] for path in LARGE),
        )


def _timed(browser, address, script):
    """The median seconds of each tap."""
    runs = []
    for _ in range(RUNS):
        with browser.new_context() as context:
            context.add_init_script(path=Path(__file__).with_suffix(".js"))
            page = context.new_page()
            page.goto(address)
            runs.append(page.evaluate(script))
    return [median(milliseconds) / 1e3 for milliseconds in zip(*runs)]


def _row(name, seconds):
    return [name, str(len(seconds)), duration(median(seconds)), duration(max(seconds))]
