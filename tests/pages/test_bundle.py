"""The modules in templates/static/js/, and the one script that is made of them."""

import json
import re

import pytest

from oddsbook.errors import OddsbookError
from oddsbook.pages.assets.bundle import engine_script, page_script
from oddsbook.pages.assets.javascript import tightened, without_comments
from oddsbook.pages.assets.short_names import with_short_names
from tests.node import SCRIPTS, run_node

SOURCES = {file.relative_to(SCRIPTS).as_posix(): file.read_text("utf-8") for file in SCRIPTS.glob("[esu]*/**/*.js")}
ENGINE = {name: source for name, source in SOURCES.items() if name.startswith("engine/")}


def test_each_module_has_its_own_scope_and_runs_once():
    sources = {
        "engine/count.js": "let runs = 0;\nconst own = 1;\nexport const first = own;\nexport function next() {\n"
        "return ++runs;\n}",
        "engine/idle.js": 'export class Idle {}\nthrow new Error("Nothing imports this.");',
        "ui/a.js": 'import * as count from "../engine/count.js";\nconst own = 2;\n'
        "export const a = [own, count.next()];",
        "ui/b.js": 'import {\n  first as own,\n  next,\n} from "../engine/count.js";\nimport { a } from "./a.js";\n'
        "console.log(JSON.stringify([own, a, next()]));",
    }
    assert run_node(page_script(sources), "commonjs") == [1, [2, 1], 2]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('import { b } from "./bb.js";', 'in a.js, there is no module "bb.js" to import. Did you mean "b.js"?'),
        ('import { totl } from "./b.js";', 'in a.js, b.js does not export "totl". Did you mean "total"?'),
        ("export default 1;", 'in a.js, "export default 1;" cannot be bundled.'),
        ("export let changing = 1;", "cannot be bundled"),
        ('import { a } from "./a.js";\nexport const a = 1;', "imports go in a circle, a.js → a.js."),
    ],
)
def test_a_mistake_is_named(source, message):
    with pytest.raises(OddsbookError, match=re.escape(message)):
        page_script({"a.js": source, "b.js": "export const total = 1;"})


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("// It's gone.\n  a(/** b */ c); // d\n\n/* e\n f */ g", "a( c);\ng"),
        ("""a("//", '/*', "\\"//") // b""", """a("//", '/*', "\\"//")"""),
        ("`a // b\n  ${{ c: `/*${d /* e */}` }.c} // f` // g", "`a // b\n  ${{ c: `/*${d }` }.c} // f`"),
        ("a(/[/*'`]\\//g); return /\"/ // b", "a(/[/*'`]\\//g); return /\"/"),
        ("a / 2 // b / c\nd[0] / (e++ / 2) // f", "a / 2\nd[0] / (e++ / 2)"),
    ],
)
def test_only_comments_and_indentation_are_left_out(source, kept):
    assert without_comments(source) == kept


def test_an_owners_plain_scripts_share_a_scope_and_run(project):
    folder = project.root / "templates/static/js"
    folder.mkdir(parents=True)
    (folder / "a.js").write_text("const greeting = 'hello'; // No line break follows.")
    (folder / "b.js").write_text("console.log(JSON.stringify(greeting));\nprocess.exit();")
    project.build()
    assert run_node(project.page("static/oddsbook.js"), "commonjs") == "hello"


def test_the_engine_loads_without_a_page():
    code = f"""
        for (const name of {json.dumps(list(ENGINE))}) await import(`./${{name}}`);
        const {{ percent }} = await import("./engine/display/numbers.js");
        console.log(JSON.stringify(percent({{ n: 1n, d: 6n }})));
    """
    assert run_node(code) == "16.67%"


def test_the_engine_runs_from_its_own_text():
    code = f"""
        const oddsbookData = (name, engine) => {{
          const port = {{ postMessage() {{}} }};
          require("node:vm").runInNewContext(`(${{engine}})(port)`, {{ port }});
          console.log(JSON.stringify([name, typeof port.onmessage]));
        }};
        {engine_script(SOURCES)}
    """
    assert run_node(code, "commonjs") == ["engine", "function"]


def test_each_script_is_small():
    assert len(page_script(SOURCES).encode()) < 200_000
    assert len(engine_script(SOURCES).encode()) < 200_000


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("const a = b + +c - -d;\nreturn 1 .e;\n", "const a=b+ +c- -d;return 1 .e;"),
        ("f(a,\nb\n)\nreturn\n`x  ${ y }`", "f(a,b)\nreturn\n`x  ${y}`"),
        ("a = / b/g in c ? d / /e/ in f : ' g '", "a=/ b/g in c?d/ /e/ in f:' g '"),
    ],
)
def test_only_needless_spaces_are_left_out(source, kept):
    assert tightened(source) == kept


@pytest.mark.parametrize(
    "body",
    [
        "const value = 1, other = { value, key: value, ...{ more: value } }; return [value, other, other.value];",
        "const { value = 2, key: [first, ...others] } = { key: [1, 2] }; return [value, value, first, others, others];",
        "const value = 1; class Thing { value = value\n other() { return value } }; return [new Thing(), value];",
        "const value = 1; const each = { get value() { return value; }, [value]: value }; return [each, value];",
        "const value = 1; switch (value) { case 1: { value, value; return value ? { value } : { value }; } }",
        "const value = 1; return `value ${value} ${{ value }.value} ${`${value}`}` + /value/.source + 'value';",
        "const value = 1; return ((most = value ? 1 : Infinity, { least } = { least: NaN }) => [most, least])();",
        "const value = 1; if (isNaN) { return [isNaN(value), isNaN(value), isNaN(value)]; }",
    ],
)
def test_short_names_change_no_result(body):
    module = f"() => {{ {body} }}"
    short = with_short_names(module)
    assert short != module
    before, after = run_node(f"console.log(JSON.stringify([({module})(), ({short})()]));")
    assert before == after


def test_no_pattern_looks_behind():
    """One is a syntax error before Safari 16.4, and would stop the whole script."""
    files = SCRIPTS.rglob("*.js")
    assert [file.name for file in files if re.search(r"\(\?<[=!]", file.read_text("utf-8"))] == []
