"""The site's scripts: Oddsbook's modules, and an owner's own from templates/static/js/."""

import posixpath
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from oddsbook.content.source import Problems
from oddsbook.pages.assets.bundle import engine_script, exports_of, imports_of, page_script
from oddsbook.pages.assets.offline import SERVICE_WORKER
from oddsbook.pages.assets.overrides import RELEASED, cannot_replace_script
from oddsbook.pages.blocks import Body
from oddsbook.pages.job import Job
from oddsbook.sources import browser_folder, named_text, visible_files


def script_jobs(own: Mapping[str, Path], problems: Problems) -> list[Job]:
    """`own` are an owner's scripts, by their paths in static/js/."""
    browser = {name: named_text(file) for name, file in visible_files(browser_folder()).items() if name.endswith(".js")}
    worker = {name: source for name, source in browser.items() if name.startswith(("saved/", SERVICE_WORKER))}
    modules = {name: source for name, source in browser.items() if name.startswith(("engine/", "saved/", "ui/"))}
    scripts = modules | _usable(own, modules, problems)
    return [
        Job("static/oddsbook.js", None, [partial(_page_and_engine, scripts)], "templates/static/js"),
        Job(SERVICE_WORKER, None, [partial(_service_worker, worker)]),
    ]


def _usable(own: Mapping[str, Path], modules: Mapping[str, str], problems: Problems) -> dict[str, str]:
    """A script that was written for modules which have since moved is left out, and so is any that imports it."""
    problems.warnings += [cannot_replace_script(file) for name, file in own.items() if name in modules]
    usable = {name: named_text(file) for name, file in own.items() if name not in modules}
    left_out: set[str] = set()
    while faults := {
        name: found for name, source in usable.items() if (found := " ".join(_faults(name, source, modules, left_out)))
    }:
        for name, fault in faults.items():
            problems.warn(own[name], f"this script is left out. {fault}")
            left_out.add(name)
            del usable[name]
    return usable


def _faults(script: str, source: str, modules: Mapping[str, str], left_out: set[str]) -> Iterator[str]:
    for module, names in imports_of(script, source):
        if module in left_out:
            yield f"It imports {module}, which is left out."
        elif f"static/js/{module}" in RELEASED:
            if module not in modules and not names:
                yield f"{module} has moved. Remove the import."
            for name in names:
                if name not in exports_of(modules.get(module, "")):
                    yield f"{name} is no longer in {module}. {_where_to_find(name, script, modules)}"


def _where_to_find(name: str, script: str, modules: Mapping[str, str]) -> str:
    homes = [module for module, source in modules.items() if name in exports_of(source)]
    paths = [posixpath.relpath(home, posixpath.dirname(script) or ".") for home in homes]
    choices = " or ".join(f'"{path}"' if path.startswith("../") else f'"./{path}"' for path in paths)
    return f"Import it from {choices}." if homes else f"Look for what replaces it in {browser_folder()}."


def _page_and_engine(sources: Mapping[str, str]) -> Body:
    return Body(
        files={"static/oddsbook.js": page_script(sources).encode(), "data/engine.js": engine_script(sources).encode()}
    )


def _service_worker(sources: Mapping[str, str]) -> Body:
    return Body(files={SERVICE_WORKER: page_script(sources).encode()})
