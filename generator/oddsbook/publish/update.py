"""Plans the site, computes the jobs whose inputs have changed, and puts their files in place."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace

from oddsbook.content.book import read_book
from oddsbook.content.site import site_address
from oddsbook.content.source import Problems
from oddsbook.errors import OddsbookError
from oddsbook.pages.anchors import missing_anchors
from oddsbook.pages.job import Job
from oddsbook.pages.plan import Plan, plan_site
from oddsbook.publish.archive import archive_bytes
from oddsbook.publish.cache import BUILD_INDEX, Record
from oddsbook.publish.changes.compare import BuiltSite, compare
from oddsbook.publish.changes.moves import Comparison
from oddsbook.publish.fingerprints import Fingerprints
from oddsbook.publish.folder import OutputFolder
from oddsbook.publish.options import BUILD_BEFORE, Miss, Options, Report, Watcher
from oddsbook.publish.packs import pack_records
from oddsbook.publish.stamps import build_index, build_name
from oddsbook.publish.workers import Output, cores, run_jobs
from oddsbook.words import counted


def planned(options: Options, watcher: Watcher) -> tuple[Plan, Problems]:
    book, problems = read_book(options.content)
    if options.base_url:
        book = replace(book, site=replace(book.site, base_url=site_address(options.base_url)))
    plan = plan_site(book, options.templates, problems, options.archive_in_site)
    for warning in plan.warnings if not problems.messages else ():
        watcher.say(warning)
    return plan, problems


def update(folder: OutputFolder, plan: Plan, fingerprints: Fingerprints, options: Options, watcher: Watcher) -> Report:
    problems = Problems()
    keys = fingerprints.of_jobs(plan.jobs, plan.frame)
    reusable = {} if options.force else folder.cache
    records = {
        path: record
        for path, record in reusable.items()
        if record.fingerprint == keys.get(path) and folder.holds_all(record)
    }
    stale = [job for job in plan.jobs if job.path not in records]
    for path in sorted(plan.anchor_links.keys() & records):
        problems.warnings += missing_anchors(plan.anchor_links, path, (folder.path / path).read_bytes())
    with closing(_outputs(stale, plan, options, problems, watcher)) as outputs:
        for path, output in outputs:
            problems.refuse_if_any()
            if output:
                files = {name: folder.stage(name, data) for name, data in output.files.items()}
                records[path] = Record(keys[path], files, output.naming, output.stamps, output.misses)
    problems.refuse_if_any()
    for warning in problems.warnings:
        watcher.say(warning)

    misses = [Miss(job.place, miss) for job in plan.jobs for miss in records[job.path].misses]
    build = build_name(records)
    index = {BUILD_INDEX: folder.stage(BUILD_INDEX, build_index(records, build))}
    # With warnings, the next build must plan again to repeat them.
    records[BUILD_INDEX] = Record(
        "" if plan.warnings or problems.warnings or misses else fingerprints.of_everything, index, {}, {}
    )
    if options.can_be_saved:
        records |= pack_records(folder, records, build, reusable, options.workers or cores())
    if options.archive_in_site:
        records[options.archive_in_site] = _archive_record(folder, records, options.archive_in_site)
    if Fingerprints(options).of_everything != fingerprints.of_everything:
        # A file was saved meanwhile, so it is not known which version these jobs saw.
        for path in (BUILD_INDEX, *(job.path for job in stale)):
            records[path] = records[path]._replace(fingerprint="")
    comparison = None if options.since else _since_the_build_before(folder, records)
    old_archives = [
        path
        for path, record in folder.cache.items()
        if path.lower().endswith(".zip") and not record.fingerprint and path not in records
    ]
    written, removed = folder.commit(records)
    for path in old_archives:
        watcher.say(f"Removed {folder.path / path}, which would go stale. To keep it up to date, give --zip each time.")
    return Report(_pages(plan.jobs), _pages(stale), written, removed, comparison, misses)


def _archive_record(folder: OutputFolder, site: Mapping[str, Record], path: str) -> Record:
    """A zip inside the site is one of its files, so a build that does not make it removes it."""
    names = [name for record in site.values() for name in record.files]
    folder.owned.add(path)  # --zip named it, so it may be replaced.
    return Record("", {path: folder.stage(path, archive_bytes(names, folder.read))}, {}, {})


def _since_the_build_before(folder: OutputFolder, records: Mapping[str, Record]) -> Comparison | None:
    """Called while the old files are still in place. One that was since edited or lost counts as unchanged."""
    old = {path: hashed for record in folder.cache.values() for path, hashed in record.files.items()}
    new = {path: hashed for record in records.values() for path, hashed in record.files.items()}
    if not old:
        return None
    touched = {path for path in old.keys() | new.keys() if old.get(path) != new.get(path)}

    def read_old(path: str) -> bytes:
        if folder.holds(path, old[path]):
            return (folder.path / path).read_bytes()
        return folder.read(path) if path in new else b""

    return compare(BuiltSite(old, read_old), BuiltSite(new, folder.read), records, BUILD_BEFORE, touched)


def check(options: Options, watcher: Watcher) -> int:
    """Compute every page and keep none, so that every problem shows. Returns the number of pages."""
    plan, problems = planned(options, watcher)
    problems.warnings = []  # They have been said.
    outputs = _outputs(plan.jobs, plan, options, problems, watcher)
    missed = {path: output.misses for path, output in outputs if output}
    if misses := [str(Miss(job.place, miss)) for job in plan.jobs for miss in missed.get(job.path, ())]:
        problems.messages.append("\n  ".join([f"{counted(len(misses), 'figure')} off target.", *misses]))
    problems.refuse_if_any()
    for warning in problems.warnings:
        watcher.say(warning)
    return _pages(plan.jobs)


def _outputs(
    jobs: Sequence[Job], plan: Plan, options: Options, problems: Problems, watcher: Watcher
) -> Generator[tuple[str, Output | None], None, None]:
    """A job that is refused has no output."""
    # A page that gathers others, such as an index, would only repeat their problems, so it goes last.
    gathering, repeats = {job.path for job in jobs if not job.place}, list[str]()
    jobs = sorted(jobs, key=lambda job: job.path in gathering)
    with closing(run_jobs(jobs, plan.frame, options.templates, options.workers or cores())) as results:
        for done, (path, result) in enumerate(results, 1):
            watcher.progress(done, len(jobs))
            if isinstance(result, OddsbookError):
                (repeats if path in gathering else problems.messages).append(str(result))
                yield path, None
                continue
            if path in plan.anchor_links:
                problems.warnings += missing_anchors(plan.anchor_links, path, result.files[path])
            yield path, result
    problems.messages = problems.messages or repeats


def _pages(jobs: Sequence[Job]) -> int:
    return sum(job.path.endswith(".html") for job in jobs if job.entry)
