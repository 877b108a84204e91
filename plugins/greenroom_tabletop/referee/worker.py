"""The referee's process. Loading its tokenizer would stop the host's sound for half a second."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from greenroom import answer_calls
from greenroom_tabletop.referee import Facts, Referee


def prepare(_: object) -> Callable[[Any], object]:
    referee, facts = Referee(), TypeAdapter(Facts)
    return lambda asked: referee.contradiction(asked["line"], facts.validate_python(asked["facts"]))


if __name__ == "__main__":
    answer_calls(prepare)
