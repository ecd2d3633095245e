"""oddsbook rate"""

from argparse import Namespace
from collections.abc import Mapping, Sequence

from oddsbook.cli.arguments import content_folder, whole_numbers
from oddsbook.cli.output import print_answer, print_csv, print_json, print_table
from oddsbook.cli.stats import chosen_method
from oddsbook.content.load import stats_content
from oddsbook.content.stats import PointBuy
from oddsbook.display.numbers import fraction, percent, signed, whole
from oddsbook.display.spreadsheet import Row
from oddsbook.stats.method import RATING_SCORE, Method
from oddsbook.stats.rating import Rating, cost
from oddsbook.words import counted, listed


def run(options: Namespace) -> None:
    scores, content = whole_numbers(options.words, "the scores"), stats_content(content_folder(options))
    methods, name, title = content.rating_methods, content.rating_method.about.name, content.rating_method.about.title
    if any(getattr(options, key) is not None for key in ("method", "score", "rolls", "tries", "keep_if")):
        method = chosen_method(options, Method(RATING_SCORE))
        name = options.method or method.score
        methods, title = {name: method}, name
    rating = content.rating(scores, methods)
    if options.format == "json":
        standings = {
            method: {key: fraction(share) for key, share in each._asdict().items()}
            for method, each in rating.standings.items()
        }
        answer = {"scores": scores, "total": rating.total, "modifiers": rating.modifiers, "costs": rating.costs}
        print_json({**answer, "method": name, "standings": standings})
    elif options.format == "csv":
        rows: list[Row] = [[name, rating.total, *each] for name, each in rating.standings.items()]
        print_csv([("method", "total", "less", "same", "more"), *rows])
    else:
        beats = f"beats {percent(rating.standings[name].less)} of characters rolled by {title}"
        _print_table(scores, beats, rating, methods, list(content.point_buys.values()))


def _print_table(
    scores: Sequence[int], beats: str, rating: Rating, methods: Mapping[str, Method], buys: list[PointBuy]
) -> None:
    modifiers = ", ".join(signed(whole(each)) for each in rating.modifiers)
    print_answer(
        f"{', '.join(map(whole, scores))} totals {whole(rating.total)}, which {beats}",
        modifiers and f"Modifiers: {modifiers}, which make {signed(whole(sum(rating.modifiers)))}.",
        *(f"{buy.title}: {_price(scores, buy)}." for buy in buys),
        *(
            f"Of {method.rolls} rolls of {name}, the best six are kept."
            for name, method in methods.items()
            if method.rolls > len(scores) and len(methods) == 1
        ),
        *(f"A set of {name} is rolled again unless {each.keep_if}." for name, each in methods.items() if each.keep_if),
        *(
            f"Of the {method.tries:,} characters of {name}, the one with the highest total is kept."
            for name, method in methods.items()
            if method.tries > 1
        ),
    )
    rows = [[name, *map(percent, each)] for name, each in rating.standings.items()]
    bars = [each.less for each in rating.standings.values()]
    print_table(["Characters rolled by", "Total less", "The same", "More"], rows, bars, labelled=True)


def _price(scores: Sequence[int], buy: PointBuy) -> str:
    points = cost(scores, buy.costs)
    if points is None:
        return f"{listed([whole(score) for score in dict.fromkeys(scores) if score not in buy.costs])} cannot be bought"
    return counted(points, "point") + ("" if buy.points is None else f" of {buy.points:,}")
