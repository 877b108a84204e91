"""Reads a streamed chat completion, in the dialects of the servers that people run."""

import json
from collections.abc import AsyncGenerator, AsyncIterable, Iterator

from greenroom.brain.base import BrainError, OutOfTokensError, Usage, refusal

LARGEST_EVENT = 1 << 20
_DONE = b"[DONE]"
_NO_STREAM = "Check base_url (it often ends in /v1)."


async def read_completion(lines: AsyncIterable[bytes]) -> AsyncGenerator[str | Usage, None]:
    """The text, with "" for each piece of reasoning. Raises BrainError unless it ends well."""
    finish_reason = None
    async for data in _events(lines):
        match chunk := _parsed(data):
            case {"error": failure} if failure:
                raise _failed(failure)
            case {"choices": [{**choice}, *_]}:
                finish_reason = choice.get("finish_reason") or finish_reason
                for text in _texts(choice.get("delta")):
                    yield text
        match chunk:
            case {"usage": {"total_tokens": int(tokens)}} if tokens > 0:
                yield Usage(tokens)
    if finish_reason in ("length", "model_length"):
        raise OutOfTokensError
    if finish_reason in (None, "abort", "content_filter", "error"):
        raise BrainError("The server broke off its answer.")


async def _events(lines: AsyncIterable[bytes]) -> AsyncGenerator[bytes, None]:
    """The data of each server-sent event."""
    data, stray = bytearray(), bytearray()
    async for line in lines:
        field, _, value = line.removeprefix(b"\xef\xbb\xbf").partition(b":")
        if field == b"data":
            if value.strip() == _DONE:
                return
            data += value
        elif field == b"error":  # llama-server's own field, until late 2025
            raise _failed(_parsed(value))
        elif line.isspace() and data.strip():
            yield bytes(data)
            data.clear()
        elif field not in (b"", b"event", b"id", b"retry"):
            stray += line.lstrip()
        if len(data) + len(stray) > LARGEST_EVENT:
            raise BrainError(f"The server's answer is no event stream. {_NO_STREAM}")
    if data.strip():
        yield bytes(data)
    elif stray:  # LM Studio answers a wrong address with 200 and plain JSON
        said = " ".join(stray.decode(errors="replace").split())[:200]
        raise BrainError(f"The server's answer is no event stream. {_NO_STREAM} It said: {said}")


def _parsed(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BrainError(f"The server broke off its answer: {str(error)[:200]}") from error


def _failed(failure: object) -> BrainError:
    """Once a stream has begun, its error carries the status that it would have had."""
    match failure:
        case {"code": int(status)} if 400 <= status < 600:
            return refusal(status, {}, failure)
    return BrainError(f"The server broke off its answer: {str(failure)[:200]}")


def _texts(delta: object) -> Iterator[str]:
    match delta:
        case {"content": str(text)} if text:
            yield text
        case {"content": list(parts)}:  # Mistral's reasoning models
            for part in parts:
                match part:
                    case {"type": "text", "text": str(text)}:
                        yield text
                    case _:
                        yield ""
        case {**fields} if fields.get("reasoning_content") or fields.get("reasoning"):
            yield ""
