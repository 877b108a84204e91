"""Who is on the show."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator

from greenroom.cast import card_files
from greenroom.cast.avatar import find_avatar
from greenroom.cast.cards import card_fields, is_card
from greenroom.cast.layers import Example, Heart, Idle, Lines, SpeechPatterns, Traits
from greenroom.cast.lore import MOST_ENTRIES, LoreEntry, LoreRules
from greenroom.core.config import validated
from greenroom.core.content import SUFFIXES, yaml_fields
from greenroom.core.errors import UserError
from greenroom.core.settings import AvatarName, CastSettings, NameOrFile, Settings

DEEPEST_EXTENSION = 50
_BUNDLED = Path(__file__).with_name("bundled")


class Character(Settings):
    version: Literal["1", 1] = 1
    # Identity
    name: str = Field(min_length=1, max_length=40)
    aliases: Lines = ()
    description: str = ""
    scenario: str = ""
    voice: NameOrFile
    avatar: AvatarName
    colour: str = Field(pattern=r"^#([0-9a-fA-F]{3}){1,2}$")
    # Personality
    personality: str
    traits: Traits = Traits()
    goal: str = ""
    ambitions: Lines = ()
    instructions: str = ""
    reminder: str = ""
    # Speech
    speech: SpeechPatterns = SpeechPatterns()
    examples: tuple[Example, ...]
    quips: Lines = ()
    topics: Lines = Field(min_length=1)
    holding_lines: Lines = Field(min_length=1)
    deflections: Lines = Field(min_length=1)
    idle: Idle = Idle()
    # Knowledge
    knowledge: Lines = ()
    lore: tuple[LoreEntry, ...] = Field((), max_length=MOST_ENTRIES)
    lore_rules: LoreRules = LoreRules()
    # Relationships
    relationships: dict[str, str] = Field(default_factory=dict)
    heart: Heart = Heart()
    # For people and other programs, and never for a prompt
    notes: str = ""
    extensions: dict[str, Any] = Field(default_factory=dict)

    @field_validator("extensions")
    @classmethod
    def _shallow(cls, extensions: dict[str, Any]) -> dict[str, Any]:
        level: list[Any] = [extensions]
        for _ in range(DEEPEST_EXTENSION):
            held = (each.values() if isinstance(each, dict) else each for each in level)
            level = [each for values in held for each in values if isinstance(each, dict | list)]
        if level:
            raise ValueError(f"is nested more than {DEEPEST_EXTENSION} deep. Flatten it")
        return extensions

    def view_of(self, name: str) -> str:
        views = self.relationships.items()
        return next((view for who, view in views if who.casefold() == name.casefold()), "")


def load_cast(entries: Sequence[CastSettings], config: Path) -> list[Character]:
    """Each [[cast]] entry laid over its file, or over the bundled character of that name."""
    defaults = [_read(_BUNDLED / f"{name}.yaml", {}) for name in ("wren", "earl")]
    if not entries:
        return defaults
    cast = []
    for index, entry in enumerate(entries):
        # A newcomer borrows a bundled voice and look, but not the personality that goes with them.
        look = defaults[index % 2].model_dump(include={"voice", "avatar", "colour"})
        newcomer = _fields(_BUNDLED / "newcomer.yaml") | look
        namesake = next((c for c in defaults if c.name.lower() == str(entry.name).lower()), None)
        base = _read(Path(entry.file), newcomer, entry.name) if entry.file else namesake
        fields = dict(base) if base else newcomer
        fields |= entry.model_dump(exclude={"file"}, exclude_none=True)
        # The paths in it are already resolved, so only the config's name is wanted.
        cast.append(validated(Character, fields, Path(config.name), ("cast", index)))
        find_avatar(cast[-1].avatar, cast[-1].name)
    if len({character.name.lower() for character in cast}) < len(cast):
        raise UserError(f"{config}: two of the [[cast]] have the same name. Rename one.")
    return cast


def _read(path: Path, base: dict[str, Any], name: str | None = None) -> Character:
    return validated(Character, base | _fields(path, name) | ({"name": name} if name else {}), path)


def _fields(path: Path, name: str | None = None) -> dict[str, Any]:
    if path.suffix.lower() in card_files.SUFFIXES:
        return card_fields(card_files.read_card(path), name)
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"{path}: a character is a YAML, JSON, PNG or CHARX file. Check the name.")
    fields = yaml_fields(path)
    return card_fields(fields, name) if is_card(fields) else fields
