"""Styles, scripts, icons and the other files that are not pages."""

import json
from collections.abc import Sequence
from functools import lru_cache, partial
from html import escape
from importlib.util import find_spec
from pathlib import Path

from oddsbook.charts.house_style import read_house_style
from oddsbook.content.site import Site
from oddsbook.errors import OddsbookError
from oddsbook.pages.assets.bundle import engine_script, page_script
from oddsbook.pages.assets.data import data_body
from oddsbook.pages.assets.offline import SERVICE_WORKER
from oddsbook.pages.blocks import Body
from oddsbook.pages.job import Job
from oddsbook.sources import browser_folder, read_text, visible_files

ICON_SIZES = (192, 512)

Scripts = tuple[tuple[str, str], ...]  # Each one's name and source.


def file_job(path: str, data: bytes, place: str = "") -> Job:
    return Job(path, None, [partial(_file, path, data)], place)


def asset_jobs(templates: Sequence[Path], site: Site) -> list[Job]:
    files = _static(templates)
    style = read_house_style(visible_files(*templates)["house-style.json"]).with_accent(site.accent)
    # Each kind is split by job in the source, and joined so that a page makes one request for it.
    styles = style.stylesheet(_take(files, "css/", ".css").values())
    browser = {name: _text(file) for name, file in visible_files(browser_folder()).items() if name.endswith(".js")}
    worker = {name: source for name, source in browser.items() if name.startswith(("saved/", SERVICE_WORKER))}
    scripts = {name: source for name, source in browser.items() if name.startswith(("engine/", "saved/", "ui/"))}
    scripts |= _take(files, "js/", ".js")
    return [
        file_job("static/oddsbook.css", styles.encode()),
        Job("static/oddsbook.js", None, [partial(_script, tuple(scripts.items()))], "templates/static/js"),
        Job(SERVICE_WORKER, None, [partial(_service_worker, tuple(worker.items()))], "templates/static"),
        *(file_job(f"static/{name}", file.read_bytes(), str(file)) for name, file in files.items()),
        Job("static/plotly.min.js", None, [partial(_plotly)]),
        Job("data/house-style.js", None, [partial(data_body, "house-style", style.plotly.model_dump())]),
        file_job("site.webmanifest", _web_manifest(site)),
    ]


def sitemap(base_url: str, paths: Sequence[str]) -> bytes:
    urls = "".join(f"<url><loc>{escape(base_url + path)}</loc></url>\n" for path in sorted(paths))
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="{namespace}">\n{urls}</urlset>\n'.encode()


def _static(templates: Sequence[Path]) -> dict[str, Path]:
    return visible_files(*(folder / "static" for folder in templates))


def _file(path: str, data: bytes) -> Body:
    return Body(files={path: data})


def _text(file: Path) -> str:
    try:
        return read_text(file)
    except OddsbookError as error:
        raise OddsbookError(f"{file}: {error}") from error


def _take(files: dict[str, Path], folder: str, suffix: str) -> dict[str, str]:
    """Take a folder's files out of `files`, and read those of one kind, in order of name."""
    taken = {name: files.pop(name) for name in list(files) if name.startswith(folder)}
    return {name.removeprefix(folder): _text(file) for name, file in taken.items() if name.endswith(suffix)}


@lru_cache(maxsize=2)  # A preview rebuilds in one process, and its scripts seldom change.
def _script(named: Scripts) -> Body:
    sources = dict(named)
    return Body(
        files={"static/oddsbook.js": page_script(sources).encode(), "data/engine.js": engine_script(sources).encode()}
    )


@lru_cache(maxsize=2)
def _service_worker(named: Scripts) -> Body:
    return _file(SERVICE_WORKER, page_script(dict(named)).encode())


def _plotly() -> Body:
    # Found without importing plotly, which would cost more than the copy.
    spec = find_spec("plotly")
    assert spec and spec.origin
    return _file("static/plotly.min.js", (Path(spec.origin).parent / "package_data/plotly.min.js").read_bytes())


def _web_manifest(site: Site) -> bytes:
    icons = [{"src": f"static/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in ICON_SIZES]
    if site.logo_path.endswith((".svg", ".png")):
        icons.insert(0, {"src": site.logo_path, "sizes": "any"})
    manifest = {
        "name": site.title,
        "short_name": site.title,
        "description": site.description,
        "lang": site.language,
        "start_url": "index.html",
        "scope": "./",
        "display": "standalone",
        "background_color": "#faf7f0",
        "theme_color": "#faf7f0",
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()
