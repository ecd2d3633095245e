"""One budget of work. Each operation charges it from its real operands, just before it runs.

A step is about a tenth of a microsecond. Loops announce themselves, so that one which cannot finish is refused from
the cost of its first cases.
"""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from itertools import islice
from math import gcd
from operator import length_hint
from typing import Any, Generic, TypeAlias, TypeVar

from oddsbook import limits
from oddsbook.limits import TooLarge

Case = TypeVar("Case")
Result = TypeVar("Result")

FIRST_FORECAST = 3_000_000  # Before this many steps, too few cases have run to judge by.
BETWEEN_FORECASTS = 500_000
TRUST = 0.5  # Later cases may be cheaper, so only this share of a forecast counts.
FEW_CASES = 16
SAMPLED_CASES = 3
SMALL_RESULT = 10  # In MB. One that is no larger outlasts its page, since the next may want it too.

Fix: TypeAlias = str | Callable[[], str]  # Most are never needed, and so need not be put into words.


class Budget:
    """Everything inside `with Budget(subject)` shares it. One opened inside another joins the outer one."""

    def __init__(self, subject: str = "it") -> None:
        self.subject = subject
        self.spent = 0.0
        self.loops: list[ForecastLoop[Any]] = []
        self.next_forecast: float = FIRST_FORECAST
        self.kept = 0.0  # In MB.
        self.releases: list[Callable[[], None]] = []

    def __enter__(self) -> "Budget":
        budget = _open.get() or self
        self._token = _open.set(budget)
        return budget

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        _open.reset(self._token)
        if isinstance(error, TooLarge) and not error.subject and (error.limit != limits.WORK or not _open.get()):
            error.subject = self.subject

    def forecast(self) -> None:
        """Refuse if the work so far, and the rest of each loop at the same rate, is past the limit."""
        self.next_forecast = self.spent + BETWEEN_FORECASTS
        limits.WORK.check(self.spent)
        ahead = 0.0
        for loop in reversed(self.loops):
            waiting = length_hint(loop.waiting)
            ahead += (self.spent + ahead - loop.start) / max(loop.size - waiting, 1) * waiting
            if self.spent + ahead * TRUST > limits.WORK.most:
                raise TooLarge(limits.WORK, self.spent + ahead, fix=loop.fix() if callable(loop.fix) else loop.fix)

    def keep(self, megabytes: float, release: Callable[[], None]) -> None:
        """Count a result that stays in memory for the rest of the work."""
        self.kept += megabytes
        if megabytes > SMALL_RESULT:
            self.releases.append(release)
        limits.KEPT.check(self.kept)

    def once(self, outer_loops: int, work: Callable[[], Result]) -> Result:
        """Do work that will be remembered, and so is not repeated by any but the first `outer_loops` loops."""
        paused, start = self.loops[outer_loops:], self.spent
        del self.loops[outer_loops:]
        try:
            return work()
        finally:
            for loop in paused:
                loop.start += self.spent - start
            self.loops += paused


class PageBudget(Budget):
    """All the work of one job in a build. It also counts what is written, and afterwards frees what was kept."""

    def __init__(self) -> None:
        super().__init__("the page")
        self.written = 0.0  # In bytes.

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        super().__exit__(kind, error, trace)
        while self.releases:
            self.releases.pop()()


_open: ContextVar[Budget | None] = ContextVar("budget", default=None)


class ForecastLoop(Generic[Case]):
    """`with ForecastLoop(cases) as each:` is a loop whose cases cost about the same. `fix` says how to shorten it."""

    def __init__(self, cases: Sequence[Case], fix: Fix = "") -> None:
        self.waiting, self.size, self.fix = iter(cases), len(cases), fix
        self.budget = _open.get() or Budget()
        self.start = self.budget.spent

    def __enter__(self) -> Iterator[Case]:
        self.budget.loops.append(self)
        return self.waiting

    def __exit__(self, *_: object) -> None:
        self.budget.loops.pop()


def charge(steps: float) -> None:
    budget = _open.get() or Budget()
    budget.spent += steps
    if budget.spent > budget.next_forecast:
        budget.forecast()


def charge_output(length: float) -> None:
    if isinstance(budget := _open.get(), PageBudget):
        budget.written += length
        limits.PAGE_OUTPUT.check(budget.written / 1e6)


def check_sample(sample: Callable[[], object], times: float) -> None:
    """Refuse a page now if doing this so many times would take it past a limit."""
    if isinstance(budget := _open.get(), PageBudget):
        spent, written = budget.spent, budget.written
        sample()
        limits.PAGE_OUTPUT.check((written + (budget.written - written) * times) / 1e6)
        limits.WORK.check(spent + (budget.spent - spent) * times)
        budget.written = written


def foresee(steps: float) -> None:
    """Refuse now if this much work is sure to follow. It is for loops whose cases grow, and outrun any average."""
    budget = _open.get()
    if budget and budget.spent > FIRST_FORECAST:
        limits.WORK.check(budget.spent + steps)


def check_size(outcomes: int, bits: float) -> None:
    """Refuse a table of this many counts, each this long."""
    if outcomes > limits.OUTCOMES.most or outcomes * (bits + 64) > limits.MEMORY.most * 8e6:
        limits.OUTCOMES.check(outcomes)
        limits.MEMORY.check(outcomes * (bits + 64) / 8e6)


def product_steps(first_bits: float, second_bits: float) -> float:
    """The steps to multiply two whole numbers and add the product to a table."""
    return 2 + (first_bits + second_bits) / 1_000 + first_bits * second_bits / 60_000


def spread(cases: Sequence[Case]) -> Sequence[Case]:
    """The same cases in an order whose first few are a fair sample, for a cost that grows from first to last."""
    size = len(cases)
    if size <= FEW_CASES:
        return cases
    stride = size * 5 // 13  # Near the golden section, which never lands close to where it has been.
    while gcd(stride, size) > 1:
        stride += 1
    return [cases[(size // 2 + place * stride) % size] for place in range(size)]


def try_a_few(cases: Sequence[Case], work: Callable[[Case], Result], subject: str, fix: str) -> list[Result]:
    """Refuse a set of cases that will be worked out elsewhere, if a few show that all would be too much."""
    with Budget(subject) as budget, ForecastLoop(spread(cases), fix) as each:
        results = [work(case) for case in islice(each, SAMPLED_CASES)]
        budget.forecast()
    return results
