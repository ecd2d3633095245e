"""What the browser's twin of the language loads: the same words and functions, its limits, and the named rules."""

from dataclasses import asdict
from pathlib import Path

from oddsbook import anydice, limits
from oddsbook.language import wording
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.reading import wording as reading_wording
from oddsbook.reading.spans.lexicon import Vocabulary


def language_data(rulebook: Rulebook, vocabulary: Vocabulary | None = None) -> dict[str, object]:
    every_limit = {name: each for name, each in vars(limits).items() if isinstance(each, limits.Limit)}
    # A rule's file is named without its folder, which would publish a path on the owner's machine.
    definitions = [{**asdict(each), "file": Path(each.file).name} for each in rulebook.definitions.values()]
    return {
        **{name: wording.data(name) for name in ("messages", "words", "functions")},
        "reading": {
            **{name: reading_wording.data(name) for name in reading_wording.FILES},
            "vocabulary": (vocabulary or Vocabulary())._asdict(),
        },
        "anydice": wording.data("messages", Path(anydice.__file__).parent),
        "limits": {
            name: each._replace(most=limits.IN_BROWSER.get(each, each.most)) for name, each in every_limit.items()
        },
        "definitions": definitions,
    }
