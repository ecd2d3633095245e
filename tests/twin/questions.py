"""Asks the browser's box about Risk and ability scores, under Node and with no site built."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from oddsbook.language.syntax.rulebook import NO_RULES
from oddsbook.pages.assets.bundle import engine_script
from oddsbook.pages.assets.data import data_file
from oddsbook.pages.assets.language import language_data
from oddsbook.pages.risk.plan import risk_catalog
from oddsbook.pages.risk.rule_set import rules_data
from oddsbook.pages.stats.plan import stats_catalog, stats_data
from oddsbook.paths import slug
from tests.node import SCRIPTS
from tests.twin.box import replies


@cache
def engine():
    return engine_script(
        {file.relative_to(SCRIPTS).as_posix(): file.read_text("utf-8") for file in SCRIPTS.rglob("*.js")}
    )


def asked(questions, risk=None, stats=None, late=()):
    return requested("question", [{"typed": typed} for typed in questions], risk, stats, late)


def requested(kind, every_args, risk=None, stats=None, late=()):
    """Each answer, or refusal, of a site with this content. `late` names the late parts to wait for."""
    rule_sets = risk.rule_sets if risk else {}
    tables = {
        "catalog": {"methods": stats_catalog(stats), "ruleSets": risk_catalog(risk)},
        "language": language_data(NO_RULES),
        "pages": [],
        "phrases": [],
        "stats": stats and stats_data(stats),
        **{f"rules/{slug(name)}": rules_data(each.rules) for name, each in rule_sets.items()},
    }
    with TemporaryDirectory() as site:
        Path(site, "data/rules").mkdir(parents=True)
        Path(site, "data/engine.js").write_text(engine(), "utf-8")
        for name, table in tables.items():
            for path, script in data_file(name, table).items():
                Path(site, path).write_bytes(script)
        return replies(site, kind, every_args, late)


def exact(answer):
    assert "exact" in answer, answer
    return Fraction(answer["exact"])
