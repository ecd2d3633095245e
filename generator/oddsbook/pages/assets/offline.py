"""The page about taking the site along, and what a saved copy needs beside the pages."""

from collections.abc import Mapping, Sequence
from functools import partial
from urllib.parse import quote

from oddsbook.content.articles import Article
from oddsbook.pages.blocks import Card, Cards, Form, Link, static_body
from oddsbook.pages.job import Entry, Job
from oddsbook.paths import unique_name

SERVICE_WORKER = "service-worker.js"
# Shown at any unknown address by the service worker and the preview, which put the site's top in place of "../".
NO_SUCH_PAGE = "offline/no-such-page.part"
ENTRY = Entry(
    "Take it offline",
    "Save the whole site on this device, put it on the home screen, or print a sheet.",
    ("download", "zip", "save", "install", "app", "home screen", "phone", "no signal", "print"),
)


def take_along_job(jobs: Mapping[str, Job], articles: Sequence[Article], archive: str) -> Job:
    """Its path is offline.html, unless the content has a page of that name."""
    path = unique_name("offline", {article.path.removesuffix(".html") for article in articles}) + ".html"
    sheets = [
        Card(Link(job.entry.title, job.path), job.entry.description)
        for job in jobs.values()
        if job.entry and job.path.endswith("/sheet.html")
    ]
    return Job(
        path, ENTRY, [partial(static_body, Form("offline", {"archive": quote(archive)}), Cards("On paper", sheets))]
    )
