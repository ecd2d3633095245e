"""Jinja2, set up to escape everything and to name a broken template."""

import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.bccache import Bucket, BytecodeCache

from oddsbook.errors import OddsbookError
from oddsbook.pages.assets.overrides import choose_templates
from oddsbook.sources import read_text


class _Loader(BaseLoader):
    def __init__(self, folders: Sequence[Path]) -> None:
        self.files = choose_templates(folders).files

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        if not (file := self.files.get(template)):
            raise TemplateNotFound(template, f"there is no template called {template}")
        try:
            return read_text(file), str(file), lambda: True
        except OddsbookError as error:
            raise TemplateSyntaxError(str(error).rstrip("."), 1, template, str(file)) from error


class _Compiled(BytecodeCache):
    """Spares each rebuild of a preview the compiling. Jinja checks what is kept against the template's source."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._kept:
            bucket.bytecode_from_string(self._kept[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


class Templates(Environment):
    """The templates of one build. An earlier folder overrides a later one, file by file."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__(
            loader=_Loader(folders),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            optimized=False,  # Folding constants takes longer than it saves.
            bytecode_cache=_COMPILED,
        )

    def render(self, name: str, context: Mapping[str, object]) -> str:
        try:
            return self.get_template(name).render(context)
        except Exception as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
            if not frames:
                raise
            cause = error.message if isinstance(error, TemplateSyntaxError) else error
            raise TemplateError(
                f"{frames[-1].filename}, line {frames[-1].lineno}: {str(cause).rstrip('.')}. "
                "Correct the template, or delete it to use the bundled one."
            ) from error


class TemplateError(OddsbookError):
    """Its message names its own place, which is not in the content."""
