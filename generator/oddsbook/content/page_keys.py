"""What a page's front matter may say, in Oddsbook's words and in those of other site generators."""

import re
from typing import Any

from oddsbook.content.fields import Text, TomlTable, Whole
from oddsbook.content.front_matter import Yaml
from oddsbook.content.source import Toml
from oddsbook.errors import quoted, suggestion

SAME_AS = {
    **dict.fromkeys(("tags", "tag", "aliases", "alias", "categories", "category"), "keywords"),
    **dict.fromkeys(("nav_order", "weight", "sidebar_position"), "order"),
    **dict.fromkeys(("summary", "excerpt"), "description"),
}
# These are for another program's theme or records, and a page loses nothing without them.
NOT_FOR_US = re.compile(
    r"layout|template|hide|toc\w*|cssclass(es)?|icon|comments|search|status|authors?|date\w*|created|modified|updated"
    r"|last_?mod\w*|parent|has_children"
)
HIDDEN_BY = {"draft": "true", "published": "false", "publish": "false"}
LISTS = ("keywords", "names", "related", "phrases", "terms")


class AnswerEntry(TomlTable):
    figure: Text
    text: Text
    link: Text = ""


class FrontMatter(TomlTable):
    title: Text = ""
    description: Text = ""
    keywords: list[Text] = []
    answers: list[Any] = []
    kind: Text = ""
    order: Whole | None = None
    related: list[Text] = []
    phrases: list[Any] = []
    terms: list[Any] = []
    names: list[Text] = []
    pools: list[list[Text]] = []


def page_keys(toml: Toml) -> FrontMatter | None:
    """None for a draft."""
    data = toml.data
    if data is not None and isinstance(toml, Yaml):
        data = {key.lower(): value for key, value in data.items() if value not in ("", "null", "~", None)}
        for key, value in HIDDEN_BY.items():
            if {"yes": "true", "no": "false"}.get(said := str(data.pop(key, "")).lower(), said) == value:
                toml.problems.warn(toml.place(key), f"this page is left out, because {key} is {value}.")
                return None
        data = _in_our_words(data, toml)
    return (None if data is None else toml.read(FrontMatter, data)) or FrontMatter()


def _in_our_words(data: dict[str, Any], toml: Toml) -> dict[str, Any]:
    ours: dict[str, Any] = {}
    for key, value in data.items():
        name = SAME_AS.get(key, key)
        if name in LISTS:
            typed = (
                value if isinstance(value, list) else [value] if name in ("phrases", "terms") else str(value).split(",")
            )
            ours[name] = [*ours.get(name, ()), *typed]
        elif name not in FrontMatter.model_fields:
            if not NOT_FOR_US.fullmatch(key):
                hint = suggestion(key, FrontMatter.model_fields)
                toml.problems.warn(toml.place(key), f"the key {quoted(key)} is not used. {hint}")
        elif name == key or name not in data:
            ours[name] = value
    return ours
