"""Every shipped calculator answers whatever its buttons can reach, and an earlier answer never changes a later one."""

import json

import pytest

from tests.node import run_node
from tests.pages.test_calculators import specs_in
from tests.twin.box import replies

SLOW = ("axis-and-allies", "warhammer-attacks", "dnd-damage-a-round")
# Each number in turn goes to one of its stops, in a seeded order.
WALK = """
import { readFileSync } from "node:fs";
import { answerGame } from "./engine/answers/games/calculator.js";
import { completed } from "./engine/answers/games/lists.js";
import { stopsFor } from "./engine/answers/games/stops.js";
import { loadDataWith } from "./engine/data.js";
import { loadRules } from "./engine/language/load.js";
import { workingsFor } from "./engine/language/workings.js";

loadDataWith(async (name) => {
  let table;
  const script = readFileSync(`${site}/data/${name}.js`, "utf-8");
  Function("oddsbookData", "window", script)((_, value) => (table = value), {});
  return table;
});
let seed = 1;
const pick = (among) => among[((seed = (seed * 48271) % 2147483647) >> 4) % among.length];
const ask = (spec, values) => answerGame({ spec, values }).then(({ chart, ...rest }) => rest, (error) => error.message);

const faults = [];
for (const spec of specs) {
  const [setups, values] = [[], completed(spec, {})];
  for (let taps = 0; taps < 3; taps++) {
    for (const [key, control] of Object.entries(spec.controls)) {
      const { least, most } = (await stopsFor({ spec, values })).ranges[key] ?? control;
      if (control.kind === "stepper") values[key] = String(pick([least, most, values[key]]));
      else if (control.kind === "switch") values[key] = pick(["0", "1"]);
      else if (control.choices.length) values[key] = pick(control.choices)[0];
    }
    setups.push([{ ...values }, await ask(spec, values)]);
  }
  for (const [each, inTurn] of setups) {
    workingsFor(-1, await loadRules());
    if (typeof inTurn === "string") faults.push([spec.name, each, inTurn]);
    else if (JSON.stringify(inTurn) !== JSON.stringify(await ask(spec, each))) faults.push([spec.name, each, "moved"]);
  }
}
console.log(JSON.stringify(faults));
"""


def spec_of(site, page, name):
    return specs_in((site / f"games/{page}.html").read_text("utf-8"))[name]


def test_whatever_the_buttons_reach_is_answered_as_if_afresh(site):
    pages = [file for file in sorted((site / "games").glob("*.html")) if file.stem not in SLOW]
    specs = [spec for file in pages for spec in specs_in(file.read_text("utf-8")).values()]
    assert len(specs) > 40
    assert run_node(f"const {{ site, specs }} = {json.dumps({'site': str(site), 'specs': specs})};{WALK}") == []


@pytest.mark.parametrize(
    ("page", "name", "values", "ranges", "next_items"),
    [
        ("axis-and-allies", "battle", {}, {"infantry": (0, 27), "tanks": (1, 15), "their_tanks": (0, 15)}, {}),
        ("axis-and-allies", "battle", {"fighters": "2", "their_guns": "1"}, {"infantry": (0, 20)}, {}),
        ("axis-and-allies", "battle", {"fighters": "4", "infantry": "18"}, {"their_guns": (0, 1)}, {}),
        ("dnd-damage-a-round", "round", {"attacks": "9"}, {"attacks": (0, 12)}, {"Attack": "default"}),
        ("dnd-damage-a-round", "round", {"attacks": "9", "attacks-2": "6"}, {"attacks": (0, 10)}, {"Attack": "none"}),
        ("warhammer-attacks", "attack", {"sustained": "2"}, {"bearers": (1, 5)}, {"Weapon": "copy"}),
    ],
)
def test_where_the_largest_games_stop(site, page, name, values, ranges, next_items):
    [stops] = replies(site, "gameStops", [{"spec": spec_of(site, page, name), "values": values}])
    assert {key: (stops["ranges"][key]["least"], stops["ranges"][key]["most"]) for key in ranges} == ranges
    assert stops["nextItems"] == next_items


@pytest.mark.parametrize(
    ("page", "name", "changes"),
    [
        ("axis-and-allies", "battle", [{"infantry": "6", "their_infantry": "9"}, {"cruisers": "2"}, {"rounds": "2"}]),
        ("warhammer-attacks", "attack", [{}, {"attacks-2": "d6"}, {"wounds": "3"}, {"damage": "d6!"}, {"ap": "-1"}]),
        ("dnd-damage-a-round", "round", [{"vex": "1"}, {"attacks": "3"}, {"dice-2": "d8+1"}, {"hp": "30"}]),
    ],
)
def test_the_largest_games_answer_as_if_afresh(site, page, name, changes):
    spec, values = spec_of(site, page, name), {}
    requests = [{"spec": spec, "values": (values := values | change)} for change in changes]
    in_turn = replies(site, "game", requests)
    assert all("figure" in answer for answer in in_turn)
    assert in_turn == [replies(site, "game", [request])[0] for request in requests]


def test_a_changed_battle_tells_both_armies(site):
    [answer] = replies(
        site, "game", [{"spec": spec_of(site, "axis-and-allies", "battle"), "values": {"infantry": "2"}}]
    )
    assert answer["changes"] == "My army: infantry 2, tanks 3. Theirs: infantry 4."


def test_farkle_opens_the_points_themselves(site):
    [answer] = replies(site, "game", [{"spec": spec_of(site, "farkle", "bank"), "values": {"dice": "6"}}])
    assert answer["roll"] == "farkle_roll_on(6, 300, 1, 0) # Roll"
