"""The engine jobs. A formulation is an expression over the names in its contender's module."""

from typing import NamedTuple


class Entry(NamedTuple):
    contender: str
    formulations: tuple[str, ...]  # All are timed, and the fastest counts.
    target: str


class Job(NamedTuple):
    name: str
    entries: tuple[Entry, ...]  # Oddsbook first.


def by(contender, *formulations, target=""):
    return Entry(contender, formulations, target)


def job(name, *entries):
    return Job(name, entries)


def roll(text, *in_icepool, target="", others=()):
    return job(f"`{text}`", by("oddsbook", f'ways("{text}")'), by("icepool", *in_icepool, target=target), *others)


def _powers(count, sides):
    return (
        by("oddsbook", f'distribution("{count}d{sides}")'),
        by("flint", f"power({count}, {sides})", target="Oddsbook within 2×"),
    )


HEADLINE = (
    roll(
        "1024d6",
        "doubling(d(6), 1024)",
        target="500×",
        others=(
            by("icepool", "1024 @ d(6)"),
            by("dyce", "1024 @ H(6)"),
            by("python", "convolution(1024, 6)"),
            *_powers(1024, 6),
        ),
    ),
    roll("100d100", "doubling(d(100), 100)", target="100×", others=_powers(100, 100)),
    roll("100d20kh50", "d(20).highest(100, 50)", target="20×, 100×"),
    roll("10d10!!kh5", "d(10).explode(depth=10).highest(10, 5)", target="5×, 30×"),
    job(
        "1,000 sets of six minimums on 3d6",
        by("oddsbook", "chances()"),
        by("icepool", "chances_by_level()", "chances()", target="50×, 300×"),
    ),
    job(
        "Risk, 100 v 100, every end state",
        by("oddsbook", "end_states(100)"),
        by("icepool", "end_states(100, rounds=149)", target="20×, 100×"),
    ),
    job(
        "Risk, the 200 × 200 win table",
        by("oddsbook", "win_table(200)"),
        by("python", "win_table_in_fractions(200)", target="25×, 50×"),
    ),
)

EVERYDAY = (
    roll("1d20", "d(20)"),
    roll("1d20+5", "d(20) + 5"),
    roll("1d20+5 >= 15", "d(20) + 5 >= 15"),
    roll("2d6", "d(6) + d(6)", "2 @ d(6)"),
    roll("3d6", "d(6) + d(6) + d(6)", "3 @ d(6)"),
    roll("8d6", "doubling(d(6), 8)", "8 @ d(6)"),
    roll("2d20kh1", "d(20).highest(2)", "highest(d(20), d(20))"),
    roll("4d6kh3", "d(6).highest(4, 3)", "d(6).pool(4)[1:].sum()"),
    roll("2d6ro<=2", "doubling(d(6).reroll([1, 2], depth=1), 2)", "2 @ d(6).reroll([1, 2], depth=1)"),
    roll("1d6!", "d(6).explode(depth=10)"),
)

FIGHT = "def fight(a, b) = if a <= 0 or b <= 0 then a > 0 else fight(a - (b)d6cs<=2, b - (a)d6cs<=3) in fight(12, 14)"
MIXED = "3d4, 3d6, 2d8, 2d10, 2d12"

LANGUAGE = (
    roll("largest_set(10d10)", "d(10).pool(10).largest_count()"),
    roll("sets(15d10, 2)", 'd(10).pool(15).keep_counts(">=", 2).unique().size()', "Sets().evaluate(d(10).pool(15))"),
    roll("straight(12d12)", "d(12).pool(12).largest_straight()"),
    roll(
        "wins(10d10, 10d10)",
        'd(10).pool(10).sort_pair(">", d(10).pool(10), extra="drop").size()',
        "Wins().evaluate(d(10).pool(10), d(10).pool(10))",
    ),
    roll(
        "max(face * (n > m) for face, n, m in 10d6, 10d6)",
        "(d(6).pool(10) - d(6).pool(10)).highest(1).sum()",
        "Uncancelled().evaluate(d(6).pool(10), d(6).pool(10))",
    ),
    roll("largest_set(draw(13, {1..13: 4}))", "Deck(range(1, 14), times=4).deal(13).largest_count()"),
    roll("sum(draw(13, {0: 36, 1..4: 4}))", "Deck({0: 36, 1: 4, 2: 4, 3: 4, 4: 4}).deal(13).sum()"),
    roll(f"highest(pool({MIXED}), 3)", "mixed_pool().highest(3).sum()"),
    roll(f"largest_set(pool({MIXED}))", "mixed_pool().largest_count()"),
    job(
        "A fight of 12 against 14",
        by("oddsbook", f'ways("{FIGHT}")'),
        by("icepool", "fight(12, 14)", "fight_as_a_chain(12, 14)"),
    ),
)

GENERAL = (
    roll(
        "100d6+50d8+20d20",
        "doubling(d(6), 100) + doubling(d(8), 50) + doubling(d(20), 20)",
        "sum([d(6)] * 99 + [d(8)] * 50 + [d(20)] * 20, d(6))",
    ),
    roll("200d{1,1,2,3,5,8}", "doubling(Die([1, 1, 2, 3, 5, 8]), 200)", "200 @ Die([1, 1, 2, 3, 5, 8])"),
    roll("100d20kl50", "d(20).lowest(100, 50)"),
    roll("100d{1,1,2,3,5,8}kh50", "Die([1, 1, 2, 3, 5, 8]).highest(100, 50)"),
    roll("100d20ro1kl50", "d(20).reroll([1], depth=1).lowest(100, 50)"),
)

YAHTZEE = (
    "def turn(pool p, rolls) = if rolls == 0 then largest_set(p) == 5 "
    "else best(turn(pool(held, (size(rest))d6), rolls - 1) for held, rest in splits(p)) in turn(5d6, 2)"
)
DUEL = (
    "def me(a, b) = if a <= 0 then 0 else you(a, b - (d6 >= 4) * d4) in "
    "def you(a, b) = if b <= 0 then 1 else me(a - (d6 >= 4) * d4, b) in me(20, 20)"
)
RUIN = "def g(x) = if x == 60 then 1 else if x == 0 then 0 else g(x + (if d10 <= 4 then 1 else -1)) in g(50)"
RAISES = "def g(pool p) = max(if sum(a) >= 10 then 1 + g(b) else 0 for a, b in splits(p)) in g(5d10)"
OVER_THEIR_BEST = "let a = pool(8d10) in let b = pool(8d10) in count(a, >=highest(b)) > count(b, >=highest(a))"
SPENDING = (
    "let t = fold(s = (points: 6, hits: 0), let cost = max(5 - face, 0) in "
    "let k = if cost == 0 then n else min(n, s.points / max(cost, 1)) in "
    "(points: s.points - k * cost, hits: s.hits + k) for face, n in 20d6) in t.hits"
)
SYMBOLS = (
    "def net(pool p) = (hits: count(p, hit), edge: count(p, edge)) in "
    "repeat(8, net(d{0, hit: 2, hit+hit, edge: 2, hit+edge, edge+edge})) "
    "- repeat(6, net(d{0, hit, hit+hit, edge: 3, edge+edge, hit+edge}))"
)


def named(name, text, *in_icepool, reader="ways"):
    return job(name, by("oddsbook", f'{reader}("{text}")'), by("icepool", *in_icepool))


VALUES = (
    named("A Yahtzee turn", YAHTZEE, "yahtzee_hold((), 2)"),
    named("A duel in turns, at 20 hit points", DUEL, "duel(20, 20)", "duel_as_a_chain(20, 20)"),
    roll(
        "wins(3d6!, 2d6!)",
        "Wins().evaluate(exploding(3), exploding(2))",
    ),
    named(
        "A sweep of 100 pools",
        "(n)d10cs>=t >= 3 for n in 1..20 for t in 6..10",
        "[n @ (d(10) >= t) >= 3 for n in range(1, 21) for t in range(6, 11)]",
        "successes_die_by_die(20, range(6, 11))",
        reader="swept",
    ),
    named("A gambler's ruin, from 50 of 60", RUIN, "ruin(50, 60)"),
    named("Groups of ten from 5d10", RAISES, "d(10).pool(5).expand().map(raises, star=False)"),
    named("Dice over the other side's best", OVER_THEIR_BEST, "OverTheirBest().evaluate(d(10).pool(8), d(10).pool(8))"),
    named("Spending points on 20d6", SPENDING, "Spending().evaluate(d(6).pool(20))"),
    named(
        "Two kinds of symbol on 14 dice",
        SYMBOLS,
        "8 @ GOOD - 6 @ BAD",
        "doubling(GOOD, 8) - doubling(BAD, 6)",
        reader="joint",
    ),
    named(
        "The highest and lowest of 12d12",
        "let p = pool(12d12) in (high: highest(p), low: lowest(p))",
        "ends(d(12).pool(12))",
        "Ends().evaluate(d(12).pool(12))",
        reader="joint",
    ),
)
