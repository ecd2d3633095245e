"""Finds every figure that a built page publishes: in its tables, charts, CSVs, calculators and sentences."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import unescape

from oddsbook.publish.changes.grids import Grid, in_chart, in_csv, in_facts, in_table, named, text_of
from oddsbook.publish.changes.moves import Kind
from oddsbook.publish.changes.rules import in_calculator, json_in

# Everything in a page was escaped on its way in, so a < always starts a tag. html.parser is too slow for the tables.
PART = re.compile(
    r"""<(?P<level>h[1-6])\b[^>]*>(?P<heading>.*?)</(?P=level)>
      | (?P<table><table\b(?=(?:(?!</table>).)*?scope="row").*?</table>)
      | (?P<facts><dl\ class="facts">.*?</dl>)
      | <p\ class="headline"><strong>(?P<headline>.*?)</strong>\s*(?P<sentence>.*?)</p>
      | <figure\ class="chart[^>]*?(?:data-source="(?P<source>[^"]*)")?>(?P<chart>.*?)</figure>
      | <script\ type="application/json">(?P<calculator>\{"[^<]*?"controls":[^<]*)</script>
      | <a\ class="csv"\ href="(?P<csv>[^"]*)".*?</a>
      | <(?P<no_figures>form|nav|pre|script|style|noscript|svg)\b.*?</(?P=no_figures)>
      | <p\ class="(?:chips|across|note\ choices-in-words).*?</p>""",
    re.DOTALL | re.VERBOSE,
)
LINE_BREAK = re.compile(r"</?(?:p|li|div|tr|section|summary|blockquote|dt|dd|figcaption|header|footer)\b[^>]*>")
CHART_SPEC = re.compile(r'<script type="application/json">([^<]*)')
ADVICE = re.compile(r'<b class="advice">(.*?)</b>')


@dataclass
class Contents:
    title: str = ""
    sentence: str = ""  # Of the headline.
    grids: list[Grid] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # The rest of its text.


def body_of(path: str, html: str) -> str:
    """Every page has the same footer, so only the home page's is read."""
    body = html.partition("</head>")[2] or html
    return body if path == "index.html" else re.sub(r"(?s)<footer\b.*</footer>", "", body)


def read_page(path: str, read: Callable[[str], str]) -> Contents:
    page, heading = Contents(), ""

    def taken(part: re.Match[str]) -> str:
        """What is left of it to read as text."""
        nonlocal heading
        if part["level"]:
            heading = text_of(part["heading"])
            if part["level"] == "h1":
                page.title, heading = page.title or heading, ""
            return f"<p>{part['heading']}</p>"
        if part["headline"]:
            page.grids.append(_headline(part, heading))
            page.sentence = page.sentence or text_of(part["sentence"])
            return f"<p>{part['sentence']}</p>"
        if grid := _grid(part, heading, path, read):
            page.grids.append(grid)
        return "<p>"

    text = PART.sub(taken, body_of(path, read(path))).replace("</td>", " | ")
    page.lines = [line.strip(" |") for piece in LINE_BREAK.split(text) if (line := text_of(piece))]
    return page


def _headline(part: re.Match[str], heading: str) -> Grid:
    figure = text_of(part["headline"])
    if "<output" not in part["headline"]:
        return Grid(Kind.HEADLINE, "", [("", figure)], named)
    advice = [("the best choice at the defaults", text_of(each)) for each in ADVICE.findall(part["sentence"])]
    return Grid(Kind.TABLE, heading, [("at the defaults", figure), *advice], named)


def _grid(part: re.Match[str], heading: str, path: str, read: Callable[[str], str]) -> Grid | None:
    if part["table"]:
        return Grid(Kind.TABLE, heading, part["table"], in_table)
    if part["facts"]:
        return Grid(Kind.TEXT, "", part["facts"], in_facts)
    if part["calculator"]:
        return Grid(Kind.RULES, heading, part["calculator"], in_calculator)
    if part["csv"]:
        file = posixpath.normpath(posixpath.join(posixpath.dirname(path), unescape(part["csv"])))
        return Grid(Kind.CSV, heading, read(file), in_csv)
    if part["source"]:
        return Grid(Kind.CHART, heading, json_in(read(f"data/{part['source']}.js")), in_chart)
    if spec := CHART_SPEC.search(part["chart"] or ""):
        return Grid(Kind.CHART, heading, spec[1], in_chart)
    return None
