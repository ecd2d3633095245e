"""Notation that is refused, and what is offered in its place."""

import pytest

from oddsbook import OddsbookError, distribution


def refusal(text):
    with pytest.raises(OddsbookError) as caught:
        distribution(text)
    return str(caught.value)


def offers(text):
    return [line.strip().split("   ")[0] for line in refusal(text).splitlines()[1:]]


AMBIGUOUS = {
    "2d6ro<2": ["2d6ro<=2", "2d6ro<=1"],
    "5d10cs>7": ["5d10cs>=7", "5d10cs>=8"],
    "1d6r2": ["1d6rr2", "1d6ro2"],
    "5d10>=8": ["5d10cs>=8", "(5d10)>=8"],
    "5d10>7": ["5d10cs>=8", "(5d10)>7"],
    "5d10=10": ["5d10cs=10", "(5d10)=10"],
    "10d10>=8f1": ["10d10cs>=8f1"],
    "4d6-L>=5": ["4d6-L cs>=5", "(4d6-L)>=5"],
    "4d6cs>=5-L": ["4d6-L cs>=5"],
    "2d6!kh1": ["2d6!!kh1"],
    "2d6!pkh1": ["repeat(2, d6!p)kh1"],
    "3d6xodl1": ["repeat(3, d6xo)dl1"],
    "8d4kh4!": ["8d4!!kh4"],
    "4d6kh3ro1": ["4d6ro1kh3"],
    "2d10x10": ["2d10*10", "2d10!"],
    "2d10x5": ["2d10*5", "2d10!5"],
    "2d6x": ["2d6!"],
    "4d6 d1": ["4d6dl1", "4d6+1"],
    "1d6!=3": ["1d6!3", "1d6 != 3"],
    "3d6!>=10": ["3d6! >= 10"],
    "3d6!!>=10kh2": ["3d6!!kh2"],
    "dF!=-1": ["dF!==-1", "dF != -1"],
    "2d20k": ["2d20kh1"],
    "2d6ro7": ["2d6"],
    "(1d4) d6": ["(1d4)+d6", "(1d4)d6"],
    "def f(n) = n d8kh1 in f(3)": ["def f(n) = (n)d8kh1 in f(3)", "def f(n) = n + d8kh1 in f(3)"],
    "5 2d6": ["5+2d6", "5*2d6"],
    "let p = pool(2d6) in p": ["let p = pool(2d6) in sum(p)"],
}


@pytest.mark.parametrize("text", AMBIGUOUS)
@pytest.mark.parametrize("setting", ["{}", "max(1, {}) + 2"])
def test_the_whole_expression_is_offered_in_spellings_that_work(text, setting):
    offered = offers(setting.format(text))
    assert offered == [setting.format(offer) for offer in AMBIGUOUS[text]]
    assert all(distribution(offer).outcomes for offer in offered)


@pytest.mark.parametrize("text", ["1d6r<2", "1d6x>4", "2d6!>5kh1", "5d10!>=8>=9", "4d6kh3>=5", "d6r7"])
def test_following_the_offers_ends_in_an_answer(text):
    """An expression with two faults is put right one at a time."""
    for _ in range(3):
        try:
            distribution(text)
        except OddsbookError:
            text = offers(text)[0]
    assert distribution(text).outcomes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("d1!", "never ends"),
        ("1d6rr<=6", "never ends"),
        ("d0", "no sides"),
        ("3d6kh4", "more than the 3 rolled"),
        ("(d3)d6kh2", "more than the 1 rolled"),
        ("(d4-2)d6", "negative"),
        ("d6/(d2-1)", "divisor can be zero"),
        ("3d6 flumph", '"flumph" could not be read'),
        ("3d6+", "ends early"),
        ("(3d6", 'Expected ")"'),
        ("1.5d6", "at character 2"),
        ("1 < d6 < 5", "cannot be chained"),
        ("d6!!!", "only one explosion"),
        ("max(3d6)", "two or more"),
        ("{4d6}kh1", "group of one"),
        ("{d4,d6}ro1", "not to a group"),
        ("let roll = d6 in rol", 'Did you mean "roll"?'),
        ("let p = pool(d6+1) in sum(p)", "made of dice terms"),
    ],
)
def test_the_message_gives_the_cause(text, cause):
    assert cause in refusal(text)
