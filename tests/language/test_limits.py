"""Which rolls are taken on, and which refused. Work is counted in steps, so no verdict depends on the machine."""

import pytest

from oddsbook import OddsbookError, distribution, limits
from oddsbook.budget import Budget, ForecastLoop, charge, spread
from oddsbook.language.roll import Roll
from oddsbook.limits import TooLarge

SECOND = 10_000_000  # In steps.
GLITCH = "let p = pool({}) in if count(p, 1) * 2 >= 20 then -1 else count(p, >=5)"


def table(rows):
    return "let r = d100 in " + "".join(f"if r <= {n} then {n % 7} else " for n in range(1, rows)) + "0"


def steps_for(text):
    with Budget() as budget:
        assert distribution(text).total
    return budget.spent


@pytest.mark.parametrize(
    "text",
    [
        GLITCH.format("20d6!"),
        "let p = pool(10d10) in largest_set(p)",
        "let p = pool(10d10!) in count(p, >=8) - count(p, 1)",
        "let p = pool(30d6) in sum(p) + count(p, 6) - count(p, 1)",
        "let p = pool(10d6!) in sum(p) + count(p, 1)",
        "let p = pool(1000d6) in highest(p) - lowest(p)",
        "let p = pool(10d10) in let q = pool(10d10) in wins(p, q)",
        "let p = pool(10d10) in wins(p, 10d10)",
        "let r = d100 in let s = d100 in (r > 50) * (100d20kh50 > 800 + s)",
        "let p = pool(20d10) in count(p, >=highest(p))",
        "def spread(pool p) = highest(p) - lowest(p) in spread(1000d6)",
        "wins(5d6!, 4d6!)",
        "largest_set(20d10!)",
        "100d20kh50",
        "10d10!!kh5",
        "100d100",
        "10000d6",
        "1d6*1000000+1d6",
        "(2d20)d20",
        "(min(d100000, 3))d20",
        "{d4,d4,d4,d6,d6,d6,d8,d8,d8,d10,d10,d10,d12,d12,d12}kh2",
        "{" + ",".join(f"d20+{n}" for n in range(10)) + "}kh3",
    ],
)
def test_rolls_of_table_size_are_cheap(text):
    assert steps_for(text) < SECOND


def test_four_questions_of_twenty_dice_are_not_refused():
    assert steps_for("let p = pool(20d10) in sum(p)+largest_set(p)+highest(p)+lowest(p)") < 2 * SECOND


def test_a_table_with_a_row_for_every_face_of_a_d100():
    assert distribution(table(100)) == distribution("d{" + ",".join(str(n % 7) for n in [*range(1, 100), 0]) + "}")


@pytest.mark.parametrize(
    ("text", "limit", "fix"),
    [
        ("1+" * 2000 + "1", limits.LENGTH, "Shorten"),
        ("(" * 101 + "1" + ")" * 101, limits.NESTING, "fewer brackets"),
        ("-" * 101 + "1", limits.NESTING, "fewer brackets"),
        ("100001d1", limits.DICE, "100001d1"),
        ("d100001", limits.SIDES, "smaller die"),
        ("let s = 100001 in d(s)", limits.SIDES, "d(s)"),
        ("d{1..100001}", limits.SIDES, "d{1..100001}"),
        ("9" * 19, limits.DIGITS, "smaller numbers"),
        ("9999999999*9999999999", limits.DIGITS, "smaller numbers"),
        ("d2*999999999999999999", limits.DIGITS, "smaller numbers"),
        ("def f(x) = f(x * x) in f(2)", limits.DIGITS, "smaller numbers"),
        ("d2000*2000+d2000", limits.OUTCOMES, "smaller dice"),
        ("let p = pool(30d20) in highest(pool(p, p))", limits.OUTCOMES, "in the pool"),
        ("100000d6", limits.MEMORY, "100000d6"),
        ("d100000*d100000", limits.WORK, "smaller"),
        ("1000d100dl100dh100", limits.WORK, "1000d100dl100dh100"),
        ("(d1000+9000)d6", limits.WORK, "(d1000+9000)d6"),
        ("100000d{1,1000,1000000007}", limits.WORK, "100000d{"),
        ("let a = d1000 in let b = d1000 in let c = d1000 in a + b + c", limits.WORK, 'Give "a" fewer values'),
        ("let p = pool(300d6) in sum(p) + largest_set(p) + sets(p, 3)", limits.WORK, "fewer questions"),
        ("let p = pool(100000d6) in highest(p) + lowest(p)", limits.WORK, "in the pool"),
        ("straight(pool(" + ", ".join(f"30d{{{n}, 21}}" for n in range(6)) + "))", limits.OUTCOMES, "in the pool"),
        ("sum((k)d6 for k in 1..5000)", limits.WORK, 'range of "k"'),
        ("def f(x) = f(x + 1) in f(1)", limits.CALLS, "comes to an end"),
        ("def f(a, b) = if a > 900 then 0 else f(a + d100, b + d1000) in f(0, 0)", limits.CALLS, "smaller numbers"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else value.unit,
)
def test_too_big_a_roll_is_refused_early_and_says_what_to_make_smaller(text, limit, fix, monkeypatch):
    spent, forecast = [0], Budget.forecast

    def watched(budget):
        spent.append(budget.spent)  # The last charge is for work that is then not done.
        forecast(budget)

    monkeypatch.setattr(Budget, "forecast", watched)
    with pytest.raises(OddsbookError) as caught:
        distribution(text)
    assert f"{limit.unit}; the limit is {limit.most:,}" in str(caught.value)
    assert fix in str(caught.value).partition("the limit is")[2]
    assert max(spent[:-1], default=0) < 2 * SECOND


def test_a_rule_with_a_heavy_body_is_stopped_by_its_work(monkeypatch):
    monkeypatch.setattr(limits, "RECURSION", limits.RECURSION._replace(most=100_000))
    with pytest.raises(OddsbookError, match="steps in a rule that calls itself"):
        distribution("def f(x) = (x)d100 + f(x + 1) in f(1)")


def test_what_is_remembered_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED", limits.REMEMBERED._replace(most=1))
    with pytest.raises(OddsbookError, match="MB of remembered results"):
        distribution("def f(n) = if n == 0 then 0 else d6 + f(n - 1) in f(300)")


def test_a_loop_is_judged_by_a_fair_sample_and_not_by_work_that_is_remembered():
    costs = [n * 300 for n in range(1000, 0, -1)]  # Within the limit, but not if all cost as much as the first.
    with Budget() as budget, ForecastLoop(spread(costs)) as each:
        budget.once(0, lambda: charge(40_000_000))
        for cost in each:
            charge(cost)
    assert budget.spent == 40_000_000 + sum(costs)
    with pytest.raises(TooLarge), Budget() as budget, ForecastLoop(spread(costs)) as each:
        for cost in each:
            charge(4 * cost)
    assert budget.spent < SECOND


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("(", ")"),
        ("(0+", ")"),
        ("abs(", ")"),
        ("{1,", "}kh1"),
        ("(", ")d1"),
        ("repeat(1,", ")"),
        ("let a = 1 in ", ""),
        ("let p = pool(d1) in ", ""),
        ("if 1 then ", " else 0"),
    ],
)
def test_the_deepest_nesting_allowed_is_answered(opening, closing):
    levels = limits.NESTING.most - opening.startswith("let p")
    roll = Roll(opening * levels + "1" + closing * levels)
    assert roll.distribution.outcomes == (1,)
    assert roll.reading


def test_the_longest_chain_allowed_is_answered():
    roll = Roll("let r = d2 in " + "if r<0 then 0 else " * 200 + "1")
    assert roll.distribution.outcomes == (1,)
    assert roll.reading and not roll.depth_chances


def test_a_long_chain_of_calls_needs_no_long_stack():
    body = "(" * 40 + "f(n - 1)" + " + 0)" * 40
    assert distribution(f"def f(n) = if n == 0 then d6 else {body} in f(100)") == distribution("d6")
    assert distribution("def f(n) = if n == 0 then 0 else 1 + f(n - 1) in f(5000)").outcomes == (5000,)


@pytest.mark.parametrize(("depth", "message"), [(-1, "negative"), (1001, "limit is 1,000")])
def test_bad_depths(depth, message):
    with pytest.raises(OddsbookError, match=message):
        Roll("d6!", depth)
