"""oddsbook dice --format json"""

from oddsbook.counting.distribution import Distribution
from oddsbook.display import dice
from oddsbook.display.numbers import fraction
from oddsbook.language.results import Joint, Result
from oddsbook.ratio import Ratio
from oddsbook.reading.typed_rolls import TypedRoll


def as_json(typed: TypedRoll) -> dict[str, object]:
    roll = typed.roll
    choices = [
        {
            "when": choice.when,
            "best": choice.best,
            "options": [{"option": text, "mean": fraction(mean)} for text, mean in choice.options],
        }
        for choice in roll.choices
    ]
    return {
        "expression": roll.text,
        "label": typed.label,
        "aside": typed.is_aside,
        **({"at": roll.at} if roll.sweep else {}),
        "reading": roll.reading,
        "notes": [note.text for note in typed.notes],
        "given": None if roll.given is None else fraction(roll.given),
        "depth": roll.deepest,
        "depth_chances": {term: fraction(chance) for term, chance in roll.depth_chances.items()},
        **({"choices": choices} if choices else {}),
        **_result(roll.result),
    }


def _result(odds: Result) -> dict[str, object]:
    if isinstance(odds, Joint):
        return {
            "results": {name: _result(field) for name, field in odds.fields.items()},
            "joint": {",".join(map(str, each)): fraction(Ratio(ways, odds.total)) for each, ways in odds.ways.items()},
        }
    outcomes = {outcome: fraction(Ratio(ways, odds.total)) for outcome, ways in odds.ways.items()}
    if not isinstance(odds, Distribution):
        return {"outcomes": outcomes}
    return {
        "mean": fraction(odds.mean),
        "variance": fraction(odds.variance),
        "standard_deviation": f"{odds.standard_deviation:f}",
        "median": str(odds.median),
        "modes": [str(mode) for mode in odds.modes],
        "percentiles": {p: str(odds.percentile(p)) for p in dice.PERCENTILES},
        "outcomes": outcomes,
    }
