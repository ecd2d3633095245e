"""A calculator's controls: as the browser needs them, and as blocks/calculator.html.j2 lays them out."""

from itertools import groupby
from operator import itemgetter

from oddsbook.content.games.groups import Group
from oddsbook.content.games.odds import Odds, Parameter

HALF_A_PHONE, A_PHONE = 13, 36  # Characters.


def control_spec(parameter: Parameter) -> dict[str, object]:
    control = parameter.control
    start = parameter.in_address(parameter.default)
    spec: dict[str, object] = {
        "heading": parameter.heading,
        "kind": control.kind,
        "start": start,
        "folded": parameter.folded,
        **({"formerly": parameter.formerly} if parameter.formerly else {}),
        **({"bonusOf": parameter.bonus_of} if parameter.bonus_of else {}),
    }
    if control.range:
        least, most = control.bounds
        step = abs(control.range.values.step)
        return {**spec, "least": least, "most": most, "step": step, "signed": control.range.signed}
    return {**spec, "choices": control.choices, **(control.showing._asdict() if control.showing else {})}


def form_parts(odds: Odds) -> list[dict[str, object]]:
    """Each group stands where its first input does. Folded controls that are in no group come last."""
    groups = {name: group for group in odds.layout.groups for name in group.names}
    loose = Group("", (), 1)
    parts: list[tuple[Group, list[str]]] = []
    for name, parameter in odds.parameters.items():
        if group := groups.get(name):
            if all(group is not earlier for earlier, _ in parts):
                parts.append((group, list(group.names)))
        elif not parameter.folded:
            if not parts or parts[-1][0] is not loose:
                parts.append((loose, []))
            parts[-1][1].append(name)
    parts.append((loose, [name for name, each in odds.parameters.items() if each.folded and name not in groups]))
    return [
        {
            "heading": group.heading,
            "is_list": group.most > 1,
            "shown": _fields(odds, [name for name in names if not odds.parameters[name].folded]),
            "folded": _fields(odds, [name for name in names if odds.parameters[name].folded]),
        }
        for group, names in parts
        if names
    ]


def _fields(odds: Odds, names: list[str]) -> list[dict[str, object]]:
    """Narrow controls stand two to a row. One that is left without a neighbour takes the whole row."""
    fields = [_field(name, odds.parameters[name]) for name in names]
    for wide, group in groupby(fields, itemgetter("wide")):
        run = list(group)
        run[-1]["wide"] = wide or len(run) % 2 == 1
    return fields


def _field(name: str, parameter: Parameter) -> dict[str, object]:
    control = parameter.control
    labels = [choice.label for choice in control.choices]
    lengths = [len(label) + 2 for label in labels]
    width = {"buttons": sum(lengths), "list": max(lengths, default=0), "showing": A_PHONE}.get(control.kind, 0)
    return {
        **control_spec(parameter),
        "name": name,
        "labels": labels,
        "stacked": control.kind == "buttons" and width > A_PHONE,
        "wide": width > HALF_A_PHONE or len(parameter.heading) > 2 * HALF_A_PHONE,
    }
