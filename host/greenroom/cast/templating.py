"""The three templates of a prompt. The user's own, in the data folder, replace ours."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from greenroom.brain.base import defused, quote
from greenroom.core.errors import UserError, describe
from greenroom.core.files import read_text

NAMES = ("identity", "personality", "state")
_BUNDLED = Path(__file__).with_name("templates")


def own_templates(data: Path) -> list[Path]:
    return [data / "templates" / f"{name}.j2" for name in NAMES]


class Templates:
    def __init__(self, data: Path | None = None) -> None:
        self._sandbox = ImmutableSandboxedEnvironment(
            undefined=jinja2.StrictUndefined, trim_blocks=True
        )
        self._sandbox.filters["quote"] = quote
        self._paths = {name: _BUNDLED / f"{name}.j2" for name in NAMES}
        self._paths |= {p.stem: p for p in (own_templates(data) if data else ()) if p.exists()}
        self._templates = {name: self._compiled(path) for name, path in self._paths.items()}

    def render(self, name: str, values: Mapping[str, Any]) -> str:
        """Without its blank lines, so that a template need not mind what is missing."""
        try:
            text = self._templates[name].render(values)
        except Exception as error:
            raise UserError(f"{self._paths[name]}: {describe(error)}. Correct it.") from None
        return defused("\n".join(filter(str.strip, text.split("\n"))))

    def _compiled(self, path: Path) -> jinja2.Template:
        try:
            return self._sandbox.from_string(read_text(path))
        except jinja2.TemplateSyntaxError as error:
            raise UserError(f"{path}: line {error.lineno}: {error.message}") from None
        except (RecursionError, SyntaxError, ValueError) as error:  # Python's own limits
            raise UserError(f"{path}: {describe(error)}. Simplify it.") from None
