"""What particular servers send, after their sources, their references and their bug reports."""

import contextlib
import json

import pytest
from aiohttp import web

from greenroom import BrainError, BrainSettings, Prompt, Usage, serve
from greenroom.brain.anthropic import AnthropicBrain
from greenroom.brain.base import OutOfTokensError, refusal
from greenroom.brain.openai import OpenAIBrain
from scripted_model import Reply, ScriptedModel

pytestmark = pytest.mark.realtime

PROMPT = Prompt("Be brief.", "Hello?")


def data(value):
    return f"data: {json.dumps(value)}\n\n"


def delta(finish=None, **fields):
    return data({"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]})


def event(kind, **fields):
    return f"event: {kind}\n" + data({"type": kind, **fields})


HI, END = delta(content="Hi"), delta("stop") + "data: [DONE]\n\n"


async def answer(body, brain=OpenAIBrain):
    async def send(request):
        return web.Response(body=body.encode(), content_type="text/event-stream")

    app = web.Application()
    app.router.add_post("/{route:.*}", send)
    async with serve(app, "127.0.0.1", 0, "the port") as port:
        brain = brain(BrainSettings(kind="openai", base_url=f"http://127.0.0.1:{port}", model="m"))
        async with brain.running([]):
            return [item async for item in brain.stream(PROMPT)]


THINKING = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}
ANSWERS = {
    "Ollama": (delta(content="", reasoning="Hm") + HI + END, ["", "Hi"]),
    "OpenRouter": (
        ": OPENROUTER PROCESSING\n\n" + HI + data({"usage": {"total_tokens": 7}}) + END,
        ["Hi", Usage(7)],
    ),
    "Azure": (data({"choices": [], "prompt_filter_results": []}) + HI + END, ["Hi"]),
    "Mistral": (
        delta(content=[THINKING]) + delta(content=[{"type": "text", "text": "Hi"}]) + END,
        ["", "Hi"],
    ),
    "a BOM and CRLF": ("\ufeff" + (HI + END).replace("\n", "\r\n"), ["Hi"]),
    "data on two lines": ("id: 1\n" + HI.replace("[", "\ndata:[") + END, ["Hi"]),
    "no last blank line": (HI + delta("stop").strip(), ["Hi"]),
}


@pytest.mark.parametrize("name", ANSWERS)
async def test_each_dialect_gives_its_text(name):
    body, items = ANSWERS[name]
    assert await answer(body) == items


FAULTS = {
    "LM Studio without /v1": ('{"error":"Unexpected endpoint"}', "/v1.*Unexpected endpoint"),
    "llama-server of 2025": ('error: {"code":400,"message":"context size"}\n\n', "context size"),
    "OpenRouter": (HI + data({"error": {"code": 402, "message": "No"}}), "out of credit"),
    "vLLM": (HI + delta("abort"), "broke off"),
    "Mistral": (HI + delta("model_length"), "max_tokens"),
    "a web page": ("<html>\n" * 200_000, "no event stream"),
    "an endless line": ("data: " + "a" * 3_000_000, "connection"),
}


@pytest.mark.parametrize("name", FAULTS)
async def test_each_dialects_fault_is_named(name):
    body, advice = FAULTS[name]
    with pytest.raises(BrainError, match=advice):
        await answer(body)


def test_a_status_is_read_as_the_services_mean_it():
    assert "out of credit" in str(refusal(429, {}, '{"error": {"code": "insufficient_quota"}}'))
    assert refusal(408, {}, "").transient
    assert refusal(429, {"retry-after": "1 Jan 99999999999 00:00 GMT"}, "").retry_after == 0


async def test_anthropic_overloaded_in_mid_stream_is_worth_another_try():
    with pytest.raises(BrainError, match="529") as caught:
        await answer(event("error", error={"type": "overloaded_error"}), AnthropicBrain)
    assert caught.value.transient


async def test_anthropic_with_a_full_context_has_run_out_of_tokens():
    stop = {"stop_reason": "model_context_window_exceeded"}
    with pytest.raises(OutOfTokensError):
        await answer(event("message_delta", delta=stop, usage={"output_tokens": 1}), AnthropicBrain)


@contextlib.asynccontextmanager
async def claude(*replies, route=""):
    async with ScriptedModel(*replies).running() as model:
        brain = AnthropicBrain(
            BrainSettings(kind="anthropic", base_url=model.url + route, model="m")
        )
        async with brain.running([]):
            yield brain, model


async def text_of(brain, prompt):
    return "".join([item async for item in brain.stream(prompt) if isinstance(item, str)])


async def test_a_model_that_refuses_a_forced_tool_is_offered_it_from_then_on():
    refused = Reply('tool_choice: type "tool" and "any" are not supported', status=400)
    async with claude(refused, "{}", "{}") as (brain, model):
        for _ in range(2):
            assert await text_of(brain, Prompt("Play.", "Go", schema={"type": "object"})) == "{}"
    assert [each["tool_choice"]["type"] for each in model.requests] == ["tool", "auto", "auto"]


async def test_anthropics_address_may_end_in_v1():
    async with claude(route="/v1/") as (brain, _):
        assert await text_of(brain, PROMPT) == "Okay."


def test_anthropics_address_is_not_taken_from_the_environment(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("MY_KEY", "secret")
    brain = AnthropicBrain(BrainSettings(kind="anthropic", api_key_env="MY_KEY", model="m"))
    assert brain._client.base_url.host == "api.anthropic.com"
