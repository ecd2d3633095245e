"""The default site as a whole."""

import posixpath
import re
import zipfile
from bisect import bisect
from collections import Counter
from html import unescape
from urllib.parse import urlsplit

import pytest

from tests.project import published, read_csv

NUMBER = r"[\d.]+(e-\d+)?"


@pytest.fixture(scope="module")
def files(site):
    return published(site)


@pytest.fixture(scope="module")
def pages(files):
    return {name: data.decode() for name, data in files.items() if name.endswith(".html")}


def links(name, html):
    for target in re.findall(r'\b(?:href|src|action)="([^"]*)"', html):
        address = urlsplit(unescape(target))
        assert not address.scheme and not address.path.startswith("/"), f"{name} links outside: {target}"
        yield (
            posixpath.normpath(posixpath.join(posixpath.dirname(name), address.path)) if address.path else name,
            address,
        )


def test_no_link_is_broken(files, pages):
    for name, html in pages.items():
        assert "<a>" not in html, name
        for path, address in links(name, html):
            assert path in files, f"{name} links to {path}"
            assert "=" in address.fragment or not address.fragment or f'id="{address.fragment}"' in pages[path]
        for source in re.findall(r'data-source="([^"]*)"', html):
            assert f"data/{source}.js" in files


def test_every_page_can_be_reached_from_home(pages):
    reached, waiting = {"index.html"}, ["index.html"]
    while waiting:
        name = waiting.pop()
        found = {path for path, _ in links(name, pages[name]) if path in pages} - reached
        reached |= found
        waiting += found
    assert reached == set(pages) and len(pages) >= 400


@pytest.mark.parametrize("pattern", ["<title>(.*)</title>", '<meta name="description" content="(.+)">'])
def test_every_page_has_its_own_title_and_description(pages, pattern):
    counts = Counter(re.search(pattern, html)[1] for html in pages.values())
    assert [text for text, times in counts.items() if times > 1] == []


def test_every_table_s_chances_are_in_the_csv_that_it_links_to(site, pages):
    checked, faults = 0, []
    for name, html in pages.items():
        sections = re.findall(r'<section class="table.*?</section>', html, re.DOTALL)
        answers = re.findall(r'<div class="figures">.*?</div>', html, re.DOTALL)  # A calculator's, under its controls.
        assert len(sections) == html.count("<table>") - "".join(answers).count("<table>"), name
        for section in sections:
            path, _ = next(links(name, re.search(r'<a class="csv"[^>]*>', section)[0]))
            fields = (field for row in read_csv(site / path) for field in row if re.fullmatch(NUMBER, field))
            stored = sorted(100 * float(field) for field in fields)
            for shown, decimals in re.findall(r"<td[^>]*>(\d+\.(\d+))%", section):
                margin = 0.5001 / 10 ** len(decimals)
                checked += 1
                if bisect(stored, float(shown) - margin) == bisect(stored, float(shown) + margin):
                    faults.append((path, shown))
    assert faults == [] and checked > 10_000


def test_paths_are_lower_case_and_legal_on_windows(files):
    assert [name for name in files if not re.fullmatch(r"[a-z0-9_./-]+", name)] == []


def test_budgets(site, files, pages):
    assert sum(map(len, files.values())) < 100e6
    assert max(len(files[name]) for name in pages) < 150e3
    assert site.with_suffix(".zip").stat().st_size < 30e6


def test_the_archive_is_the_site(site, files):
    with zipfile.ZipFile(site.with_suffix(".zip")) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files


def test_the_promised_pages_exist(pages):
    rolls = [f"{n}d{sides}" for n in range(1, 31) for sides in (2, 3, 4, 6, 8, 10, 12, 20)]
    rolls += ["10d100", "6d6kh5", "6d20kl1", "3d6-plus-1d20", "100d6", "768d6", "1024d6", "1d6-explode", "4df", "nd6"]
    wanted = [f"dice/{roll}.html" for roll in rolls] + ["risk/battles/classic-10v10.html", "notation.html"]
    assert [name for name in wanted if name not in pages] == []


def test_a_dice_csv_has_every_total_with_exact_ways(site):
    header, *rows = read_csv(site / "dice/1024d6.csv")
    assert header[:2] == ["total", "ways"]
    assert [int(row[0]) for row in rows] == list(range(1024, 6145))
    assert sum(int(row[1]) for row in rows) == 6**1024
    assert rows[0][2].endswith("e-797") and rows[1][3] == "0.999999999999"


@pytest.mark.parametrize(
    ("rules", "size", "ten_v_ten"), [("classic", 200, "0.567592872"), ("capital", 100, "0.190247582")]
)
def test_a_risk_csv_covers_the_heatmap(site, rules, size, ten_v_ten):
    _, *rows = read_csv(site / f"risk/rules/{rules}.heatmap.csv")
    assert (len(rows), len(rows[0])) == (size, size + 2)
    assert rows[9][:2] == ["10", "11"] and rows[9][11].startswith(ten_v_ten)


def test_a_variant_says_how_it_differs(pages):
    page = pages["risk/rules/ammo-shortage.html"]
    assert "<strong>86.33%</strong>" in page and "it is 56.76%" in page
    assert "<li>The defender gets −1 on the highest die" in page and 'id="chart-change"' in page


def test_the_articles_work_their_figures_out(pages):
    assert all(figure in pages["stats/ranger-druid.html"] for figure in ("2.27%", "1.20%", "6.07%", "17.16%", "1.55%"))
    assert "The attacker loses 2, and the defender loses 1." in pages["risk/one-roll.html"]


def test_nothing_built_reloads_itself(files):
    assert [name for name, data in files.items() if b"/.preview" in data] == []
