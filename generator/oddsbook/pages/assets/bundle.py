"""Joins ES modules into one classic script, because a page opened from a folder cannot load modules.

Each module becomes a function that is given `use` and returns its exports. A page's script holds only what the page
imports. The engine is a second script, loaded when there is a question, whose text is run in a worker.
"""

import json
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from oddsbook.errors import OddsbookError, quoted, suggestion

IMPORT = re.compile(
    r"""^import\s*(?:\{(?P<names>[^}]*)\}|\*\s*as (?P<all>[\w$]+))\s*from\s*["'](?P<path>[^"']+)["'];?""", re.MULTILINE
)
EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
MODULE_SYNTAX = re.compile(r"^(?:import|export)\b(?!\s*[(:]).*", re.MULTILINE)
# Only a comment that starts a line, since any other could be part of a string. Most of these are types.
BLOCK_COMMENT = re.compile(r"^ */\*.*?\*/\n?", re.MULTILINE | re.DOTALL)
WORKER = "engine/worker.js"
LINKER = "const made = {};\nconst use = (name) => (made[name] ??= factories[name](use));"


def page_script(sources: Mapping[str, str]) -> str:
    """Sources are named by their paths, such as ui/box.js. Those in engine/ run when imported, and the rest at once.

    A file that neither imports nor exports is a plain script. These are copied as they are, share one scope, and
    run before the modules.
    """
    modules = _modules(sources)
    plain = [source for name, source in sorted(sources.items()) if name not in modules]
    started = [name for name in modules if not name.startswith("engine/")]
    lines = [
        '"use strict";',
        *(["(() => {", *plain, "})();"] if plain else []),
        "(() => {",
        _linked(modules, started),
        f"{json.dumps(started)}.forEach(use);",
        "})();\n",
    ]
    return "\n".join(lines)


def engine_script(sources: Mapping[str, str]) -> str:
    """Data whose value is a function. It reaches nothing outside itself, and answers on the port that it is given."""
    body = f'"use strict";\n{_linked(_modules(sources), [WORKER])}\nuse("{WORKER}").serve(port);'
    return f'oddsbookData("engine", function (port) {{\n{body}\n}});\n'


def exports_of(source: str) -> list[str]:
    return EXPORT.findall(source)


def imports_of(importer: str, source: str) -> Iterator[tuple[str, list[str]]]:
    """Each module that a script imports, with the names that it takes from there."""
    for found in IMPORT.finditer(code := BLOCK_COMMENT.sub("", source)):
        through_star = re.findall(rf"(?<![\w$./-]){re.escape(found['all'])}\.([\w$]+)", code) if found["all"] else []
        yield _imported(importer, found), [*(name for name, *_ in _names(found)), *dict.fromkeys(through_star)]


def _modules(sources: Mapping[str, str]) -> dict[str, str]:
    code = {name: BLOCK_COMMENT.sub("", source) for name, source in sorted(sources.items())}
    return {name: text for name, text in code.items() if MODULE_SYNTAX.search(text)}


def _linked(modules: Mapping[str, str], first: Sequence[str]) -> str:
    """The first modules, and all that they import."""
    exports = {name: exports_of(text) for name, text in modules.items()}
    factories: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    waiting = list(first)
    while waiting:
        if (name := waiting.pop()) not in factories:
            factories[name] = _factory(name, modules[name], exports)
            imports[name] = [_imported(name, found) for found in IMPORT.finditer(modules[name])]
            waiting += imports[name]
    _refuse_circles(imports)
    listed = "".join(f"{json.dumps(name)}: {factory},\n" for name, factory in sorted(factories.items()))
    return f"const factories = {{\n{listed}}};\n{LINKER}"


def _factory(name: str, code: str, exports: Mapping[str, list[str]]) -> str:
    body = EXPORT.sub("", IMPORT.sub(lambda found: _binding(name, found, exports), code))
    if unread := MODULE_SYNTAX.search(body):
        raise _error(
            name,
            f'{quoted(unread[0])} cannot be bundled. Write `import {{ name }} from "./file.js"`, '
            "and put `export` before a function, a class or a single const.",
        )
    # Brackets tell a browser that the function will be run, so that it reads it once and not twice.
    return f"(function (use) {{\n{body}\nreturn {{ {', '.join(exports[name])} }};\n}})"


def _binding(importer: str, statement: re.Match[str], exports: Mapping[str, list[str]]) -> str:
    """An import, as a constant."""
    module = _imported(importer, statement)
    if module not in exports:
        raise _error(importer, f"there is no module {quoted(module)} to import. {suggestion(module, exports)}")
    names = _names(statement)
    for name, *_ in names:
        if name not in exports[module]:
            raise _error(importer, f"{module} does not export {quoted(name)}. {suggestion(name, exports[module])}")
    target = statement["all"] or f"{{ {', '.join(': '.join(pair) for pair in names)} }}"
    return f"const {target} = use({json.dumps(module)});"


def _names(statement: re.Match[str]) -> list[list[str]]:
    """Each name in an import's braces, followed by its alias if it has one."""
    return [re.split(r"\s+as\s+", each.strip()) for each in (statement["names"] or "").split(",") if each.strip()]


def _imported(importer: str, statement: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), statement["path"]))


def _refuse_circles(imports: Mapping[str, list[str]]) -> None:
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        raise _error(
            circle[0], f"imports go in a circle, {' → '.join(circle)}. Move what they share to a module of its own."
        ) from None


def _error(name: str, problem: str) -> OddsbookError:
    return OddsbookError(f"in {name}, {problem}")
