"""The examples in the docs run, and the references are complete."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from oddsbook import OddsbookError, distribution, limits
from oddsbook.content import dice, embeds, page_keys, risk, site, stats
from oddsbook.content.fields import TomlTable
from oddsbook.content.games import groups, odds_keys, phrases
from oddsbook.content.markdown.extension import fences_in
from oddsbook.display.numbers import decimal

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda p: p.name)
def test_examples(page, ask, request):
    """A fence that names a file is appended to it, or replaces a sheet. In the output, ... stands for anything."""
    if "$ oddsbook init .\n$ oddsbook build" in page.read_text("utf-8"):  # Spares a second cold build of the whole.
        shutil.copytree(request.getfixturevalue("site"), "site")
    for fence in fences_in(page.read_text("utf-8")):
        language, _, name = fence.info.partition(" ")
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            with Path(name).open("w" if language == "csv" else "a", encoding="utf-8") as file:
                file.write(fence.text)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(fence.text, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(test).failed == 0
        elif language == "console":
            for command, shown in re.findall(r"^\$ oddsbook (.*)\n((?:(?!\$ ).*\n)*)", fence.text, re.MULTILINE):
                status, out, err = ask(*shlex.split(command))
                assert status == (2 if shown.startswith("oddsbook:") else 0), err
                printed = err if status else out
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_means_in_the_notation_reference():
    rows = re.findall(r"^\| `(.+?)` \| ([0-9.]+) \|", read("notation.md"), re.MULTILINE)
    assert len(rows) > 30
    assert [(example, decimal(distribution(example).mean)) for example, _ in rows] == rows


def test_the_refusals_in_the_notation_reference():
    rows = re.findall(r"^\| `(.+?)` \| .+ \|(.*)\|$", read("notation.md").partition("## Refused")[2], re.MULTILINE)
    assert len(rows) == 13
    for refused, offers in rows:
        with pytest.raises(OddsbookError) as refusal:
            distribution(refused)
        assert all(offer in str(refusal.value) for offer in re.findall("`(.+?)`", offers)), refused


def test_the_limits_are_those_in_force():
    python, _, browser = read("limits.md").partition("## In the browser")
    row = re.compile(r"^\| ([0-9,]+) \| (.+?) \|", re.MULTILINE)
    in_force = {(f"{each.most:,}", each.unit) for each in vars(limits).values() if isinstance(each, limits.Limit)}
    assert set(row.findall(python)) == in_force

    assert set(row.findall(browser)) == {(f"{most:,}", limit.unit) for limit, most in limits.IN_BROWSER.items()}


def test_every_content_key_is_in_the_reference():
    models = [
        each
        for module in (dice, embeds, groups, odds_keys, page_keys, phrases, risk, site, stats)
        for each in vars(module).values()
        if is_model(each)
    ]
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", read("content.md")))))
    assert {key for model in models for key in model.model_fields} - documented == set()


def is_model(value):
    return isinstance(value, type) and issubclass(value, TomlTable)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_modules_exist(page):
    text = page.read_text("utf-8")
    outside_code = re.sub(r"`[^`\n]+`", "", text)
    targets = [page.parent / target for target in re.findall(r"\]\((?!https?:)([^)#]+)", outside_code)]
    targets += [ROOT / "generator/oddsbook" / name for name in re.findall(r"`((?!tests)\w+/[\w/]+\.py)`", text)]
    assert [target for target in targets if not target.exists()] == []
