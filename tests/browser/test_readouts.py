"""Every readout of every kind of chart, as plotly shows it, against the engine."""

from fractions import Fraction
from functools import cache
from operator import eq, ge, le

import pytest

from oddsbook import distribution, risk_battle, risk_round, stats_chance
from oddsbook.display.numbers import decimal, percent, signed
from tests.browser.charts import take_over
from tests.project import Project

VIEWS = {"Exactly": eq, "At least": ge, "At most": le}
MORE_DICE = '\n[comparisons.gaps]\nrolls = ["1d6", "1d6!", "2*1d4-5"]\n'
BLOCKS = """# Blocks

```odds
title = "Lines"
roll = "d6 + $bonus >= $target"
parameters = { bonus = "0..1", target = "5..8" }
chart = true
```

```odds
title = "Means"
roll = "$sign * ${count}d$sides"
show = "mean"
parameters = { sign = [1, -1], count = "1..3", sides = [4, 6] }
chart = true
```
"""
# Points at each place on the chart in turn, and gives the lines of each readout.
EVERY_READOUT = """(graph) => {
  const [{ x, z }] = graph.data;
  const totals = [...new Set(graph.data.flatMap((trace) => trace.x))];
  const places = z
    ? z.flatMap((row, j) => row.map((_, i) => ({ xval: i + 1, yval: j + 1 })))
    : totals.map((at, i) => ({ xval: typeof x[0] === "string" ? i : at }));
  return places.map((place) => {
    Plotly.Fx.unhover(graph);
    Plotly.Fx.hover(graph, place);
    return [...graph.querySelectorAll(".hoverlayer text")].map((line) => line.textContent);
  });
}"""


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("readouts"))
    project.append("dice.toml", MORE_DICE)
    project.edit("risk.toml", "table = 10\nheatmap = 12", "table = 5\nheatmap = 6")
    project.write("games/blocks.md", BLOCKS)
    project.build()
    return project


@pytest.fixture
def chart_page(visit, small):
    return lambda path: visit(f"{small.out.as_uri()}/{path}")


def assert_readouts(page, names, expected, place=0):
    """`expected` gives the text for a view, a series and a point on the axis."""
    graph = take_over(page, place)
    buttons = page.locator(".chart").nth(place).locator(".views button").all()
    for button in buttons or [None]:
        view = button and button.text_content()
        if button:
            button.click()
        readouts = graph.evaluate(EVERY_READOUT)
        assert len({x for x, *_ in readouts}) == len(readouts) > 1
        for x, *lines in readouts:
            texts = {name: expected(view, name, int(x.replace("−", "-"))) for name in names}
            wanted = [f"{name}: {text}" if len(names) > 1 else text for name, text in texts.items()]
            assert sorted(lines) == sorted(wanted), (view, x)


def of_rolls(rolls):
    @cache
    def odds(name):
        return distribution(rolls[name])

    def expected(view, name, total):
        return percent(sum(odds(name).exactly(each) for each in odds(name).outcomes if VIEWS[view](each, total)))

    return list(rolls), expected


@pytest.mark.parametrize(
    ("path", "rolls"),
    [
        ("dice/4d6kh3.html", ["4d6kh3"]),
        ("dice/compare/gaps.html", ["1d6", "1d6!", "2*1d4-5"]),
        ("dice/nd4.html", ["1d4", "2d4", "3d4"]),
        ("dice/index.html#roll1=1d8&roll2=2d6", ["1d8", "2d6"]),
    ],
)
def test_rolls(chart_page, path, rolls):
    assert_readouts(chart_page(path), *of_rolls({roll: roll for roll in rolls}))


def test_an_odds_blocks_bands(chart_page):
    tests = {"Miss": "<= 6", "Hit": ">= 7"}

    def expected(_, band, stat):
        return percent(distribution(f"2d6 + {stat} {tests[band]}").exactly(1))

    assert_readouts(chart_page("games/move.html"), tests, expected)


def test_an_odds_blocks_chances_and_means(chart_page):
    def chance(_, target, bonus):
        return percent(distribution("d6").at_least(int(target) - bonus))

    def mean(sign, sides, count):
        return decimal(Fraction(int(sign.replace("−", "-")) * count * (int(sides) + 1), 2))

    page = chart_page("games/blocks.html")
    assert_readouts(page, "5678", chance)
    page.locator(".detail > .curve").last.scroll_into_view_if_needed()
    page.wait_for_selector(".curve .chart")  # The second calculator's own chart, which comes before its table's.
    assert_readouts(page, "46", mean, place=2)


@pytest.mark.parametrize("path", ["stats/requirements/strong.html", "lookup.html#q=stats%2015%2013"])
def test_tries(chart_page, path):
    def expected(view, _, tries):
        return percent(stats_chance([15, 13], score="3d6", tries=tries, in_order=view == "In order"))

    assert_readouts(chart_page(path), ["3d6"], expected)


def test_ranked_scores(chart_page):
    page = chart_page("stats/methods/plain.html")
    ranks = page.locator(".chart > .legend button").all_text_contents()
    assert len(ranks) == 6

    def expected(view, rank, score):
        at_least, above = (stats_chance([n] * (ranks.index(rank) + 1), score="3d6") for n in (score, score + 1))
        return percent({"Exactly": at_least - above, "At least": at_least, "At most": 1 - above}[view])

    assert_readouts(page, ranks, expected)


@pytest.mark.parametrize(
    ("path", "armies"), [("risk/battles/classic-2v1.html", (2, 1)), ("lookup.html#q=4%20v%207", (4, 7))]
)
def test_survivors(chart_page, small, path, armies):
    ends = risk_battle(*armies, content=small.content).ends

    def expected(view, side, left):
        counted = [(end.attackers if side == "Attacker conquers" else end.defenders, ends[end]) for end in ends]
        return percent(sum(chance for survivors, chance in counted if survivors and VIEWS[view](survivors, left)))

    assert_readouts(chart_page(path), ["Attacker conquers", "Defender holds"], expected)


def test_pairs_won(chart_page, small):
    def expected(_, name, attackers):
        defenders = int(name.split()[0])
        losses = risk_round(attackers, defenders, content=small.content)
        return percent(sum(killed * chance for (_, killed), chance in losses.items()) / min(attackers, defenders))

    assert_readouts(chart_page("risk/rounds.html"), ["1 defending", "2 defending"], expected)


def test_heatmaps(chart_page, small):
    @cache
    def win(attackers, defenders, rules):
        return risk_battle(attackers, defenders, rules=rules, content=small.content).win

    def square(size):
        return [(a, d) for a in range(1, size + 1) for d in range(1, size + 1)]

    page = chart_page("risk/rules/house.html")
    heat, change = take_over(page), take_over(page, 1)
    assert heat.evaluate(EVERY_READOUT) == [[f"{a} v {d}: {percent(win(a, d, 'house'))}"] for a, d in square(6)]
    points = {(a, d): 100 * (win(a, d, "house") - win(a, d, "classic")) for a, d in square(5)}
    assert change.evaluate(EVERY_READOUT) == [
        [f"{a} v {d}: {signed(decimal(n))} points"] for (a, d), n in points.items()
    ]
    assert change.evaluate("graph => graph.data[0].z.flat()") == pytest.approx([*map(float, points.values())], abs=0.1)
