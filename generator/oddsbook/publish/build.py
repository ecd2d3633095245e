"""A build: its guards, a quick way out when nothing has changed, and the archive."""

from dataclasses import replace
from pathlib import Path

from oddsbook.errors import OddsbookError
from oddsbook.publish.archive import check_archive, write_archive
from oddsbook.publish.fingerprints import Fingerprints
from oddsbook.publish.folder import OutputFolder, claimed, has_state
from oddsbook.publish.options import Options, Report, Watcher


def build(options: Options, out: Path, watcher: Watcher) -> Report:
    _check_targets(options, out)
    if options.archive and (archive := options.archive.resolve()).is_relative_to(out.resolve()):
        options = replace(options, archive_in_site=archive.relative_to(out.resolve()).as_posix())
    fingerprints = Fingerprints(options)
    if has_state(out) and not options.force:
        with claimed(out, watcher.say) as folder:
            if folder.is_built_from(fingerprints.of_everything):
                _archive(options, folder)
                return Report(sum(path.endswith(".html") for path in folder.cache))

    # Imported here, because loading the readers and templates takes longer than all of the above.
    from oddsbook.publish.update import planned, update

    plan, problems = planned(options, watcher)
    problems.refuse_if_any()
    with claimed(out, watcher.say) as folder:
        report = update(folder, plan, fingerprints, options, watcher)
        _archive(options, folder)
    return report


def _archive(options: Options, folder: OutputFolder) -> None:
    if options.archive:
        write_archive(options.archive, folder.path, folder.owned)


def _check_targets(options: Options, out: Path) -> None:
    for what, source in {"content": options.content.resolve(), "templates": options.templates[0]}.items():
        if source.is_relative_to(out.resolve()) or out.resolve().is_relative_to(source):
            raise OddsbookError(
                f"the output folder {out} is, holds or lies inside the {what} folder {source}. Choose another --out."
            )
    if options.archive:
        check_archive(options.archive, out)
