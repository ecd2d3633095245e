"""Runs one job: its bodies become a page, with a CSV beside it for each table."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple
from urllib.parse import urlsplit

from oddsbook.budget import PageBudget, charge, charge_output
from oddsbook.display.spreadsheet import csv_text
from oddsbook.pages.assets.data import as_json, data_file
from oddsbook.pages.blocks import Block, Body, Calculator, Cards, Chart, Facts, Links, Text
from oddsbook.pages.job import ROOT, SECTIONS, Frame, Job
from oddsbook.pages.naming import Naming
from oddsbook.pages.table import Table
from oddsbook.pages.templating import Templates
from oddsbook.paths import slug, unique_name

LONGEST_INLINE_CHART = 24_000
FEWEST_FOR_CONTENTS = 4
STEPS_A_CELL = 100  # To word it, and to put it through its template.


@dataclass
class Output:
    files: dict[str, bytes] = field(default_factory=dict)
    naming: Naming = field(default_factory=Naming)
    misses: list[str] = field(default_factory=list)  # The figures that are outside their targets.


class Placed(NamedTuple):
    """A block, with what it has been given on its page."""

    block: Block | Mapping[str, object]  # As its template sees it.
    anchor: str = ""
    csv: str = ""
    chart_json: str = ""
    chart_data: str = ""  # The name of a script to load, for a chart too large to put in the page.
    inner: Sequence["Placed"] = ()


def run_job(job: Job, frame: Frame, templates: Templates) -> Output:
    with PageBudget():
        output = _run(job, frame, templates)
        if job.entry:  # Each CSV was charged as it grew. A job with no page only copies, or gathers what others have.
            charge_output(sum(len(data) for path, data in output.files.items() if not path.endswith(".csv")))
    return output


def _run(job: Job, frame: Frame, templates: Templates) -> Output:
    bodies = [call() for call in job.calls]
    output = Output({path: data for body in bodies for path, data in body.files.items()})
    if not job.entry:
        return output
    first = bodies[0] if bodies else Body()
    headline = next((body.headline for body in bodies if body.headline), None)
    anchors: set[str] = set()
    blocks = [block for body in bodies for block in body.blocks if _has_content(block)]
    placed = [_place(block, job.path, anchors, output) for block in blocks]
    tables = list(_tables(blocks, placed))
    if not first.sheet:  # It only repeats other pages' tables.
        output.misses = [f"{table.title}: {miss}." for table, _ in tables for miss in table.misses]
    output.naming = Naming(
        subject=first.subject,
        headline=headline.name if headline else "",
        cells={table.title: table.changes.cell_name for table, _ in tables if table.changes.cell_name},
    )

    contents = [] if _opens_with_a_calculator(blocks) else [(table.title, anchor) for table, anchor in tables]
    # A 404 page is served at any depth, so it alone cannot use relative links.
    root = urlsplit(frame.site.base_url).path if job.path == "404.html" else "../" * job.path.count("/")
    context = {
        **frame._asdict(),
        "root": root,
        "footer_html": frame.footer_html.replace(ROOT, escape(root)),
        "path": job.path,
        "entry": job.entry,
        "section": job.section,
        "section_title": SECTIONS.get(job.section, ""),
        "lead": job.entry.description if first.lead is None and not headline else first.lead,
        "headline": headline,
        "sheet": first.sheet,
        "blocks": placed,
        "contents": contents if len(contents) >= FEWEST_FOR_CONTENTS and not first.sheet else [],
    }
    output.files[job.path] = templates.render("page.html.j2", context).encode()
    return output


def _tables(blocks: Sequence[Block], placed: Sequence[Placed]) -> Iterator[tuple[Table, str]]:
    """Each with its anchor."""
    for block, place in zip(blocks, placed):
        if isinstance(block, Calculator):
            yield from _tables(block.blocks, place.inner)
        elif isinstance(block, Table):
            yield block, place.anchor


def _opens_with_a_calculator(blocks: Sequence[Block]) -> bool:
    return any(isinstance(block, Calculator) and block.opens_the_page for block in blocks)


def _has_content(block: Block) -> bool:
    match block:
        case Table():
            return bool(block.rows)
        case Links():
            return any(links for _, links in block.rows)
        case Cards():
            return bool(block.cards)
        case Facts():
            return bool(block.facts)
        case Text():
            return any(block.paragraphs)
    return True


def _place(block: Block, page: str, anchors: set[str], output: Output) -> Placed:
    if isinstance(block, Calculator):
        return Placed(block, block.name, inner=[_place(each, page, anchors, output) for each in block.blocks])
    if not isinstance(block, Table | Chart):
        return Placed(block)
    if isinstance(block, Table):
        charge(STEPS_A_CELL * len(block.rows) * len(block.header))
    name = block.csv.name if isinstance(block, Table) else block.name
    anchor = unique_name(f"{block.kind}-{slug(block.title or 'main') if name is None else name}".rstrip("-"), anchors)
    stem = posixpath.splitext(page)[0] + anchor.removeprefix(block.kind).replace("-", ".", 1)
    placed = Placed(block.html.block(block) if isinstance(block, Table) else block, anchor)
    rows = block.csv.rows(block) if isinstance(block, Table) else block.download
    if rows is not None:
        text = csv_text(rows)
        placed = placed._replace(csv=f"{stem}.csv")
        output.files[placed.csv] = text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark.
    if isinstance(block, Chart):
        if len(inline := as_json(block.spec)) <= LONGEST_INLINE_CHART:
            return placed._replace(chart_json=inline)
        placed = placed._replace(chart_data=f"charts/{stem}")
        output.files |= data_file(placed.chart_data, block.spec)
    return placed
