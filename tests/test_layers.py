"""A folder imports only those that come before it, in Python and in the browser's engine."""

import ast
import posixpath
import re

from oddsbook.sources import PACKAGE, browser_folder

# Any other file at the top is shared by all, and so comes first.
LAYERS = [
    {"counting"},
    {"language"},
    {"anydice"},
    {"reading"},
    {"stats", "risk"},
    {"display"},
    {"charts"},
    {"content"},
    {"pages", "answers"},
    {"publish"},
    {"api.py", "worker.js"},
    {"cli"},
    {"__init__.py", "__main__.py"},
]


def layer(name):
    return next((place for place, names in enumerate(LAYERS) if {name, f"{name}.py"} & names), -1)


def goes_up(importer, imported):
    """Both are paths. Two folders of one layer do not import each other."""
    ours, theirs = importer.partition("/")[0], imported.partition("/")[0]
    return ours != theirs and layer(theirs) >= max(layer(ours), 0)


def python_imports():
    """Those inside a function count too."""
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for package, _, inner in ((prefix + each.name).partition(".") for each in node.names):
                    if package == "oddsbook":
                        yield file.relative_to(PACKAGE).as_posix(), inner.replace(".", "/")


def engine_imports():
    """A type that is imported in a comment is never loaded, and does not count."""
    engine = browser_folder() / "engine"
    for file in engine.rglob("*.js"):
        name = file.relative_to(engine).as_posix()
        for path in re.findall(r'^import [^;]*?"(.+?)"', file.read_text("utf-8"), re.MULTILINE):
            yield name, posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def test_python_imports_go_one_way():
    imports = list(python_imports())
    assert ("api.py", "charts/results/Distribution") in imports
    assert [pair for pair in imports if goes_up(*pair)] == []


def test_the_engine_s_imports_go_one_way_and_stay_inside_it():
    imports = list(engine_imports())
    assert ("worker.js", "answers/kinds.js") in imports
    assert [pair for pair in imports if goes_up(*pair) or pair[1].startswith("..")] == []


def test_every_folder_has_a_layer():
    folders = [*PACKAGE.glob("*/__init__.py"), *browser_folder().glob("engine/*/*.js")]
    assert {file.parent.name for file in folders if layer(file.parent.name) < 0} == set()
