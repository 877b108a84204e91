"""Games' JSON Schemas, which are untrusted and often a little off."""

import functools
import json
import urllib.parse
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

import jsonschema_rs

Schema = dict[str, Any]

LARGEST_SCHEMA = 1_000_000  # characters of JSON

_LISTS = {"required", "enum", "allOf", "anyOf", "oneOf", "prefixItems"}
_NAMED_SCHEMAS = {"properties", "patternProperties", "$defs", "definitions"}
_OLD_FLAGS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum", "required": ""}
_VALUES = {"enum", "const", "default", "examples"}


class SchemaError(ValueError):
    """A schema that no data can be checked against."""


class Parameters:
    """What an action takes. `schema` is None if it takes nothing."""

    def __init__(self, raw: object) -> None:
        self.schema: Schema | None = None
        if not isinstance(raw, dict) or not raw:
            return
        self.schema = rewritten(raw, _mended)
        if _expanded_size(self.schema, self.schema, {}) > LARGEST_SCHEMA:
            raise SchemaError("its references multiply beyond reason")
        try:
            self._validator = jsonschema_rs.validator_for(
                self.schema,
                retriever=_never_fetch,
                pattern_options=jsonschema_rs.FancyRegexOptions(backtrack_limit=10_000),
            )
        except Exception as error:  # the library has no one base class for these
            raise SchemaError(str(error).partition("\n")[0]) from None

    def fault(self, data: object) -> str | None:
        """What is wrong with the data, or None."""
        if self.schema is None:
            return None
        try:
            self._validator.validate(data)
        except jsonschema_rs.ValidationError as error:
            where = "/".join(map(str, error.instance_path))
            return f"{where}: {error.message}"[:300].removeprefix(": ")
        except ValueError as error:  # not JSON at all, such as NaN or a lone surrogate
            return str(error)
        return None


def parameters(schema: Mapping[str, Any] | None) -> Parameters:
    text = json.dumps(schema)
    if len(text) > LARGEST_SCHEMA:
        raise SchemaError(f"it is longer than {LARGEST_SCHEMA:,} characters")
    return _parameters(text)


@functools.lru_cache(maxsize=1024)  # a game may offer a thousand actions at every move
def _parameters(text: str) -> Parameters:
    return Parameters(json.loads(text))


def nested_at(pointer: str, schema: Schema) -> Schema:
    """A copy whose local references still hold when it stands at `pointer` in a larger schema."""

    def move(node: Schema) -> Schema:
        if isinstance(reference := node.get("$ref"), str) and reference.startswith("#"):
            node["$ref"] = pointer + reference[1:]
        return {key: value for key, value in node.items() if key != "$id"}

    return rewritten(schema, move)


def rewritten(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """A copy with `change` applied to it and to every schema inside it."""

    def inner(value: Any) -> Any:
        if isinstance(value, list):
            return [inner(each) for each in value]
        return rewritten(value, change) if isinstance(value, dict) else value

    copy = dict(schema)
    for key, value in schema.items():
        if key in _NAMED_SCHEMAS and isinstance(value, dict):
            copy[key] = {name: inner(each) for name, each in value.items()}
        elif key not in _VALUES:
            copy[key] = inner(value)
    return change(copy)


def resolve(reference: str, root: Schema) -> Any:
    """What a local reference points at. Raises LookupError, TypeError or ValueError."""
    node: Any = root
    for step in urllib.parse.unquote(reference).split("/")[1:]:
        key = step.replace("~1", "/").replace("~0", "~")
        node = node[int(key)] if isinstance(node, list) else node[key]
    return node


def _mended(node: Schema) -> Schema:
    """Puts old drafts' habits, and Lua's one empty table for both {} and [], in today's terms."""
    for key, value in list(node.items()):
        if key in _LISTS and value == {}:
            node[key] = []
        elif key in _NAMED_SCHEMAS and value == []:
            node[key] = {}
        elif key == "items" and isinstance(value, list):
            node["prefixItems"] = node.pop(key) or [{}]
        elif key in _OLD_FLAGS and isinstance(value, bool):
            del node[key]
            if value and _OLD_FLAGS[key] in node:
                node[key] = node[_OLD_FLAGS[key]]
    return {key: value for key, value in node.items() if key != "$schema"}


def _expanded_size(node: Any, root: Schema, sizes: dict[str, int]) -> int:
    """How many values the schema would hold with its references written out."""
    if isinstance(node, list):
        return sum(_expanded_size(each, root, sizes) for each in node)
    if not isinstance(node, dict):
        return 1
    size = 1 + _expanded_size(list(node.values()), root, sizes)
    if isinstance(reference := node.get("$ref"), str):
        if reference not in sizes:
            sizes[reference] = 1  # for a schema that refers to itself
            try:
                sizes[reference] = _expanded_size(resolve(reference, root), root, sizes)
            except (LookupError, TypeError, ValueError):
                raise SchemaError(f"its reference {reference} leads nowhere") from None
        size += sizes[reference]
    return size


def _never_fetch(uri: str) -> NoReturn:
    raise SchemaError(f"it refers to {uri}, and schemas are never fetched")
