"""Makes an ```odds block from its keys, and checks that they fit together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from math import prod

from oddsbook import limits
from oddsbook.content.fields import WHOLE
from oddsbook.content.games.controls import Column, Control, is_number
from oddsbook.content.games.groups import Layout, check_items_are_repeated, plain_name, read_layout
from oddsbook.content.games.measures import figure_of, measures_of
from oddsbook.content.games.odds import Measure, Odds, Parameter, Question
from oddsbook.content.games.odds_keys import OddsEntry
from oddsbook.content.games.parameters import Choice, check_names, combinations, names_in, with_rolls
from oddsbook.content.games.rows import Rows
from oddsbook.content.games.sweeps import with_sweeps_as_parameters
from oddsbook.content.games.targets import Figure, Targets, targets_of
from oddsbook.content.source import Toml
from oddsbook.content.spreadsheets import Spreadsheets
from oddsbook.errors import OddsbookError, lookup, quoted, suggestion
from oddsbook.language.syntax.rulebook import Rulebook


def read_odds(toml: Toml, calculators: Mapping[str, Odds], spreadsheets: Spreadsheets) -> Odds | None:
    """`calculators` are those earlier on the page, by name."""
    if not (entry := toml.read_strict(OddsEntry, toml.data and with_sweeps_as_parameters(toml.data))):
        return None
    entry, leader = _written_out(entry), None
    if isinstance(entry.calculator, str):
        if not calculators:
            raise OddsbookError(f"no calculator above is named {quoted(entry.calculator)}. Put that block first.")
        leader = lookup(entry.calculator, calculators, "calculator")
    questions = _questions(entry, leader)
    written = [each for question in questions for each in (question.template, question.where, question.opens)]
    layout = _layout(entry, leader, written)
    *templates, sentence = map(layout.for_one_item, (*written, entry.sentence))
    rows = Rows(spreadsheets, toml, templates, sentence)
    parameters = _parameters(_with_rows(entry, rows), leader, toml.rulebook)
    if (cells := rows.cells({name: each.control for name, each in parameters.items()})) is None:
        return None
    _check_names(templates, sentence, parameters, all_used=not leader)
    is_calculator = entry.calculator is True and bool(parameters)
    values = [c.notation for p in parameters.values() for c in (p.default, *p.tabulated, *p.control.choices)]
    values += {cell.notation for column in cells.values() for cell in column.values()}
    # A block whose every parameter is an input has nothing to tabulate, unless it asks.
    has_table = bool(entry.table) and (bool(entry.parameters) or not is_calculator or "table" in entry.model_fields_set)
    odds = Odds(
        name=entry.name,
        title=entry.title,
        note=entry.note,
        questions=questions,
        questions_heading=entry.headings.get("roll", leader.questions_heading if leader else None),
        parameters=parameters,
        axes=tuple(entry.parameters),
        cells=cells,
        layout=layout,
        targets={},
        depth=leader.depth if leader and "depth" not in entry.model_fields_set else entry.depth,
        rulebook=toml.rulebook.needed_by(*templates, *values),
        is_calculator=is_calculator,
        figure=(0, Measure("", "chance")),
        sentence=entry.sentence,
        otherwise=entry.otherwise,
        best=entry.best or (leader.best if leader and not entry.roll else ""),
        illegal=entry.illegal,
        follows=leader.name if leader else "",
        leader_headline=leader.headline if leader else None,
        distribution=entry.show.get("") == ("distribution",),
        chart=entry.chart,
        is_joint=False,
        table=has_table,
        names_the_best=entry.table == "best",
        sheet=entry.sheet,
    )
    odds = _with_what_is_shown(odds, entry)
    _check_what_is_shown(odds)
    _check_rolls(odds)
    return _starting_where_possible(odds, entry) if is_calculator else odds


def _written_out(entry: OddsEntry) -> OddsEntry:
    """With each shorthand in its place."""
    if taken := entry.shorthand.keys() & {*entry.parameters, *entry.inputs, *entry.roll, *entry.each}:
        raise OddsbookError(f"the shorthand {quoted(min(taken))} has the name of something else. Choose another.")
    write = partial(with_rolls, rolls=entry.shorthand)
    return entry.model_copy(
        update={
            "roll": {label: write(roll) for label, roll in entry.roll.items()},
            "opens": {label: write(roll) for label, roll in entry.opens.items()},
            "where": {label: write(test) for label, test in entry.where.items()},
            "each": {name: each.model_copy(update={"text": write(each.text)}) for name, each in entry.each.items()},
        }
    )


def _layout(entry: OddsEntry, leader: Odds | None, templates: Sequence[str]) -> Layout:
    if leader and (entry.groups or entry.lists):
        raise OddsbookError(
            "a table of a calculator has no controls to group. Move groups and lists to the calculator."
        )
    names = [*entry.parameters, *entry.inputs, *(leader.parameters if leader else ())]
    layout = read_layout(entry.groups, entry.lists, entry.each, names, leader.layout if leader else Layout())
    if not leader:
        check_items_are_repeated(layout, [*templates, entry.sentence])
    return layout


def _questions(entry: OddsEntry, leader: Odds | None) -> tuple[Question, ...]:
    """A table that follows a calculator has its rolls, or those of them that it names, unless it writes its own."""
    if not entry.roll and not leader:
        raise OddsbookError('the key "roll" is missing. Add it.')
    theirs = {question.label: question for question in leader.questions} if leader else {}
    shared_where = wheres.pop() if len(wheres := {each.where for each in theirs.values()}) == 1 else ""
    parameters = {*entry.parameters, *entry.inputs, *(leader.parameters if leader else ())}
    rolls = entry.roll | {label: each.template for label, each in theirs.items()}
    usable = {label: roll for label, roll in rolls.items() if label not in parameters}
    questions = [
        theirs[roll]._replace(label=label)
        if roll in theirs
        else Question(label, with_rolls(roll, usable), shared_where, ())
        for label, roll in entry.roll.items()
    ] or list(theirs.values())
    labels = [question.label for question in questions]
    for key in ("show", "where", "advice", "opens"):
        for label in getattr(entry, key):
            if label and label not in labels:
                raise OddsbookError(
                    f"{key} names {quoted(label)}, but no roll has that label. {suggestion(label, labels)}"
                )
    return tuple(
        question._replace(
            where=entry.where.get(question.label, entry.where.get("", question.where)),
            advice=entry.advice.get(question.label, entry.advice.get("", "")),
            opens=entry.opens.get(question.label, entry.opens.get("", "")),
        )
        for question in questions
    )


def _with_what_is_shown(odds: Odds, entry: OddsEntry) -> Odds:
    """This waits until the rolls can be read, as a name or a record has figures of its own."""
    kinds = [odds.kind_of(question) for question in odds.questions]
    questions = tuple(
        question
        if question.measures and not entry.show and not entry.bands
        else question._replace(
            measures=measures_of(kind, entry.show.get(question.label, entry.show.get("", ("chance",))), entry.bands)
        )
        for question, kind in zip(odds.questions, kinds)
    )
    is_whole = len(kinds) == 1 and not odds.axes and not entry.bands and (odds.distribution or not entry.show)
    is_joint = is_whole and len(kinds[0].fields) == 2
    is_drawn = "chart" not in entry.model_fields_set and not odds.is_calculator
    return replace(
        odds,
        questions=questions,
        targets=_targets(entry, questions),
        figure=figure_of(entry.figure, questions, kinds[0]),
        distribution=odds.distribution and all(kind.sort == "number" for kind in kinds),
        is_joint=is_joint,
        chart=odds.chart or (is_drawn and (is_joint or (is_whole and kinds[0].sort == "name"))),
    )


def _targets(entry: OddsEntry, questions: Sequence[Question]) -> Targets:
    figures = {
        (roll, place): Figure(question.label, measure.label, measure.statistic)
        for roll, question in enumerate(questions)
        for place, measure in enumerate(question.measures)
    }
    return targets_of(entry.expect, figures)


def _with_rows(entry: OddsEntry, rows: Rows) -> OddsEntry:
    parameters = {name: rows.column(name, column) for name, column in entry.parameters.items()}
    inputs = {name: rows.control(name, control) for name, control in entry.inputs.items()}
    return entry.model_copy(update={"parameters": parameters, "inputs": inputs})


def _parameters(entry: OddsEntry, leader: Odds | None, rulebook: Rulebook) -> dict[str, Parameter]:
    theirs = leader.parameters if leader else {}
    controls = {name: column.control for name, column in entry.parameters.items() if name not in entry.inputs}
    controls |= {name: parameter.control for name, parameter in theirs.items()} | entry.inputs
    named = {"a heading": entry.headings, "a default": entry.defaults, "a place in more": entry.more}
    for key, names in {**named, "a former name": dict.fromkeys(map(plain_name, entry.formerly))}.items():
        for name in names:
            if name not in controls and (names is not entry.headings or name != "roll"):
                raise OddsbookError(
                    f"there is {key} for {quoted(name)}, but no such parameter. {suggestion(name, controls)}"
                )
    for name, roll in entry.bonus_of.items():
        if [controls[each].kind for each in (name, roll) if each in controls] != ["stepper", "roll"]:
            raise OddsbookError(
                f'bonus_of needs {quoted(name)} to be a range, and {quoted(roll)} a "roll". Name two such inputs.'
            )
    parameters = {}
    for name, control in controls.items():
        try:
            tabulated = _tabulated(entry.parameters.get(name), control, rulebook)
            if name in entry.defaults:
                default = control.find(entry.defaults[name], rulebook)
            else:
                default = theirs[name].default if name in theirs else _usual(control, tabulated)
        except OddsbookError as error:
            raise OddsbookError(f"for the parameter {quoted(name)}, {error}") from error
        heading = theirs[name].heading if name in theirs else name.replace("_", " ").capitalize()
        folded = name in entry.more or (name in theirs and theirs[name].folded)
        formerly = {key.removeprefix(name): old for key, old in entry.formerly.items() if plain_name(key) == name}
        if taken := [old for old in chain(*formerly.values()) if old in controls]:
            raise OddsbookError(f"{quoted(taken[0])} is still a parameter, so it cannot be a former name of another.")
        heading, bonus_of = entry.headings.get(name, heading), entry.bonus_of.get(name, "")
        parameters[name] = Parameter(heading, control, default, tabulated, folded, formerly, bonus_of)
    return parameters


def _tabulated(column: Column | None, control: Control, rulebook: Rulebook) -> tuple[Choice, ...]:
    """Each cell must be one that the controls can reach. A list of the control's labels stands for their values."""
    if not column or column.control is control:
        return column.choices if column else ()
    tabulated = []
    for choice in column.choices:
        found = choice if choice in control.choices else control.find(choice.notation, rulebook)
        is_bare = choice.label == choice.notation.replace("-", "−")
        tabulated.append(found if is_bare and control.choices else found._replace(label=choice.label))
    return tuple(tabulated)


def _usual(control: Control, tabulated: Sequence[Choice]) -> Choice:
    """With no default: the middle of a table's numbers, the number nearest to zero, or the first label."""
    if control.kind == "switch":
        return control.choices[0]
    if tabulated:
        return tabulated[(len(tabulated) - 1) // 2 if all(map(is_number, tabulated)) else 0]
    if control.range:
        low, high = control.bounds
        return control.range.choice(min(max(0, low), high))
    if control.showing:
        raise OddsbookError('dice showing need faces to start from. Add some to defaults, such as "2 3 3 4 6".')
    if not control.choices:
        raise OddsbookError('a "roll" needs dice to start from. Add some to defaults, such as "2d6".')
    return control.choices[0]


def _check_names(templates: Sequence[str], sentence: str, parameters: Mapping[str, Parameter], all_used: bool) -> None:
    used = {name for template in templates for name in names_in(template)}
    samples = {
        name: (each.default, *each.tabulated, *each.control.choices, *each.control.ends)
        for name, each in parameters.items()
        if all_used or name in used or each.tabulated or not used <= set(parameters)
    }
    check_names(templates, samples)
    for name in names_in(sentence):
        if name not in parameters:
            raise OddsbookError(f"in the sentence, ${name} is not a parameter. {suggestion(name, parameters)}")


def _check_what_is_shown(odds: Odds) -> None:
    if not (odds.table or odds.chart or odds.is_calculator):
        raise OddsbookError("with no table and no chart, nothing is shown. Set chart = true.")
    if odds.targets and (not odds.table or odds.names_the_best or odds.distribution or odds.is_joint):
        raise OddsbookError("expect is for a table of chances or means. Move it to a block that has one.")
    measures = {question.measures for question in odds.questions}
    if len(measures) > 1 and any(len(each) > 1 for each in measures):
        raise OddsbookError(
            'these rolls show different things. Name one of them in "roll", or give them all one "show".'
        )
    if odds.names_the_best and not odds.best:
        raise OddsbookError('table = "best" needs to know what is best. Add best = "highest" or "lowest".')
    if odds.best and (len(odds.questions) < 2 or len(measures) > 1 or odds.distribution):
        raise OddsbookError("best compares options by one statistic. Give two or more labelled rolls, and one show.")
    if (
        odds.chart
        and not odds.is_joint
        and (odds.names_the_best or len({m.is_chance for each in measures for m in each}) > 1)
    ):
        raise OddsbookError("one chart cannot mix chances with other figures or words. Give it a block of its own.")
    rolls = prod(len(odds.parameters[name].tabulated) for name in odds.axes) * len(odds.questions)
    if odds.table or odds.chart or odds.sheet:
        limits.GRID.check(rolls * len(odds.questions[0].measures), "the table")
        if odds.distribution:
            limits.COMPARED.check(rolls, "the table")


def _starting_where_possible(odds: Odds, entry: OddsEntry) -> Odds:
    """Where the usual values make an impossible combination, the calculator starts at the table's first cell."""
    free = {name: odds.parameters[name].tabulated for name in odds.axes if name not in entry.defaults}
    needed = odds.questions if odds.best else [odds.questions[odds.figure[0]]]
    for chosen in chain([{}], combinations(free)):
        if any(odds.roll(question, odds.defaults | chosen) for question in needed):
            moved = {name: odds.parameters[name]._replace(default=choice) for name, choice in chosen.items()}
            return replace(odds, parameters={**odds.parameters, **moved})
    raise OddsbookError('"where" rules out the values that the calculator starts at. Change it, or the defaults.')


def _check_rolls(odds: Odds) -> None:
    """The defaults and each label are read. Reading every cell would slow down a build that changes one page."""
    defaults = odds.defaults
    samples = [defaults] + [
        {**defaults, name: choice}
        for name, parameter in odds.parameters.items()
        for choice in dict.fromkeys((*parameter.control.choices, *parameter.tabulated))
        if choice != parameter.default and not re.fullmatch(WHOLE, choice.notation)
    ]
    samples += [
        {**defaults, f"{group.names[0]}-2": defaults[group.names[0]]} for group in odds.layout.groups if group.most > 1
    ]
    for chosen in samples:
        for question in odds.questions:
            odds.roll(question, chosen)
    for question in odds.questions:
        if question.opens:
            odds.roll(question._replace(template=question.opens), defaults)
