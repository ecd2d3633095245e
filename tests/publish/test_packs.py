"""The packs that a browser saves."""

import gzip
import hashlib
import io
import json

import pytest

from tests.project import published


def unpacked(site):
    """Every file, read as the service worker would."""
    files = {}
    for pack in json.loads((site / "offline/packs.json").read_bytes())["packs"]:
        data = (site / f"offline/{pack['hash']}.pack").read_bytes()
        assert hashlib.sha256(data).hexdigest().startswith(pack["hash"]) and len(data) == pack["bytes"]
        stream = io.BytesIO(gzip.decompress(data))
        contents = json.loads(stream.readline())
        assert contents[0][0] == pack["from"]
        files |= {path: stream.read(length) for path, length in contents}
    return files


def sizes(site):
    return {file.name: file.stat().st_size for file in site.glob("offline/*.pack")}


def test_the_packs_are_the_whole_site_in_order_and_few_and_small(site):
    files = unpacked(site)
    assert files == {name: data for name, data in published(site).items() if not name.endswith((".pack", "packs.json"))}
    assert list(files) == sorted(files)
    assert len(sizes(site)) < 100 and sum(sizes(site).values()) < 15e6


@pytest.mark.usefixtures("built")
def test_an_edit_changes_only_the_packs_that_hold_it(project):
    before = sizes(project.out)
    project.edit("games/move.md", "..6", "..5")
    project.build()
    fresh = [size for name, size in sizes(project.out).items() if name not in before]
    assert 0 < sum(fresh) < sum(before.values()) / 10
    assert unpacked(project.out)["games/move.html"] == (project.out / "games/move.html").read_bytes()


def test_a_page_called_offline_keeps_its_address(project):
    project.write("offline.md", "# Our cabin weekend")
    project.build()
    assert "Our cabin weekend" in project.page("offline.html")
    assert '<a href="offline-2.html">Take it offline</a>' in project.page("index.html")


def test_a_header_has_no_time_and_names_no_system(small_site):
    """gzip.compress names the system in Python 3.11 and 3.12, and not from 3.13."""
    assert {pack.read_bytes()[:10].hex() for pack in small_site.glob("offline/*.pack")} == {"1f8b08000000000000ff"}
