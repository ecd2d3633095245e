"""Compares two built sites, page by page."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from oddsbook.errors import OddsbookError
from oddsbook.pages.naming import Naming
from oddsbook.publish.cache import Record
from oddsbook.publish.changes.differences import moved_tables, moves_in_text, paired
from oddsbook.publish.changes.moves import Change, Comparison, Kind, MovedTable, Page
from oddsbook.publish.changes.pages import Contents, body_of, read_page
from oddsbook.publish.changes.rules import site_rules
from oddsbook.sources import listing

STAMP = 'name="oddsbook-stamp"'
CHARTS = "data/charts/"
SITE_RULES = {"data/language.js", "data/stats.js"}


@dataclass(frozen=True)
class BuiltSite:
    paths: Collection[str]
    read_bytes: Callable[[str], bytes]

    def read(self, path: str) -> str:
        """Nothing, for a file that it does not have."""
        return self.read_bytes(path).decode("utf-8-sig", errors="replace") if path in self.paths else ""


def site_in(folder: Path) -> BuiltSite:
    files = listing(folder).files
    return BuiltSite(files, lambda path: files[path].read_bytes())


def check_baseline(folder: Path) -> None:
    def is_a_site(path: Path) -> bool:
        return (path / "index.html").is_file() and STAMP.encode() in (path / "index.html").read_bytes()

    if not is_a_site(folder):
        inner = folder / "site"
        fix = f"Did you mean {inner}?" if is_a_site(inner) else f"To keep one there, run: oddsbook build --out {folder}"
        if folder.is_file():
            fix = "Give --since a folder. Unpack a zip first."
        raise OddsbookError(f"{folder} is not a site that Oddsbook built, so there is nothing to compare with. {fix}")


def compare(
    old: BuiltSite, new: BuiltSite, records: Mapping[str, Record], baseline: str, touched: Collection[str] | None = None
) -> Comparison:
    """`records` are the new site's. If `touched` is given, no other file can differ."""
    touched = {*old.paths, *new.paths} if touched is None else touched
    differing = {_page_of(path) for path in touched if _differs(path, old, new)}
    pages = sorted(path for path in differing if path.endswith(".html"))
    gone = [(path, read_page(path, old.read)) for path in pages if path not in new.paths and STAMP in old.read(path)]
    added = [(path, read_page(path, new.read)) for path in pages if path in new.paths and path not in old.paths]
    renamed, _, _ = paired(gone, added, lambda page: page[1].title, lambda page: _outline(page[1]) or page[0])
    old_paths = {path: path for path in pages if path in old.paths and path in new.paths}
    old_paths |= {path: old_path for (old_path, _), (path, _) in renamed}
    tables: list[MovedTable] = []
    for path, old_path in old_paths.items():
        before, after = read_page(old_path, old.read), read_page(path, new.read)
        tables += _moved_on(Page(path, after.title), before, after, records[path].naming)
    if differing & SITE_RULES:
        tables += moved_tables(Page("", ""), site_rules(old.read), site_rules(new.read), {})
    return Comparison(
        baseline,
        _by_subject([table for table in tables if table.kind != Kind.RULES], new, records),
        [table for table in tables if table.kind == Kind.RULES],
        [Page(path, page.title) for path, page in added],
        [Page(path, "") for path, _ in gone],
    )


def _differs(path: str, old: BuiltSite, new: BuiltSite) -> bool:
    if path.endswith(".html"):
        return body_of(path, old.read(path)) != body_of(path, new.read(path))
    return (path.endswith(".csv") or path.startswith(CHARTS) or path in SITE_RULES) and old.read(path) != new.read(path)


def _page_of(path: str) -> str:
    """A CSV, and a large chart's data, are named after their page."""
    return path if path in SITE_RULES else f"{path.removeprefix(CHARTS).partition('.')[0]}.html"


def _outline(page: Contents) -> tuple[str, ...]:
    """Enough to know a page under another name and title. A generated page's tables have the same titles as many."""
    return () if any(grid.kind == Kind.HEADLINE for grid in page.grids) else tuple(grid.title for grid in page.grids)


def _moved_on(page: Page, before: Contents, after: Contents, naming: Naming) -> Iterator[MovedTable]:
    in_text = moves_in_text(before.lines, after.lines)
    for table in moved_tables(page, before.grids, after.grids, naming.get("cells", {})):
        if table.kind == Kind.HEADLINE:
            name = naming.get("headline") or (after.sentence or before.sentence).partition(". ")[0].rstrip(".")
            yield replace(table, moves=[move._replace(cell=name) for move in table.moves])
        elif table.kind == Kind.TEXT:
            in_text = [*table.moves, *in_text]
        else:
            yield table
    if in_text:
        yield MovedTable(page, Kind.TEXT, "", sorted(in_text, key=lambda move: move.rank, reverse=True))


def _by_subject(tables: Collection[MovedTable], site: BuiltSite, records: Mapping[str, Record]) -> list[Change]:
    """Largest first. A subject with several pages goes by the one whose headline has a name."""

    def subject_of(path: str) -> tuple[str, str]:
        subject = records[path].naming.get("subject", "")
        return path.partition("/")[0] if subject else path, subject

    homes = {subject_of(path): path for path, record in records.items() if record.naming.get("headline")}
    moved: dict[tuple[str, str], list[MovedTable]] = {}
    for table in sorted(tables, key=lambda table: table.rank, reverse=True):
        moved.setdefault(subject_of(table.page.path), []).append(table)
    changes = []
    for subject, its_tables in moved.items():
        page = its_tables[0].page
        if (home := homes.get(subject, page.path)) != page.path:
            page = Page(home, read_page(home, site.read).title)
        changes.append(Change(subject[1] or page.title, page, its_tables))
    return changes
