"""What a brain is asked, and how it answers."""

import email.utils
import json
import re
import time
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypedDict


class Message(TypedDict):
    role: Literal["user", "assistant"]
    content: str


@dataclass(frozen=True)
class Prompt:
    """The stable parts come first, so that a server can cache them."""

    system: str
    message: str
    history: Sequence[Message] = ()
    #: Pairs of a message and a good answer. Each brain lays them out as its model learns best.
    examples: Sequence[tuple[str, str]] = ()
    #: The answer is JSON that should fit this schema.
    schema: Mapping[str, Any] | None = None
    #: A GBNF grammar, for models too small to keep to the format unaided.
    grammar: str | None = None
    #: How things stand. It is told just before the message, and never enters the history.
    state: str = ""
    #: The character whose line it is. Her prompts begin alike.
    speaker: str = ""
    #: Nobody is waiting for the answer, and it will not be spoken.
    background: bool = False

    @property
    def tokens(self) -> int:
        turns = [each["content"] for each in self.history]
        return sum(map(tokens_in, [self.instructions(), *turns, self.state, self.message]))

    def instructions(self) -> str:
        """The system text with the examples in it, where they cannot pass for real history."""
        shown = "\n\n".join(f"{message}\nYou: {answer}" for message, answer in self.examples)
        heading = "Examples of your manner. They never happened; do not reuse their words."
        return f"{self.system}\n\n{heading}\n\n{shown}" if shown else self.system

    def conversation(self) -> list[Message]:
        """The history and the message in strictly alternating turns, as chat templates demand."""
        turns: list[Message] = [{"role": "user", "content": ""}]
        present = f"{self.state}\n{self.message}" if self.state else self.message
        for each in [*self.history, Message(role="user", content=present)]:
            if each["role"] != turns[-1]["role"]:
                turns.append(each.copy())
            else:
                turns[-1]["content"] += f"\n{each['content']}"
        turns[0]["content"] = turns[0]["content"].lstrip() or "The stream begins."
        return turns


@dataclass(frozen=True)
class Usage:
    tokens: int


class BrainError(Exception):
    """No answer, or no more of it. The message is for the operator."""

    def __init__(self, message: str, *, transient: bool = False, retry_after: float = 0) -> None:
        super().__init__(message)
        self.transient = transient
        self.retry_after = retry_after


class OutOfTokensError(BrainError):
    """The answer was cut off at `max_tokens`, though the brain is well."""

    def __init__(self) -> None:
        super().__init__("The answer ran past max_tokens. Raise it for a model that reasons.")


class Brain(Protocol):
    def running(self, warm: Sequence[Prompt]) -> AbstractAsyncContextManager[object]:
        """Make ready for the length of the block. Later prompts begin as those in `warm` do."""

    def stream(self, prompt: Prompt) -> AsyncGenerator[str | Usage, None]:
        """The answer as it is written; "" means it is still thinking. Raises BrainError."""


_ADVICE = {
    401: "Check the key that api_key_env names.",
    402: "The account is out of credit.",
    403: "Check that the key may use this model. Or its moderation refused the prompt.",
    404: "Check base_url (it often ends in /v1) and model.",
    429: "It is rate limiting us.",
}


def refusal(status: int, headers: Mapping[str, str], body: object) -> BrainError:
    """The error for an HTTP failure."""
    wait = _seconds_until(headers.get("retry-after", ""))
    unpaid = "insufficient_quota" in str(body)  # OpenAI gives this the status of a rate limit
    # What a server says about a bad key can quote the key.
    advice = _ADVICE.get(402 if unpaid else status) or str(body)[:200]
    return BrainError(
        f"The server answered {status}. {advice}",
        transient=(status >= 500 or status in (408, 409)) and not wait,
        retry_after=wait,
    )


def _seconds_until(retry_after: str) -> float:
    if re.fullmatch(r"\d+(\.\d+)?", retry_after):
        return float(retry_after)
    try:
        return max(0.0, email.utils.parsedate_to_datetime(retry_after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0.0


# Servers read a chat template's markers, such as <|im_end|> or [INST], wherever they appear.
_TEMPLATE_MARKER = re.compile(r"<(?=[|｜/A-Za-z])|\[(?=/?[A-Z_]{3,}\])")
_UNSEEN = re.compile(r"[\x85\u2028\u2029\ud800-\udfff]")


def tokens_in(text: str) -> int:
    """An estimate for any tokenizer, with a message's framing. It errs on the high side."""
    size = len(text.encode(errors="replace"))
    return 4 + (size + 2 * (size - len(text))) * 2 // 7


def quote(value: object) -> str:
    """Outside text, or any JSON value, as data that cannot end its own quotation."""
    return defused(_UNSEEN.sub(" ", json.dumps(value, ensure_ascii=False)))


def defused(text: str) -> str:
    """Text that cannot pass for the start or the end of a message."""
    return _TEMPLATE_MARKER.sub(lambda marker: "‹" if marker[0] == "<" else "⟦", text)
