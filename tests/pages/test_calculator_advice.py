"""Advice from a rule's `best`, in the page and in the browser's engine; and the roll that a calculator opens."""

import re

import pytest

from tests.pages.test_calculators import defaults_of, specs_in
from tests.project import Project
from tests.twin.box import answers, replies

PAGE = """```odds
name = "boxes"
title = "Boxes"
show = { Total = "mean", Sixes = "chance" }
roll.Total = "best(sum(held) + (size(rest))d6 for held, rest in splits($hand))"
roll.Sixes = "best(count(pool(held, (size(rest))d6), 6) == 3 for held, rest in splits($hand))"
advice = "Hold $choice"
inputs.hand = "showing 3d6"
defaults.hand = "6 2 4"
```

```odds
name = "bid"
title = "Bid"
show = "mean"
best = "highest"
roll = { Pass = "$purse", Bid = "best(if k == 2 then -1 else k * (d5 > k) for k in 1..4)" }
advice.Bid = "Bid $choice"
illegal = -1
inputs.purse = "0..5"
```
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("advice"), {"advice.md": PAGE})
    project.build()
    return project


def ask(site, page, name, *every_values):
    spec = specs_in((site / page).read_text("utf-8"))[name]
    return replies(site, "game", [{"spec": spec, "values": values} for values in every_values])


def options(answer):
    return [(each["label"], each["shown"]) for each in answer["options"]]


def test_the_dice_to_hold_for_each_roll_and_the_next_best(built):
    [answer] = ask(built.out, "advice.html", "boxes", {})
    expected = [("Hold 4 6", "13.50"), ("Hold 6", "13.00"), ("Hold 2 4 6", "12.00"), ("Hold 2 6", "11.50")]
    assert options(answer) == expected
    assert [(each["advice"], each["shown"]) for each in answer["figures"]] == [
        ("Hold 4 6", ["13.50"]),
        ("Hold 6", ["2.78%"]),
    ]
    page = built.page("advice.html")
    assert re.findall(r'<th scope="row">(Hold[ 0-9]*)</th><td>(.*?)<', page) == expected
    assert '<b class="advice">Hold 4 6</b>' in page and "Sixes<small>Hold 6</small>" in page


def test_an_illegal_option_is_never_offered(built):
    bids, passes = ask(built.out, "advice.html", "bid", {}, {"purse": "2"})
    assert (bids["advice"], options(bids)) == ("Bid 3", [("Bid 3", "1.20"), ("Bid 1", "0.80"), ("Bid 4", "0.80")])
    assert (passes["advice"], options(passes)) == ("Pass", [])
    assert "Bid 2" not in built.page("advice.html")


def test_advice_must_name_its_choice(project):
    project.write("advice.md", PAGE.replace("Hold $choice", "Hold $dice"))
    assert "must have $choice" in project.problems()


def test_what_to_keep_at_threes(site):
    kept = {"1 3 6 5 4": "Keep 3", "3 1 6": "Keep 1 3", "3 2 6": "Keep 3", "1 1 1 1 2": "Keep 1 1 1 1 2", "6": "Keep 6"}
    found = ask(site, "games/pig-and-threes.html", "threes", *({"hand": hand} for hand in kept))
    assert [answer["advice"] for answer in found] == list(kept.values())


def test_every_calculators_roll_opens_and_bands_open_by_name(site):
    specs = [spec for file in sorted(site.glob("games/*.html")) for spec in specs_in(file.read_text("utf-8")).values()]
    found = replies(site, "game", [{"spec": spec, "values": defaults_of(spec)} for spec in specs])
    opened = answers(site, [answer["roll"] for answer in found])
    assert [(answer["roll"], each) for answer, each in zip(found, opened) if "figure" not in each] == []
    said = [f"{each['figure']} {each['sentence']}" for each in opened]
    assert "57.25% for Win, 4.50% for Tie and 38.25% for Lose." in said
    assert "2.78% for critical, 27.78% for success, 44.44% for partial and 25.00% for failure." in said
