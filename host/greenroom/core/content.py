"""The YAML files that people write: characters, adventures, and settings for a game."""

from pathlib import Path
from typing import Any

import yaml

from greenroom.core.config import M, validated
from greenroom.core.errors import UserError
from greenroom.core.files import bundled, read_text

SUFFIXES = {".yaml", ".yml"}
MOST_VALUES = 100_000  # with every alias written out


def game_files(kind: str, data: Path) -> dict[str, Path]:
    """The files in games/KIND and in the user's own KIND folder, by name. Hers win."""
    paths = [*sorted((bundled("games") / kind).glob("*")), *sorted((data / kind).glob("[!.]*"))]
    return {path.stem.lower(): path for path in paths if path.suffix.lower() in SUFFIXES}


def read_yaml(model: type[M], path: Path) -> M:
    """The file as a `model`, or a UserError with a line for each mistake."""
    return validated(model, yaml_fields(path), path)


def yaml_fields(path: Path) -> dict[str, Any]:
    """Every value is text, so that a line such as `No` or `3:15` stays as it was typed."""
    try:
        fields = yaml.load(read_text(path).replace("\xa0", " "), _Loader)  # as web pages paste
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        advice = "Indent with spaces, and quote any line that starts with [ or {, or holds a colon."
        raise UserError(f"{path}: not valid YAML. {advice}\n{error}") from None
    if not isinstance(fields, dict):
        raise UserError(f"{path}: should hold lines of the form `key: value`.")
    return fields


class _Loader(yaml.BaseLoader):
    _values = 0

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        self._values += 1
        if self._values > MOST_VALUES:
            raise yaml.YAMLError(f"It holds more than {MOST_VALUES:,} values.")
        self.constructed_objects.pop(node, None)  # so that an alias counts in full each time
        return super().construct_object(node, deep)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise yaml.YAMLError(f"Line {key.start_mark.line + 1} gives {name!r} again.")
            seen.add(name)
        mapping = super().construct_mapping(node, deep)
        nulls = {key.value for key, value in node.value if _is_null(value)}
        return {key: value for key, value in mapping.items() if value != "" and key not in nulls}


def _is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in {"null", "~"}
