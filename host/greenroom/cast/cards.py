"""Character Cards V1, V2 and V3, as the fields of one of our characters.

Cards come from many editors, which keep to the specification loosely. Whatever is null or of the
wrong kind is taken as absent.
"""

import math
import random
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from greenroom.cast.layers import FACES
from greenroom.core.text import encodable

USER = "the viewer"
LONGEST_EXAMPLE = 400
MOST_EXAMPLES = 20
LONGEST_NAME = 100

#: What tells a card written as YAML from a character file of ours.
_CARD_KEYS = {"spec", "data", "first_mes", "mes_example", "character_book", "char_name", "context"}
_MACRO = re.compile(r"(?is)\{\{([^{}]*)\}\}|<(bot|char|user)>")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a terminal would obey these
_DECORATOR = re.compile(r"(?m)^@@+(\w*).*\n?")
#: By SillyTavern's `selectiveLogic`.
_LOGIC = {"1": "not_all", "2": "none", "3": "all"}

Expand = Callable[[object], str]


def is_card(fields: Mapping[str, Any]) -> bool:
    return not _CARD_KEYS.isdisjoint(fields)


def card_fields(card: Mapping[str, Any], new_name: str | None = None) -> dict[str, Any]:
    data = {**card, **{k: v for k, v in _table(card.get("data")).items() if v is not None}}

    def first(*keys: str) -> str:
        return next(filter(None, (_text(data.get(key)) for key in keys)), "")

    name, nickname = first("name", "char_name"), first("nickname")[:LONGEST_NAME]
    renamed = new_name if new_name != name else None
    called = _MACRO.sub("", renamed or nickname or name)[:LONGEST_NAME]

    def expand(value: object) -> str:
        return _expanded(_text(value), called)

    book, extensions = _table(data.get("character_book")), _table(data.get("extensions"))
    examples = _examples(first("mes_example", "example_dialogue"), [name, nickname], expand)
    fields = {
        "name": name,
        "aliases": [nickname] if nickname and nickname != name else [],
        "description": expand(first("description", "char_persona", "context")),
        "personality": expand(first("personality")),
        "scenario": expand(first("scenario", "world_scenario")),
        "instructions": expand(first("system_prompt")),
        "reminder": expand(first("post_history_instructions")),
        "examples": list(examples)[:MOST_EXAMPLES],
        "lore": [_entry(entry, expand) for entry in _entries(book.get("entries"))],
        "lore_rules": _lore_rules(book),
        "notes": first("creator_notes", "creatorcomment"),
        "extensions": extensions,
    }
    given = {key: value for key, value in fields.items() if value}
    return {"personality": ""} | given | _table(extensions.get("greenroom"))


def _lore_rules(book: Mapping[str, Any]) -> dict[str, object]:
    sizes = {key: _number(book.get(key)) for key in ("scan_depth", "token_budget")}
    # Editors write 0 for "not set".
    rules: dict[str, object] = {key: int(n) for key, n in sizes.items() if n and n > 0}
    return rules | {"recursive": _flag(book.get("recursive_scanning"))}


def _entries(entries: object) -> list[Mapping[str, Any]]:
    listed = list(entries.values()) if isinstance(entries, dict) else entries
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _entry(entry: Mapping[str, Any], expand: Expand) -> dict[str, object]:
    extensions, content = _table(entry.get("extensions")), _text(entry.get("content"))
    exact = _flag(entry.get("case_sensitive") or extensions.get("case_sensitive"))
    # SillyTavern sets use_regex on every entry, and means only that a key may be a /pattern/.
    from_tavern = "display_index" in extensions or "selectiveLogic" in extensions
    patterns = _flag(entry.get("use_regex")) and not from_tavern

    def keys(name: str) -> list[str]:
        given = entry.get(name)
        if isinstance(given, str):
            given = [given] if patterns else given.split(",")
        listed = filter(None, map(expand, given if isinstance(given, list) else []))
        flags = "" if exact else "i"
        return [f"/{k}/{flags}" if patterns and not k.startswith("/") else k for k in listed]

    selective = _flag(entry.get("selective")) and not patterns
    decorators = _DECORATOR.findall(content)
    always = "activate" in decorators
    enabled = entry.get("enabled") is None or _flag(entry["enabled"])
    return {
        "content": expand(_DECORATOR.sub("", content)),
        "keys": keys("keys"),
        "secondary_keys": keys("secondary_keys") if selective else [],
        "secondary_logic": _LOGIC.get(_text(extensions.get("selectiveLogic")), "any"),
        "constant": always or (_flag(entry.get("constant")) and not patterns),
        "enabled": enabled and (always or "dont_activate" not in decorators),
        "case_sensitive": exact,
        "insertion_order": _number(entry.get("insertion_order")) or 0,
        "priority": _number(entry.get("priority")),
    }


def _examples(dialogue: str, names: list[str], expand: Expand) -> Iterator[dict[str, str]]:
    """Each of her lines that answers one of the user's."""
    hers = "|".join([r"\{\{char\}\}", "<bot>", "<char>", *map(re.escape, filter(None, names))])
    speaker = rf"(?im)^[ \t]*(?:(\{{\{{user\}}\}}|<user>|you):|({hers}):|<start>)"
    parts, asked = re.split(speaker, dialogue)[1:], ""
    for user, character, words in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        words = " ".join(expand(words).split())
        if character and asked and 0 < len(words) <= LONGEST_EXAMPLE:
            tagged = words.startswith(tuple(f"[{face}]" for face in FACES))
            yield {"viewer": asked, "says": words if tagged else f"[neutral] {words}"}
        asked = words[:LONGEST_EXAMPLE] if user else ""


def _expanded(text: str, name: str) -> str:
    """Chance is settled once, by the text itself, so that a server can cache the prompt."""
    chance = random.Random(text[:1000])

    def value(macro: re.Match[str]) -> str:
        body = macro[2] or macro[1]
        kind, _, argument = body.partition(":")
        kind, argument = kind.strip().lower(), argument.removeprefix(":")
        if kind in {"char", "bot"}:
            return name
        if kind == "user":
            return USER
        if kind in {"original", "comment", "hidden_key"} or kind.startswith("//"):
            return ""
        if kind in {"random", "pick"}:
            return chance.choice(re.split(r"(?<!\\),|::", argument)).replace("\\,", ",").strip()
        if kind == "roll" and (sides := re.fullmatch(r"(?i)\s*d?([1-9][0-9]{0,8})\s*", argument)):
            return str(chance.randint(1, int(sides[1])))
        return argument[::-1] if kind == "reverse" else macro[0]

    return _MACRO.sub(value, _MACRO.sub(value, text)).strip()  # twice, for one inside another


def _text(value: object) -> str:
    if isinstance(value, list):
        value = "\n".join(each for each in value if isinstance(each, str))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = encodable(str(value))
    return _CONTROL.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).strip()


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _flag(value: object) -> bool:
    return str(value).lower() in {"true", "yes", "1"}


def _number(value: object) -> float | None:
    try:
        number = float(str(value))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
