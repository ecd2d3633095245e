"""Styles, scripts, icons and the other files that are not pages."""

import json
from collections.abc import Sequence
from functools import partial
from html import escape
from importlib.util import find_spec
from pathlib import Path

from oddsbook.charts.house_style import read_house_style
from oddsbook.content.site import Site
from oddsbook.content.source import Problems
from oddsbook.pages.assets.data import data_body
from oddsbook.pages.assets.overrides import choose_templates
from oddsbook.pages.assets.scripts import script_jobs
from oddsbook.pages.blocks import Body
from oddsbook.pages.job import Job
from oddsbook.sources import named_text

ICON_SIZES = (192, 512)


def file_job(path: str, data: bytes, place: str = "") -> Job:
    return Job(path, None, [partial(_file, path, data)], place)


def asset_jobs(templates: Sequence[Path], site: Site, problems: Problems) -> list[Job]:
    chosen = choose_templates(templates)
    problems.warnings += chosen.warnings
    files = {name.removeprefix("static/"): file for name, file in chosen.files.items() if name.startswith("static/")}
    style = read_house_style(chosen.files["house-style.json"]).with_accent(site.accent)
    # Each kind is split by job in the source, and joined so that a page makes one request for it.
    styles = style.stylesheet(map(named_text, _take(files, "css/", ".css").values()))
    return [
        file_job("static/oddsbook.css", styles.encode()),
        *script_jobs(_take(files, "js/", ".js"), problems),
        *(file_job(f"static/{name}", file.read_bytes(), str(file)) for name, file in files.items()),
        Job("static/plotly.min.js", None, [partial(_plotly)]),
        Job("data/house-style.js", None, [partial(data_body, "house-style", style.plotly.model_dump())]),
        file_job("site.webmanifest", _web_manifest(site)),
    ]


def sitemap(base_url: str, paths: Sequence[str]) -> bytes:
    urls = "".join(f"<url><loc>{escape(base_url + path)}</loc></url>\n" for path in sorted(paths))
    namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="{namespace}">\n{urls}</urlset>\n'.encode()


def _file(path: str, data: bytes) -> Body:
    return Body(files={path: data})


def _take(files: dict[str, Path], folder: str, suffix: str) -> dict[str, Path]:
    """Take a folder's files out of `files`, and return those of one kind."""
    taken = {name: files.pop(name) for name in list(files) if name.startswith(folder)}
    return {name.removeprefix(folder): file for name, file in taken.items() if name.endswith(suffix)}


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
