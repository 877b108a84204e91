"""Which of a model's expressions or hotkeys shows each face, and putting it on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Self

from greenroom import FACE_WORDS, suggest
from greenroom_vts.client import RefusedError, Vts

SUFFIX = ".exp3.json"
FADE = 0.15  # seconds, which is also how long it takes to go on a kill

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


@dataclass(frozen=True)
class Look:
    """An expression's `file` is set on and off. A `hotkey` can only be pressed."""

    name: str
    file: str = ""
    hotkey: str = ""
    guessable: bool = True  #: a hotkey that loads a model, say, is pressed only if it is named


class Wardrobe:
    def __init__(self, vts: Vts, model: str, looks: list[Look], chosen: Mapping[str, str]) -> None:
        self.model = model
        self._vts = vts
        self._looks = looks
        self._chosen = {face.casefold(): name for face, name in chosen.items()}
        found = {face: self._find(face) for face in (*FACE_WORDS, *self._chosen)}
        self.faces = {face: look for face, look in found.items() if look}
        self._worn: set[str] = set()

    @classmethod
    async def of(cls, vts: Vts, chosen: Mapping[str, str]) -> Self:
        state = await vts.ask("ExpressionState", details=False)
        looks = [Look(each["name"], each["file"]) for each in state["expressions"]]
        for key in (await vts.ask("HotkeysInCurrentModel"))["availableHotkeys"]:
            if key["type"] == "ToggleExpression":  # pressing it would turn it off half the time
                looks.append(Look(key["name"], key["file"]))
            else:
                looks.append(
                    Look(key["name"], "", key["hotkeyID"], key["type"] == "TriggerAnimation")
                )
        wardrobe = cls(vts, state["modelName"] if state["modelLoaded"] else "", looks, chosen)
        # A face may be left from a lost connection. Any other expression, such as a hat, stays on.
        active = {each["file"] for each in state["expressions"] if each["active"]}
        wardrobe._worn = active & {look.file for look in wardrobe.faces.values()}
        return wardrobe

    def mistakes(self) -> list[str]:
        names = {look.name for look in self._looks if look.name}
        return [
            f"expressions.{face} under [plugins.vts]: the model {self.model} has no expression or "
            f"hotkey {name!r}. {suggest(name, names) if names else 'Add one in VTube Studio.'}"
            for face, name in self._chosen.items()
            if name and self.model and face not in self.faces
        ]

    async def wear(self, face: str) -> None:
        look = self.faces.get(face, Look(""))
        for file in self._worn - {look.file}:
            await self._try("ExpressionActivation", expressionFile=file, active=False)
            self._worn.discard(file)
        if look.file:
            self._worn.add(look.file)
            await self._try(
                "ExpressionActivation", expressionFile=look.file, active=True, fadeTime=FADE
            )
        elif look.hotkey:
            await self._try("HotkeyTrigger", hotkeyID=look.hotkey)

    async def _try(self, what: str, **data: Any) -> None:
        """A cooldown, a full queue or a change of model costs one face, and nothing more."""
        try:
            await self._vts.ask(what, **data)
        except RefusedError as refusal:
            if refusal.shut_out:
                raise

    def _find(self, face: str) -> Look | None:
        if (name := self._chosen.get(face)) is not None:
            name = name.casefold().removesuffix(SUFFIX)
            named = (look for look in self._looks if name in {look.name.casefold(), look.hotkey})
            return next(named, None) if name else None
        # An expression beats an animation, and "Angry" beats "Angry Sign".
        ranked = [
            ((not look.file, len(words), rank), look)
            for look in self._looks
            if look.guessable and (words := [word.lower() for word in _WORD.findall(look.name)])
            for rank, name in enumerate(FACE_WORDS[face])
            if name in words
        ]
        return min(ranked, key=itemgetter(0))[1] if ranked else None
