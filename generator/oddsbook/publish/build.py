"""A build, from top to bottom."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from oddsbook.bundled import bundled
from oddsbook.content.book import read_book
from oddsbook.content.source import Problems
from oddsbook.errors import OddsbookError
from oddsbook.pages.assets import service_worker
from oddsbook.pages.job import Job
from oddsbook.pages.plan import Plan, plan_site
from oddsbook.pages.render import Output
from oddsbook.publish.archive import check_archive, write_archive
from oddsbook.publish.cache import Record, cache_bytes
from oddsbook.publish.changes import moved
from oddsbook.publish.fingerprints import Fingerprints
from oddsbook.publish.folder import OutputFolder, claimed
from oddsbook.publish.workers import cores, run_jobs

SERVICE_WORKER = "service-worker.js"


class Watcher:
    """Hears how a build is going. This one says nothing."""

    def say(self, message: str) -> None:
        pass

    def progress(self, done: int, total: int) -> None:
        pass


@dataclass(frozen=True)
class Options:
    content: Path
    workers: int | None = None
    force: bool = False
    base_url: str = ""
    archive: Path | None = None


@dataclass(frozen=True)
class Report:
    pages: int
    computed: int
    written: int
    removed: int
    changes: Sequence[str]


def build(options: Options, out: Path, watcher: Watcher) -> Report:
    _check_targets(options, out)
    plan, problems = _plan(options, watcher)
    problems.refuse_if_any()
    templates = template_folders(options.content)
    fingerprints = Fingerprints(plan.frame, templates)
    keys = {job.path: fingerprints.of_job(job) for job in plan.jobs}
    with claimed(out, watcher.say) as folder:
        old = folder.cache
        records = {} if options.force else _still_good(folder, keys, fingerprints)
        stale = [job for job in plan.jobs if job.path not in records]
        with closing(_outputs(stale, plan, options, problems, watcher)) as outputs:
            for path, output in outputs:
                files = {name: folder.stage(name, data) for name, data in output.files.items()}
                records[path] = Record(keys[path], fingerprints.of_templates(output.templates), files, output.figures)
                problems.refuse_if_any()
        problems.refuse_if_any()

        hashes = {name: hashed for record in records.values() for name, hashed in record.files.items()}
        hashes[SERVICE_WORKER] = folder.stage(SERVICE_WORKER, service_worker(templates, hashes))
        records[SERVICE_WORKER] = Record("", {}, {SERVICE_WORKER: hashes[SERVICE_WORKER]}, {})
        written, removed = folder.commit(hashes, cache_bytes(records))
        if options.archive:
            write_archive(options.archive, out, hashes)
    changes = moved((old[job.path], records[job.path]) for job in stale if job.path in old)
    return Report(_pages(plan.jobs), _pages(stale), written, removed, changes)


def check(options: Options, watcher: Watcher) -> int:
    """Compute every page and keep none, so that every problem shows. Returns the number of pages."""
    plan, problems = _plan(options, watcher)
    for _ in _outputs(plan.jobs, plan, options, problems, watcher):
        pass
    problems.refuse_if_any()
    return _pages(plan.jobs)


def template_folders(content: Path) -> list[Path]:
    """A templates/ folder beside the content overrides the bundled templates."""
    return list(dict.fromkeys([content.resolve().parent / "templates", bundled("templates").resolve()]))


def _plan(options: Options, watcher: Watcher) -> tuple[Plan, Problems]:
    book, problems = read_book(options.content)
    if options.base_url:
        book = replace(book, site=replace(book.site, base_url=options.base_url))
    plan = plan_site(book, template_folders(options.content), problems)
    for warning in plan.warnings if not problems.messages else ():
        watcher.say(warning)
    return plan, problems


def _still_good(folder: OutputFolder, keys: dict[str, str], fingerprints: Fingerprints) -> dict[str, Record]:
    """The jobs whose inputs are unchanged and whose files are still in place."""
    return {
        path: record
        for path, record in folder.cache.items()
        if record.fingerprint == keys.get(path)
        and record.templates == fingerprints.of_templates(list(record.templates))
        and all(folder.holds(name, hashed) for name, hashed in record.files.items())
    }


def _outputs(
    jobs: Sequence[Job], plan: Plan, options: Options, problems: Problems, watcher: Watcher
) -> Generator[tuple[str, Output], None, None]:
    # A page that gathers others, such as an index, would only repeat their problems.
    gathering, repeats = {job.path for job in jobs if not job.place}, list[str]()
    with closing(run_jobs(jobs, plan.frame, template_folders(options.content), options.workers or cores())) as results:
        for done, (path, result) in enumerate(results, 1):
            watcher.progress(done, len(jobs))
            if isinstance(result, OddsbookError):
                (repeats if path in gathering else problems.messages).append(str(result))
            else:
                yield path, result
    problems.messages = problems.messages or repeats


def _pages(jobs: Sequence[Job]) -> int:
    return sum(job.entry is not None for job in jobs)


def _check_targets(options: Options, out: Path) -> None:
    sources = {"content": options.content.resolve(), "templates": template_folders(options.content)[0]}
    for what, source in sources.items():
        if source.is_relative_to(out.resolve()) or out.resolve().is_relative_to(source):
            raise OddsbookError(
                f"the output folder {out} is, holds or lies inside the {what} folder {source}. Choose another --out."
            )
    if options.archive:
        check_archive(options.archive, out)
