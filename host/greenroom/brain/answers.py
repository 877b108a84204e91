"""The JSON in a model's answer, and the text inside a JSON value, keys included."""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in([*value, *value.values()])
    elif isinstance(value, list):
        for each in value:
            yield from strings_in(each)


def with_strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, dict):
        return {change(key): with_strings(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [with_strings(each, change) for each in value]
    return value


def last_json_object(answer: str) -> dict[str, Any] | None:
    """Models put reasoning before their JSON, and fences around it."""

    def finite(written: str) -> float:
        if not math.isfinite(number := float(written)):
            raise ValueError(written)
        return number

    decoder = json.JSONDecoder(parse_float=finite, parse_constant=finite)
    found, position = None, 0
    while (position := answer.find("{", position)) >= 0:
        try:
            found, position = decoder.raw_decode(answer, position)
        except ValueError:
            position += 1
        except RecursionError:
            break
    return found
