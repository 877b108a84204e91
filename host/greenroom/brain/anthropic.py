"""Anthropic's Messages API."""

import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from typing import Any, cast

import anthropic
import httpx2

from greenroom.brain.base import BrainError, OutOfTokensError, Prompt, Usage, refusal
from greenroom.core.settings import BrainSettings

ANTHROPIC_URL = "https://api.anthropic.com"
#: An error in mid-stream comes under status 200, with only its type to tell what it is.
_STATUSES = {"rate_limit_error": 429, "api_error": 500, "overloaded_error": 529}
_TOOL = {"name": "answer", "description": "Always give your answer by calling this."}

Events = anthropic.AsyncStream[anthropic.types.RawMessageStreamEvent]


class AnthropicBrain:
    def __init__(self, settings: BrainSettings) -> None:
        self._settings = settings
        self._tool_choice = {"type": "tool", "name": _TOOL["name"]}
        self._client = anthropic.AsyncAnthropic(
            # The library adds /v1 itself, and given no address takes one from the environment.
            base_url=(settings.base_url or ANTHROPIC_URL).rstrip("/").removesuffix("/v1"),
            api_key=settings.api_key or "none",
            max_retries=0,
            timeout=None,
        )

    @contextlib.asynccontextmanager
    async def running(self, warm: Sequence[Prompt]) -> AsyncIterator[None]:
        async with self._client:
            yield

    async def stream(self, prompt: Prompt) -> AsyncGenerator[str | Usage, None]:
        stop_reason, tokens_in = None, 0
        try:
            async with await self._accepted(prompt) as events:
                async for event in events:
                    if event.type == "message_start":
                        usage = event.message.usage
                        cached = usage.cache_creation_input_tokens, usage.cache_read_input_tokens
                        tokens_in = usage.input_tokens + sum(filter(None, cached))
                    elif event.type == "content_block_delta":
                        delta = event.delta
                        if delta.type == "input_json_delta":
                            yield delta.partial_json
                        else:
                            yield delta.text if delta.type == "text_delta" else ""
                    elif event.type == "message_delta":
                        stop_reason = event.delta.stop_reason
                        yield Usage(tokens_in + event.usage.output_tokens)
        except anthropic.APIStatusError as error:
            status = _STATUSES.get(str(error.type), 400) if error.status_code == 200 else None
            raise refusal(
                status or error.status_code, error.response.headers, error.body
            ) from error
        except (anthropic.APIConnectionError, httpx2.TransportError) as error:
            raise BrainError("The connection to Anthropic failed.", transient=True) from error
        if stop_reason in {"max_tokens", "model_context_window_exceeded"}:
            raise OutOfTokensError
        if stop_reason in {None, "refusal", "schema_enforcement_failed"}:
            raise BrainError("The server broke off its answer.")

    async def _accepted(self, prompt: Prompt) -> Events:
        """Models that think before they answer refuse a forced tool, and are then offered it."""
        try:
            return await self._request(prompt)
        except anthropic.BadRequestError as error:
            if "tool_choice" not in str(error.body):
                raise
        self._tool_choice = {"type": "auto"}
        return await self._request(prompt)

    async def _request(self, prompt: Prompt) -> Events:
        settings = self._settings
        body: dict[str, Any] = {}
        if settings.temperature is not None:
            body["temperature"] = settings.temperature
        if prompt.schema:
            # A tool takes any schema; structured outputs refuse bounds that games use.
            body["tools"] = [{**_TOOL, "input_schema": prompt.schema}]
            body["tool_choice"] = self._tool_choice
        return await self._client.messages.create(
            model=str(settings.model),
            max_tokens=settings.max_tokens,
            system=[
                {
                    "type": "text",
                    "text": prompt.instructions(),
                    "cache_control": {"type": "ephemeral"},
                }
            ],
            messages=cast(Any, prompt.conversation()),
            stream=True,
            extra_body=body | settings.extra,
        )
