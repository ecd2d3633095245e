"""Markdown pages: as the last release showed them, and with what MkDocs, Jekyll and Obsidian users add."""

import re
from html import escape
from html.parser import HTMLParser
from pathlib import Path

import pytest

from oddsbook.content.book import read_book
from oddsbook.pages.articles import prose_html

# Pages as owners have stored them, each with the HTML that it must give.
FORMAT_1 = Path(__file__).parent / "format1"


class Shown(HTMLParser):
    """Tags and text, less what a reader cannot see: spacing outside code, and a heading's further anchors."""

    def __init__(self, html):
        super().__init__()
        self.seen, self.in_code = [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.in_code |= tag == "pre"
        if tag != "span":
            self.seen.append((tag, {k: re.sub("[ ;]", "", v) if k == "style" else v for k, v in attributes}))

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag):
        self.in_code &= tag != "pre"
        if tag != "span":
            self.seen.append(f"/{tag}")

    def handle_data(self, data):
        if text := data if self.in_code else " ".join(data.split()):
            self.seen.append(text)


@pytest.fixture
def read(tmp_path):
    """Gives a page, its prose as HTML, and what was said of it."""

    def read(text):
        (tmp_path / "page.md").write_text(text, "utf-8")
        book, problems = read_book(tmp_path)
        article = next((each for each in book.articles if each.path == "page.html"), None)
        parts = [part for part in article.parts if isinstance(part, tuple)] if article else []
        html = "".join(prose_html(part, "", {"gone.html"}) for part in parts)
        return article, html, "\n".join([*problems.messages, *problems.warnings])

    return read


@pytest.mark.parametrize("name", ["lists", "blocks", "inline"])
def test_a_format_1_page_comes_out_the_same(read, name):
    _, html, said = read((FORMAT_1 / f"{name}.md").read_text("utf-8"))
    assert Shown(html).seen == Shown((FORMAT_1 / f"{name}.html").read_text("utf-8")).seen
    assert [line for line in said.splitlines() if "no footnote [^none]" not in line] == []


def test_footnotes_come_last_even_past_a_table(read):
    table = '```odds\ntitle = "T"\nroll = "d6 > 3"\n```'
    article, html, said = read(
        f'One[^a] two[^b].\n\n[^a]: It is {{{{ mean("d6") }}}}.\n\n    More.\n[^b]: Odd\n\n{table}'
    )
    assert not said
    assert article.opening == "One two."
    assert '<sup id="fnref:a"><a class="footnote-ref" href="#fn:a">1</a></sup>' in html
    assert re.search(r'<li id="fn:a">\s*<p>It is 3.50.</p>\s*<p>More.*<li id="fn:b">\s*<p>Odd', html, re.DOTALL)
    assert [type(part).__name__ for part in article.parts] == ["tuple", "Odds", "tuple"]


@pytest.mark.parametrize(
    ("written", "warning"),
    [
        ("One\ntwo[^1].\n\n[^2]: Note", "line 2: there is no footnote [^1]"),
        ('!!! warning "Dark"\nText', "line 1: this call-out is empty"),
        ("!!! note\n\n  Text", "line 1: this call-out is empty"),
    ],
)
def test_a_footnote_or_call_out_that_lost_its_text_is_warned_of(read, written, warning):
    assert warning in read(written)[2]


@pytest.mark.parametrize("written", ["`[^1]`, \\[^1] and [^up](#main)", '!!! note "A title alone"\n\nText'])
def test_what_only_looks_like_one_is_not(read, written):
    assert not read(written)[2]


def test_a_footnote_never_describes_the_page(read):
    article, html, _ = read("[^1]: One\n[^2]: Two\n[^3]: Three")
    assert re.findall("<p>(\\w+)", html) == ["One", "Two", "Three"]
    assert article.opening == ""


@pytest.mark.parametrize(
    ("written", "opening"),
    [
        ("!!! tip\n    - a\n    - b", '<div class="admonition admonition-tip"><p class="admonition-title">Tip</p>'),
        ('!!! note "<b> *x*"\n\n    - a\n    - b', '<p class="admonition-title">&lt;b&gt; <em>x</em></p>'),
        ('??? tip "Why"\n    - a\n    - b', '<details class="admonition admonition-tip"><summary'),
        ("> [!WARNING] Take care\n> - a\n> - b", 'admonition-warning"><p class="admonition-title">Take care</p>'),
    ],
)
def test_call_outs(read, written, opening):
    html = read(f"{written}\n\nAfter.")[1].replace("\n", "")
    assert opening in html
    assert re.search("<ul><li>a</li><li>b</li></ul></(div|details)><p>After.</p>$", html)


@pytest.mark.parametrize(
    "before",
    ["A `span\nof two` lines\n", "- a\n  - b\n    ", "a | b\n-|-\nc | ", "!!! note\n\n    ", "x[^1]\n\n[^1]: "],
)
def test_a_mistake_keeps_its_line(read, before):
    assert "page.md, line 6: there is no figure" in read(f'---\ntitle: T\n---\n{before}{{{{ chanse("d6") }}}}')[2]


@pytest.mark.parametrize("figure", ['{{ chance("d6 > 3") }', '{ chance("d6 > 3") }}', '{mean("d6")}'])
def test_a_figure_that_lacks_a_brace(read, figure):
    _, html, said = read(f"One.\nIt is {figure} now.")
    assert escape(figure, quote=False) in html
    assert "line 2: this figure lacks a brace" in said


@pytest.mark.parametrize(
    "fence", ["~~~ Define\n{}\n~~~", "- Item\n\n    ```define\n    {}\n    ```", "> ```define\n> {}"]
)
def test_a_rule_that_is_folded_away_is_defined(read, fence):
    _, html, said = read('{{ mean("twice(d6)") }}\n\n' + fence.format("def twice(n) = 2 * n"))
    assert not said
    assert "7.00" in html
    assert '<details class="rule">' in html


@pytest.mark.parametrize("fence", ["````\n```define\n{}\n```\n````", "    ```define\n    {}\n    ```"])
def test_a_rule_that_is_only_quoted_is_not(read, fence):
    assert "twice" in read('{{ mean("twice(d6)") }}\n\n' + fence.format("def twice(n) = 2 * n"))[2]


def test_a_heading_has_the_anchors_of_github_and_mkdocs(read):
    html = read("Text.\n\n## Ход боя\n## What's new\n## नियम\n## Odds & ends\n## Notes\n## Notes")[1]
    assert re.findall('id="(.*?)"', html) == [
        "ход-боя",
        "whats-new",
        "नियम",
        "odds--ends",
        "odds-ends",
        "notes",
        "notes-1",
    ]


def test_a_first_heading_is_dropped_only_if_it_is_the_title(read):
    assert read("+++\ntitle = 'Rules'\n+++\n# rules\nText")[1] == "<p>Text</p>"
    assert read("+++\ntitle = 'Rules'\n+++\n# Combat")[1] == '<h2 id="combat">Combat</h2>'


@pytest.mark.parametrize(
    "front",
    [
        '---\ntitle = "No"\nkeywords = ["a", "b"]\norder = 2\n---',
        "---\nlayout: page\ntitle: No\ndate: 2024-01-02\ntags: [a, b]\nnav_order: 2\n---",
        "---\nTitle: 'No'\ndescription:\ntags:\n  - a\naliases:\n  - b\norder: 2\ndraft: false\n...",
        "---\n# A comment\ntitle: >\n  No\nkeywords: a, b\nweight: 2\nhide:\n  - toc\n---",
        '{\n  "title": "No",\n  "keywords": ["a", "b"],\n  "order": 2\n}',
    ],
)
def test_front_matter_as_people_write_it(read, front):
    article, html, said = read(f"{front}\nText")
    assert (article.about.title, article.about.keywords, article.order) == ("No", ("a", "b"), 2)
    assert (html, said) == ("<p>Text</p>", "")


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        ("---\nkind: cards\ntitle: Rules: combat\n---", 'line 3: cannot read "title: Rules: combat" as YAML'),
        ("---\nkind: cards\ntitel: Rules\n---", 'line 3, titel: the key "titel" is not used. Did you mean "title"?'),
        ("---\norder: first\n---", 'line 2, order: "first" is not a whole number'),
        ("---\ntitle: Rules", "never closed"),
        ('{"title": "Rules",}', "not valid JSON"),
        ("+++\n[[answers]]\nfigure = 'mean(\"d6\")'\ntext = 'x'\ntitle = 'T'\n+++", "Move it above the first [table]"),
    ],
)
def test_mistakes_in_front_matter(read, front, expected):
    assert expected in read(f"{front}\nText")[2]


def test_a_draft_is_left_out(read):
    article, _, said = read("---\npublished: false\n---\nText")
    assert article is None
    assert "this page is left out, because published is false" in said


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("- a\n\n    b", "<ul><li><p>a</p><p>b</p></li></ul>"),
        ("- a\n  - b\n\n  - c", "<ul><li>a<ul><li><p>b</p></li><li><p>c</p></li></ul></li></ul>"),
        ("> a\n\n> b\n- c", "<blockquote><p>a</p></blockquote><blockquote><p>b</p></blockquote><ul><li>c</li></ul>"),
        ("[^1]: a\n\n    b\n1. c", '<ol><li>c</li></ol><div class="footnote">'),
        ("a\n[Damage]: fire", "<p>a[Damage]: fire</p>"),
    ],
)
def test_where_a_block_ends(read, written, expected):
    assert read(written)[1].replace("\n", "").startswith(expected)
