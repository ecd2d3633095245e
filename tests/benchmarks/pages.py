"""The built site in Chromium, from file://."""

from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from tests.benchmarks.chromium import launched
from tests.benchmarks.process import oddsbook
from tests.benchmarks.report import duration, size, table

RUNS = 3
PAGES = (
    "index.html",
    "dice/3d6.html",
    "dice/1024d6.html",
    "stats/requirements/ranger-druid.html",
    "risk/rules/classic.html",
    "games/dnd-attack.html",
)
TYPED = ("2d6+1d8+5 >= 18", "20 v 5,3,4")
KEYSTROKE_MS = 80
BEFORE_TYPING_MS = 500
QUESTIONS = {  # Each is followed by a different one, so that a warm time is not a remembered answer.
    "2d6+1d8+5 >= 18": "3d6+1d8+4 >= 18",
    "stats 15 14 14 13 13": "stats 16 14 13 13 12",
    "10 v 10": "11 v 9",
    "20 v 5,3,4": "21 v 4,3,5",
    "1024d6 >= 3600": "1023d6 >= 3600",
    "500 v 500": "499 v 500",
    "d20+5 with advantage vs DC 15": "d20+4 with advantage vs DC 16",
    "2d6, d12, 3d4": "2d8, d10, 4d4",
}
RULES = (
    "let p = pool(20d6) in sum(p) + largest_set(p) + highest(p) + lowest(p)",
    "let p = pool(17d20) in count(p, <=9) <= 4 given count(p, >=15) >= 10",
    "def down(n) = if n == 0 then d6 else down(n - 1) in down(1000)",
    "def turn(t) = if t >= 40 then t else best(t, let r = d6 in if r == 1 then 0 else turn(t + r)) in turn(0)",
    "def threes(n) = if n == 0 then 0 else let p = pool((n)d{0,1,2,4,5,6}) in "
    "worst(lowest(p, k) + threes(n - k) for k in 1..n) in threes(5)",
)
PAST_THE_LIMITS = (
    "10000d6",
    "1000d1000",
    "500d100kh250",
    "repeat(100000, repeat(100000, d6))",
    "def f(x) = f(x + 1) in f(1)",
    "def f(a, b, c) = if a > 900 then 0 else f(a + d6, b + d100, c + d100) in f(0, 0, 0)",
)


def run(scratch):
    site = scratch / "site"
    oddsbook("build", "--out", site)
    with launched() as browser:
        table(
            "Pages",
            f"Headless Chromium {browser.version}, from `file://`, in a new context each time; the median of {RUNS}. "
            "Times run from the start of navigation. Sizes are uncompressed.",
            ["Page", "HTML", "With all it loads", "First contentful paint"],
            (_page_row(browser, site, path) for path in PAGES),
        )
        table(
            "Charts",
            "The first chart is timed from the start of "
            "navigation to the frame that shows it. The longest task is up to a second after that, on a page that is "
            "only read, or typed in a key at a time.",
            ["Page", "First chart", "After first paint", "Longest task"],
            chain(
                (_reading_row(browser, site, path) for path in PAGES[1:]),
                (_typing_row(browser, site, question) for question in TYPED),
            ),
        )
        table(
            "Lookups",
            "From the `input` event until the figure is in `#answer`, before it is painted. A first question is asked "
            f"of a newly opened lookup.html, at once or after {BEFORE_TYPING_MS} ms. Warm is a similar question after "
            "it. A stall is the longest gap in a timer that ticks every 4 ms. The last two columns run until the chart "
            "is drawn.",
            ["Question", "At once", "After a pause", "Warm", "Stall to the figure", "Stall, first", "Stall, warm"],
            (_lookup_row(browser, site, *pair) for pair in QUESTIONS.items()),
        )
        table(
            "Hard lookups",
            "Each is the first on its page, and is timed to its figure or its refusal. The aim is 2 s.",
            ["Question", "Result", "Time", "Longest stall"],
            (_hard_row(browser, site, question) for question in (*RULES, *PAST_THE_LIMITS)),
        )


@contextmanager
def _opened(browser, file):
    """A page with nothing cached, and the files that it has loaded so far."""
    with browser.new_context() as context:
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        page, loaded = context.new_page(), set()
        page.on("requestfinished", lambda request: loaded.add(request.url))
        page.goto(file.as_uri())
        yield page, loaded


def _page_row(browser, site, path):
    loads = []
    for _ in range(RUNS):
        with _opened(browser, site / path) as (page, loaded):
            loads.append(page.evaluate("timeLoad()"))
    files = [Path(url2pathname(urlsplit(url).path)) for url in loaded if url.startswith("file:")]
    return [
        f"`{path}`",
        size((site / path).stat().st_size),
        size(sum(file.stat().st_size for file in files)),
        _median(loads, "paint"),
    ]


def _reading_row(browser, site, path):
    runs = []
    for _ in range(RUNS):
        with _opened(browser, site / path) as (page, _):
            load = page.evaluate("timeLoad()")
            runs.append({**load, "wait": load["chart"] - load["paint"], "task": page.evaluate("longestTaskSoFar()")})
    return [f"`{path}`", _median(runs, "chart"), _median(runs, "wait"), _longest_task(runs)]


def _typing_row(browser, site, question):
    runs = []
    for _ in range(RUNS):
        with _opened(browser, site / "lookup.html") as (page, _):
            page.locator("#question").press_sequentially(question, delay=KEYSTROKE_MS)
            runs.append({"task": page.evaluate("longestTaskSoFar()")})
    return [f"Typing `{question}`", "", "", _longest_task(runs)]


def _longest_task(runs):
    return _median(runs, "task") if median(run["task"] for run in runs) else "under 50 ms"


def _lookup_row(browser, site, question, similar):
    first, settled, warm = [], [], []
    for _ in range(RUNS):
        with _opened(browser, site / "lookup.html") as (page, _):
            page.evaluate("timeLoad()")
            first.append(page.evaluate("question => timeLookup(question)", question))
            warm.append(page.evaluate("question => timeLookup(question)", similar))
        with _opened(browser, site / "lookup.html") as (page, _):
            page.evaluate("timeLoad()")
            page.wait_for_timeout(BEFORE_TYPING_MS)
            settled.append(page.evaluate("question => timeLookup(question)", question))
    return [
        f"`{question}`",
        _median(first, "figure"),
        _median(settled, "figure"),
        _median(warm, "figure"),
        _median(first, "stallToFigure"),
        _median(first, "stall"),
        _median(warm, "stall"),
    ]


def _hard_row(browser, site, question):
    runs = []
    for _ in range(RUNS):
        with _opened(browser, site / "lookup.html") as (page, _):
            page.evaluate("timeLoad()")
            runs.append(page.evaluate("question => timeLookup(question)", question))
    return [f"`{question}`", runs[0]["result"], _median(runs, "figure"), _median(runs, "stall")]


def _median(runs, key):
    return duration(median(run[key] for run in runs) / 1e3)
