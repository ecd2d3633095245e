"""What an odds block shows of each roll, which depends on whether that gives a number, a name or a record."""

import re
from collections.abc import Iterator, Mapping, Sequence

from oddsbook.content.fields import chosen_from
from oddsbook.content.games.bands import Band, OfField, band, fitted
from oddsbook.content.games.odds import STATISTICS, Measure, Question
from oddsbook.errors import OddsbookError, lookup
from oddsbook.language.resolve.kinds import Kind


def measures_of(kind: Kind, show: Sequence[str], bands: Mapping[str, Band]) -> tuple[Measure, ...]:
    """Among the words of `show`, "chance" stands for the bands."""
    if bands and "chance" not in show:
        raise OddsbookError(
            f'bands give chances, so they cannot go with show = "{show[0]}". Remove one of the two, '
            'or write show = ["chance", "mean"] for both.'
        )
    measures: list[Measure] = []
    for word in show:
        if word == "chance" and bands:
            measures += [Measure(label, "chance", fitted(outcomes, kind)) for label, outcomes in bands.items()]
        elif kind.sort == "record":
            measures += _of_a_record(word, kind)
        elif kind.sort == "name":
            every = word in ("chance", "distribution")
            names = kind.names if every else fitted((word,), kind)
            measures += [Measure(_heading(str(name)), "chance", (name,)) for name in names]
        else:
            statistic = chosen_from(word, (*STATISTICS, *["distribution"] * (len(show) == 1)))
            shown = "mean" if statistic == "distribution" else statistic
            measures.append(Measure(shown.capitalize(), shown))
    return tuple(measures)


def _of_a_record(word: str, kind: Kind) -> Iterator[Measure]:
    """ "hits" is that field's mean, "hits.median" another statistic, and "median" that of every field."""
    fields = dict(kind.fields)
    name, dot, statistic = word.partition(".")
    if not dot and name not in fields and name in (*STATISTICS, "distribution"):
        statistic = "" if name in ("chance", "distribution") else name
        fields = {field: each for field, each in fields.items() if each.sort == "number" or not statistic} or fields
    else:
        fields = {name: lookup(name, fields, "field")}
    for field, each in fields.items():
        for measure in measures_of(each, [statistic or ("chance" if each.sort == "name" else "mean")], {}):
            if measure.band:
                yield measure._replace(band=(OfField(field, measure.band),))
            elif measure.is_chance:
                yield Measure(_heading(field), "chance", (OfField(field, band(["..-1", "1.."])),))
            else:
                label = _heading(field) if measure.statistic == "mean" else f"{_heading(field)}, {measure.statistic}"
                yield measure._replace(label=label, field=field)


def _heading(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def figure_of(wanted: object, questions: Sequence[Question], kind: Kind) -> tuple[int, Measure]:
    """Which question gives the large figure, and how. `kind` is the first one's."""
    first = questions[0].measures
    if wanted is None:
        return 0, first[0]
    known = {measure.label: (0, measure) for measure in first}
    known |= {each.label: (place, each.measures[0]) for place, each in enumerate(questions) if each.label}
    is_a_name = kind.sort == "name" and wanted in kind.names and wanted not in known
    if isinstance(wanted, str) and not is_a_name and (wanted in known or re.search("[a-zA-Z]{3}", wanted)):
        return lookup(wanted, known, "roll, band or statistic")
    return 0, Measure("", "chance", fitted(band(wanted), kind))
