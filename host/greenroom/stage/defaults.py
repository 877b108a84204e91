"""Invents data for a schema, for when no model can. The caller validates what it proposes.

Valid is not legal: a game may still refuse card 0. So the first proposal is the plainest one,
and later ones differ, keeping to the small numbers that games use.
"""

import math
import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from rstr.xeger import Xeger

from greenroom.stage.schemas import Schema, resolve

T = TypeVar("T")

PROPOSALS = 40
MOST_WORK = 20_000  # values and characters in one proposal
CLASH = 10  # the work of drawing an item again, which may never come out new
_WORDS = ("friend", "hello", "pickle", "moon", "teapot", "biscuit")
_TYPE_HINTS = {"properties": "object", "items": "array", "minimum": "number", "maximum": "number"}


def proposals(schema: Schema) -> Iterator[Any]:
    work = 0
    for attempt in range(PROPOSALS):
        if work > 3 * MOST_WORK:  # the show waits on this
            return
        inventor = _Inventor(schema, attempt)
        try:
            yield inventor.value(schema)
        except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError, re.error):
            continue  # this way through the schema leads nowhere; another may not
        finally:
            work += inventor.work


class _Inventor:
    def __init__(self, root: Schema, attempt: int) -> None:
        self._root = root
        self._attempt = attempt
        self._random = random.Random(attempt)
        self.work = 0

    def value(self, schema: Any) -> Any:
        self._spend(1)
        schema = self._flattened(schema)
        if "const" in schema:
            return schema["const"]
        if "enum" in schema:
            return self._pick(schema["enum"])
        hinted = next((kind for key, kind in _TYPE_HINTS.items() if key in schema), "string")
        kind = schema.get("type", hinted)
        match self._pick(kind) if isinstance(kind, list) else kind:
            case "object":
                return self._object(schema)
            case "array":
                return self._array(schema)
            case "string":
                return self._string(schema)
            case "integer" | "number":
                return self._number(schema)
            case "boolean":
                return self._pick([False, True])
        return None

    def _pick(self, options: Sequence[T]) -> T:
        return self._random.choice(options) if self._attempt else options[0]

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise OverflowError

    def _flattened(self, schema: Any) -> Schema:
        """One plain schema in place of references and combinations."""
        if not isinstance(schema, dict):
            return {}
        parts = list(schema.get("allOf", ()))
        parts += [self._pick(schema[key]) for key in ("anyOf", "oneOf") if key in schema]
        if "$ref" in schema:
            parts.append(resolve(schema["$ref"], self._root))
        flat = dict(schema)
        for part in map(self._flattened, parts):
            self._spend(1)
            properties = flat.get("properties", {}) | part.get("properties", {})
            required = [*flat.get("required", ()), *part.get("required", ())]
            flat |= part | ({"properties": properties, "required": required} if properties else {})
        return flat

    def _object(self, schema: Schema) -> dict[str, Any]:
        properties, names = schema.get("properties", {}), list(schema.get("required", ()))
        if self._attempt % 2:  # games leave needed fields optional
            names += properties
        return {name: self.value(properties.get(name)) for name in dict.fromkeys(names)}

    def _array(self, schema: Schema) -> list[Any]:
        fewest = schema.get("minItems", 0)
        length = min(max(fewest, self._pick([1, 1, 2, 0])), schema.get("maxItems", math.inf))
        items = [self.value(each) for each in schema.get("prefixItems", ())]
        while len(items) < length:
            item = self.value(schema.get("items"))
            if schema.get("uniqueItems") and item in items:
                self._attempt += 1  # start to vary, and widen the range of numbers
                self._spend(CLASH)
            else:
                items.append(item)
        return items

    def _string(self, schema: Schema) -> str:
        shortest, longest = schema.get("minLength", 0), schema.get("maxLength", MOST_WORK)
        self._spend(shortest)
        word = self._pick(_WORDS)
        text = (word * (1 + shortest // len(word)))[:longest]
        if (pattern := schema.get("pattern")) and self._attempt >= 2:
            text = Xeger(_Thrifty(self._attempt, self._spend)).xeger(pattern)[:longest]
        return str(text)

    def _number(self, schema: Schema) -> float:
        """A whole number where one fits, since games write "number" for indices."""
        step = schema.get("multipleOf", 1)
        low = max(schema.get("minimum", -math.inf), schema.get("exclusiveMinimum", -math.inf))
        high = min(schema.get("maximum", math.inf), schema.get("exclusiveMaximum", math.inf))
        first = math.ceil(min(max(0, low), high - 3 * step if high <= 0 else high) / step)
        numbers = ((first + offset) * step for offset in range(2 + min(self._attempt, 200)))
        excluded = schema.get("exclusiveMinimum"), schema.get("exclusiveMaximum")
        fitting = [n for n in numbers if low <= n <= high and n not in excluded]
        return self._pick(fitting or [(low + high) / 2])  # type: ignore[no-any-return]


class _Thrifty(random.Random):
    """Xeger draws the count of each repeat with `randint`, so this is where to stop a runaway."""

    def __init__(self, seed: int, spend: Callable[[int], None]) -> None:
        super().__init__(seed)
        self._spend = spend

    def randint(self, a: int, b: int) -> int:
        count = super().randint(a, min(b, a + 8))
        self._spend(count + 1)
        return count
