"""The browser's modules, and the one script that is made of them."""

import json
import re

import pytest

from oddsbook.errors import OddsbookError
from oddsbook.pages.assets.bundle import page_script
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


def test_comments_are_not_read_as_code_and_text_is_left_whole():
    source = '/*\nimport x from "y";\n*/\nexport const a = `/* ${1 ? `b,  c` : ""} */\n  // d`;'
    script = page_script({"a.js": f"{source}\nconsole.log(JSON.stringify(a));"})
    assert run_node(script, "commonjs") == "/* b,  c */\n  // d"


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
