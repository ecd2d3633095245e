"""A build: its guards, a quick way out when nothing has changed, and the archive."""

from dataclasses import replace
from json import JSONDecodeError
from pathlib import Path

from oddsbook.errors import OddsbookError
from oddsbook.publish.archive import archive_bytes, check_archive, write_whole
from oddsbook.publish.changes.compare import BuiltSite, check_baseline, compare, site_in
from oddsbook.publish.changes.moves import Comparison
from oddsbook.publish.fingerprints import Fingerprints
from oddsbook.publish.folder import OUR_KIND_OF_PATH, OutputFolder, claimed, has_state
from oddsbook.publish.options import BUILD_BEFORE, Options, Report, Watcher


def build(options: Options, out: Path, watcher: Watcher) -> Report:
    _check_targets(options, out)
    if options.archive and (archive := options.archive.resolve()).is_relative_to(out.resolve()):
        path = archive.relative_to(out.resolve()).as_posix()
        options = replace(options, archive_in_site=path if OUR_KIND_OF_PATH.fullmatch(path) else "")
    if options.since and options.since.resolve() == out.resolve():
        options = replace(options, since=None)
    fingerprints = Fingerprints(options)
    if has_state(out) and not options.force:
        with claimed(out, watcher.say) as folder:
            if folder.is_built_from(fingerprints.of_everything):
                pages = sum(path.endswith(".html") for path in folder.cache)
                return _finish(options, folder, Report(pages, comparison=Comparison(BUILD_BEFORE)))

    # Imported here, because loading the readers and templates takes longer than all of the above.
    from oddsbook.publish.update import planned, update

    plan, problems = planned(options, watcher)
    problems.refuse_if_any()
    with claimed(out, watcher.say) as folder:
        return _finish(options, folder, update(folder, plan, fingerprints, options, watcher))


def _finish(options: Options, folder: OutputFolder, report: Report) -> Report:
    """What is made from the site once it is in place."""
    if options.archive and not options.archive_in_site:
        write_whole(options.archive, archive_bytes(folder.owned, folder.read))
    if options.single_file:
        from oddsbook.publish.single_file import single_file  # Here, since a build with nothing to do must be quick.

        write_whole(options.single_file, single_file(folder.owned, folder.read))
    if not options.since:
        return report
    site = BuiltSite(folder.owned, folder.read)
    try:
        return replace(report, comparison=compare(site_in(options.since), site, folder.cache, str(options.since)))
    except JSONDecodeError as error:
        raise OddsbookError(
            f"the site is built, but a file in {options.since} was edited or cut short. Copy that folder again."
        ) from error


def _check_targets(options: Options, out: Path) -> None:
    for what, source in {"content": options.content.resolve(), "templates": options.templates[0]}.items():
        if source.is_relative_to(out.resolve()) or out.resolve().is_relative_to(source):
            raise OddsbookError(
                f"the output folder {out} is, holds or lies inside the {what} folder {source}. Choose another --out."
            )
    if options.archive:
        check_archive(options.archive, out)
    if options.single_file:
        check_html_target(options.single_file, "--single-file", options, out)
    if options.since:
        check_baseline(options.since)


def check_html_target(file: Path, flag: str, options: Options, site: Path) -> None:
    """Refuse a name that would replace something else, or change a site."""
    if file.is_dir() or (file.suffix.lower() not in (".html", ".htm") and file.is_file() and file.stat().st_size):
        raise OddsbookError(f"{file} could be something else. Give {flag} a name that ends in .html.")
    for what, folder in {"site": site, "templates": options.templates[0], "baseline": options.since}.items():
        if folder and file.resolve().is_relative_to(folder.resolve()):
            raise OddsbookError(f"{file} would be part of the {what}. Give {flag} a file outside {folder}.")
