"""The commands and their options."""

import re
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from oddsbook import __version__, limits
from oddsbook.content.defines import definitions_of
from oddsbook.errors import OddsbookError, quoted
from oddsbook.language.syntax.rulebook import Rulebook
from oddsbook.sources import CONTENT_FILES, bundled

EXAMPLES = """examples:
  oddsbook dice 4d6kh3
  oddsbook dice "1d20+5 >= 15"
  oddsbook dice "sword: 2d6+3, axe: d12+3"
  oddsbook stats 15 14 14 13 13 --tries 6
  oddsbook rate 16 14 13 12 10 8
  oddsbook risk battle 10 10 --rules capital
  oddsbook risk need 80% 25
  oddsbook build"""
FORMATS = ("table", "json", "csv")


def parse_arguments(arguments: Sequence[str]) -> Namespace:
    parser = _parser()
    if not arguments:
        arguments = ["--help"]
    # A leading space stops argparse from taking -1 or -d4 for an option.
    options, rest = parser.parse_known_args([f" {a}" if re.match(r"-(?!-|h$)", a) else a for a in arguments])
    if rest and (not hasattr(options, "words") or any(word.startswith("--") for word in rest)):
        parser.error(f"unrecognised arguments: {' '.join(word.strip() for word in rest)}. See --help.")
    if rest:
        options.words += rest
    return options


def content_folder(options: Namespace) -> Path:
    if options.content is not None:
        return Path(options.content)
    if Path("content").is_dir():
        return Path("content")
    if any(Path(name).exists() for name in CONTENT_FILES):
        print(
            "There is no ./content, so the bundled content is used. For this folder, add: --content .", file=sys.stderr
        )
    return bundled("content")


def named_rules(options: Namespace) -> Rulebook:
    """The content's rules, which are not looked for until something is called."""
    return Rulebook(lambda: definitions_of(content_folder(options)))


def whole_numbers(words: Sequence[str], what: str) -> list[int]:
    """Numbers as people list them: with spaces, commas, semicolons or slashes between."""
    numbers = []
    for word in re.findall(r"[^\s,;/\[\]]+", " ".join(words)):
        if not re.fullmatch(r"[-+−]?[0-9]+", word):
            raise OddsbookError(f"{what} must be whole numbers, and {quoted(word)} is not one.")
        limits.DIGITS.check(len(word), quoted(word, 30))
        numbers.append(int(word.replace("−", "-")))
    return numbers


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="oddsbook",
        description="Exact tabletop odds, as a static site and at the terminal.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"oddsbook {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_questions(commands)
    _add_site_commands(commands)
    return parser


def _command(commands: Any, name: str, run: str, summary: str, formats: Sequence[str] = ()) -> ArgumentParser:
    command: ArgumentParser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    command.set_defaults(run=run)
    if name != "init":
        command.add_argument("--content", metavar="DIR", help="default: ./content, else the bundled content")
    if formats:
        command.add_argument("--format", choices=formats, default="table", type=str.lower, help="default: table")
    return command


def _add_questions(commands: Any) -> None:
    dice = _command(commands, "dice", "dice:run", "the odds of a dice expression", (*FORMATS, "counts"))
    dice.add_argument(
        "words",
        nargs="+",
        metavar="EXPRESSION",
        help='such as 4d6kh3, "d20+5 vs DC 15" or "2d6, d12"; or a file, or - for standard input',
    )
    dice.add_argument("--depth", type=int, metavar="N", help="most explosions of a die (as many as matter)")
    _add_plot(dice)

    stats = _command(commands, "stats", "stats:run", "the chance that six scores meet their minimums", FORMATS)
    stats.add_argument("words", nargs="+", metavar="MINIMUM", help="up to six; those left out are no constraint")
    _add_method(stats, "3d6", tries="roll N characters, of which one must qualify (1)")
    order = stats.add_mutually_exclusive_group()
    order.add_argument("--in-order", action="store_const", const=True, help="take the scores as they fall")
    order.add_argument(
        "--any-order", action="store_const", const=False, dest="in_order", help="any ability may meet each minimum"
    )

    rate = _command(commands, "rate", "rate:run", "what six scores are worth, and how they compare", FORMATS)
    rate.add_argument("words", nargs="+", metavar="SCORE", help="all six, such as 16 14 13 12 10 8")
    _add_method(rate, "4d6kh3", tries="roll N characters, and keep the one with the highest total (1)")
    _add_risk(commands)


def _add_plot(command: ArgumentParser) -> None:
    command.add_argument("--plot", metavar="FILE.html", help="also write a chart, as a page that stands alone")


def _add_method(command: ArgumentParser, score: str, tries: str) -> None:
    source = command.add_mutually_exclusive_group()
    source.add_argument("--method", metavar="NAME", help="a method from stats.toml")
    source.add_argument("--score", metavar="EXPRESSION", help=f"the roll for one score ({score})")
    command.add_argument("--rolls", type=int, metavar="N", help="roll N scores and keep the best six (6)")
    command.add_argument("--keep-if", metavar="TEST", help='roll a set again unless it passes, as "sum(scores) >= 70"')
    command.add_argument("--tries", type=int, metavar="N", help=tries)


def _add_risk(commands: Any) -> None:
    risk = commands.add_parser("risk", help="Risk battles, rounds and rolls").add_subparsers(
        required=True, metavar="QUESTION"
    )
    armies, route = "the armies that can roll", "of each territory in turn; 3:capital has its own rules"
    for name, summary, first, first_help, rest, rest_help in (
        ("battle", "a whole battle, or a route of them", "ATTACKERS", armies, "DEFENDERS", route),
        ("need", "the fewest attackers for a chance, as in 80 25", "PERCENT", None, "DEFENDERS", route),
        ("round", "one roll of the dice between two armies", "ATTACKERS", armies, "DEFENDERS", None),
        ("rolled", "the losses for dice already rolled, as in 6,6,4 6,5", "ATTACK", None, "DEFENCE", None),
    ):
        question = _command(risk, name, f"risk:run_{name}", summary, FORMATS)
        question.add_argument("attack", metavar=first, help=first_help)
        question.add_argument("words", nargs="+" if rest_help else 1, metavar=rest, help=rest_help)
        question.add_argument(
            "--rules", action="append", metavar="NAME", help="from risk.toml (classic); capital+leader stacks two"
        )
        question.add_argument(
            "--set", action="append", default=[], metavar="KEY=VALUE", help="change a key, as in attacker_dice=d8,d8,d6"
        )
    _add_plot(risk.choices["battle"])
    for question in (risk.choices["battle"], risk.choices["need"]):
        question.add_argument("--on-territory", action="store_true", help="attackers include the army that stays")
        stop = question.add_mutually_exclusive_group()
        stop.add_argument("--stop-at", type=int, default=0, metavar="N", help="stop with N or fewer left to roll")
        stop.add_argument("--stop-with", type=int, metavar="N", help="the same, counted as the attackers are")
        question.add_argument("--reserve", type=int, default=0, metavar="N", help="N of the attackers never roll")


def _add_site_commands(commands: Any) -> None:
    build = _command(commands, "build", "site:run_build", "write the site")
    build.add_argument("--out", default="site", metavar="DIR", help="default: ./site")
    build.add_argument("--jobs", type=int, metavar="N", help="worker processes; default: one for each core")
    build.add_argument("--force", action="store_true", help="compute everything again")
    build.add_argument("--zip", metavar="FILE", help="also write the site as one archive")
    build.add_argument("--single-file", metavar="FILE", help="also write a small site as one HTML file")
    build.add_argument("--report", metavar="FILE", help="also write a page of the figures that this build moved")
    build.add_argument("--since", metavar="DIR", help="compare with this built site, and not with the last build")
    build.add_argument("--base-url", metavar="URL", help="the published address: adds a sitemap and a 404 page")

    serve = _command(commands, "serve", "serve:run", "preview the site, and rebuild on every save")
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes any free port")
    serve.add_argument("--since", metavar="DIR", help="start with this built site as the baseline of what moved")

    init = _command(commands, "init", "init:run", "write an editable copy of the content to DIR/content")
    init.add_argument("folder", nargs="?", default=".", metavar="DIR", help="default: this folder")
    init.add_argument("--blank", action="store_true", help="start from one small game instead")
    init.add_argument("--templates", action="store_true", help="copy the templates to DIR/templates too")

    _command(commands, "check", "site:run_check", "report every problem in the content, and write nothing")
