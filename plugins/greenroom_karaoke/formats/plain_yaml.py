"""YAML as OpenUtau reads it: every value is text, so that the lyric `no` stays a word."""

from typing import Any

import yaml

MAX_NESTING = 20
MAX_REPEATED = 500_000  # values that aliases stand for

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def load_yaml(text: str) -> object:
    """Raises `yaml.YAMLError`.

    It is built from the parser's events. The library's loader overflows its stack on deep nesting,
    and takes several times as long over a dictionary of 100,000 words.
    """
    anchors: dict[str, tuple[Any, int]] = {}  # each with the number of values in it
    unfinished: list[tuple[str | None, list[Any], int]] = [(None, [], 0)]
    value: Any
    written = repeated = 0
    for event in yaml.parse(text, _Parser):
        before, written = written + repeated, written + 1
        if isinstance(event, yaml.ScalarEvent):
            anchor, value = event.anchor, event.value
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(unfinished) > MAX_NESTING:
                raise yaml.YAMLError(f"it is nested more than {MAX_NESTING} deep")
            unfinished.append((event.anchor, [], before))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, value, before = unfinished.pop()
            if isinstance(event, yaml.MappingEndEvent):
                pairs = zip(value[::2], value[1::2], strict=True)
                value = {key: each for key, each in pairs if isinstance(key, str)}
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise yaml.YAMLError(f"*{event.anchor} refers to nothing")
            anchor, (value, size) = None, anchors[event.anchor]
            if (repeated := repeated + size) > MAX_REPEATED:
                raise yaml.YAMLError(f"its aliases repeat more than {MAX_REPEATED:,} values")
        else:
            continue
        if anchor:
            anchors[anchor] = value, written + repeated - before
        unfinished[-1][1].append(value)
    return next(iter(unfinished[0][1]), None)
