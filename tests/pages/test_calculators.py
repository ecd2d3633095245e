"""Every shipped calculator, run by the browser's engine under Node, against the figures that Python put in its page."""

import html
import json
import random
import re

import pytest

from oddsbook.content.book import read_book
from oddsbook.content.games.odds import Odds
from oddsbook.content.games.parameters import filled, labelled, pieces_of
from oddsbook.sources import bundled
from tests.content.test_values import FILLED, RULES
from tests.node import run_node
from tests.twin.box import replies

CELLS_A_TABLE = 5


def specs_in(page):
    found = re.findall(r'<section class="odds".*?<script type="application/json">(.*?)</script>', page, re.DOTALL)
    return {spec["name"]: spec for spec in map(json.loads, found)}


def defaults_of(spec):
    return {name: control["start"] for name, control in spec["controls"].items()}


def texts(tag, markup):
    """Of each such element, without its small print."""
    return [html.unescape(text) for text in re.findall(rf"<{tag}(?: [^>]*)?>([^<]*)", markup)]


def cells_in(page):
    """For each table of a calculator, each cell as what it sets the controls to, its headings and its text."""
    for sets, markup in re.findall(r'data-sets="(.*?)">(.*?)</table>', page, re.DOTALL):
        settings = json.loads(html.unescape(sets))
        head, *rows = markup.split("<tr>")[1:]
        headings = texts("th", head)[-len(settings["columns"]) :]
        yield [
            ({**settings["assumed"], **down, **across}, [*texts("th", row), heading], text)
            for down, row in zip(settings["rows"], rows, strict=True)
            for across, heading, text in zip(settings["columns"], headings, texts("td", row), strict=True)
        ]


def place_in_answer(table, calculator, headings):
    """The calculator's label and measure for a cell. None if the table shows something that it does not."""
    asked = next((q for q in table.questions if q.label in headings), table.questions[0])
    measure = (
        asked.measures[0] if len(asked.measures) == 1 else next(m for m in asked.measures if m.label == headings[-1])
    )
    for question in calculator.questions:
        for place, each in enumerate(question.measures):
            if (question.template, each[1:]) == (asked.template, measure[1:]):
                return question.label, place
    return None


def shown_at(answer, place):
    figures = {each["label"]: each["shown"] for each in answer.get("figures", [])}
    return figures[place[0]][place[1]] if place[0] in figures else "–"


@pytest.fixture(scope="module")
def pages(site):
    """Each page with a calculator: its blocks, and its HTML."""
    book, _ = read_book(bundled("content"))
    blocks = {each.path: [part for part in each.parts if isinstance(part, Odds)] for each in book.articles}
    return {path: (odds, (site / path).read_text("utf-8")) for path, odds in blocks.items() if odds}


def test_every_game_opens_with_a_calculator(pages):
    games = {path: page for path, (_, page) in pages.items() if path.startswith("games/")}
    assert len(games) >= 37
    assert [
        path for path, page in games.items() if not re.search('class="blocks">\\s*<section class="odds"', page)
    ] == []


def test_every_calculator_equals_its_tables_at_sampled_cells(site, pages):
    requests, expected = [], []
    for path, (blocks, page) in pages.items():
        specs, calculators = specs_in(page), {odds.name: odds for odds in blocks if odds.is_calculator}
        tables = [
            odds for odds in blocks if odds.table and not odds.distribution and (odds.follows or odds.is_calculator)
        ]
        for table, cells in zip(tables, cells_in(page), strict=True):
            name = table.follows or table.name
            for values, headings, text in random.Random(table.title).sample(cells, min(CELLS_A_TABLE, len(cells))):
                place = "advice" if table.names_the_best else place_in_answer(table, calculators[name], headings)
                if place and (place != "advice" or table.questions == calculators[name].questions):
                    requests.append({"spec": specs[name], "values": defaults_of(specs[name]) | values})
                    expected.append((f"{path}, {table.title}, {headings}", place, text))
    assert len(requests) > 150
    got = [
        (cell, place, answer.get("advice", "–") if place == "advice" else shown_at(answer, place))
        for (cell, place, _), answer in zip(expected, replies(site, "game", requests), strict=True)
    ]
    assert got == expected


def test_every_precomputed_answer_is_the_one_that_the_browser_gives(site, pages):
    requests, expected = [], []
    for path, (_, page) in pages.items():
        drawn = re.findall(
            r'<section class="odds".*?<output>(.*?)</output></strong> (.*?)</p>(.*?)class="curve', page, re.DOTALL
        )
        for spec, (figure, sentence, rest) in zip(specs_in(page).values(), drawn, strict=True):
            requests.append({"spec": spec, "values": defaults_of(spec)})
            words = html.unescape(re.sub("<[^>]*>", "", sentence))
            expected.append((path, html.unescape(figure), words, sorted(filter(None, texts("td", rest)))))
    got = []
    for (path, *_), answer in zip(expected, replies(site, "game", requests), strict=True):
        figures = [text for each in answer["figures"] for text in each["shown"]]
        options = [each["shown"] for each in answer["options"]]
        tabled = sorted(text for table in (figures, options) if len(table) > 1 for text in table)
        sentence = f"{answer['advice']} {answer['sentence']}".strip()
        got.append((path, answer["figure"], sentence, tabled))
    assert got == expected


def test_the_browser_fills_in_a_roll_as_python_does():
    cases = [(template, {"x": labelled("", value, RULES)}) for template, value, _ in FILLED]
    script = f"""
    import {{ filled }} from "./engine/answers/games/parameters.js";
    const cases = {json.dumps([(pieces_of(template), chosen) for template, chosen in cases])};
    console.log(JSON.stringify(cases.map(([pieces, chosen]) => filled(pieces, chosen))));
    """
    assert run_node(script) == [filled(*case) for case in cases]


TYPED = """```odds
title = "Typed"
roll = { Counted = "${n}d4", Doubled = "2 * $n", Shared = "12 / $by" }
show = ["mean", "median", "deviation"]
inputs = { n = "roll", by = "0..9" }
defaults = { n = "2", by = 1 }
where = "$by != 7"
otherwise = "Not seven."
```
"""
ANSWERS = [
    ({"n": "4d6"}, ["35.00", "28.00", "12.00"]),
    ({"n": " D4 + 1 "}, ["8.75", "7.00", "12.00"]),
    ({"n": "+3"}, ["7.50", "6.00", "12.00"]),
    ({"n": "+d4"}, ["6.25", "5.00", "12.00"]),
    ({"n": "/roll 1d4+1 # fire"}, ["8.75", "7.00", "12.00"]),
    ({"n": "d4, d6"}, "several rolls"),
    ({"n": "2d"}, "N: finish the roll"),
    ({"n": "1) + (2"}, "N: cannot read"),
    ({"n": ""}, "N: type some dice"),
    ({"n": "9999d9999"}, "too much to work out"),
    ({"by": "10"}, "By: choose a whole number from 0 to 9."),
    ({"by": "0"}, "zero"),
    ({"by": "7"}, "Not seven."),
]


def test_what_a_reader_types_is_a_value_or_is_refused(project):
    project.write("typed.md", TYPED)
    project.build()
    [spec] = specs_in(project.page("typed.html")).values()
    requests = [{"spec": spec, "values": defaults_of(spec) | values} for values, _ in ANSWERS]
    first, *answers = replies(project.out, "game", [{"spec": spec, "values": defaults_of(spec)}, *requests])
    assert first["figures"][0]["shown"] == ["5.00", "5", "1.58"]
    for (_, wanted), answer in zip(ANSWERS, answers, strict=True):
        if isinstance(wanted, str):
            assert wanted in answer["refused"]
        else:
            assert [each["shown"][0] for each in answer["figures"]] == wanted


def test_pins_and_curves_give_every_calculators_own_figure(site, pages):
    specs = [spec for _, page in pages.values() for spec in specs_in(page).values()]
    requests = [{"spec": spec, "values": {}} for spec in specs]
    twice = [{"spec": spec, "setups": [{"name": name, "values": {}} for name in "AB"]} for spec in specs]
    found = replies(site, "game", requests), replies(site, "gamePoint", requests)
    for answer, point, pins in zip(*found, replies(site, "gamePins", twice, ["chart"]), strict=True):
        assert point["figures"][0]["text"] == answer["figure"]
        assert pins["rows"][0]["cells"][1] == {"shown": answer["figure"], "difference": "the same"}
        assert pins["chart"]["x"]
