"""OpenAI's chat format, as real servers speak it: what is sent, what comes back, and what an error means."""

import json
import re
from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Any, Literal

from plainpress.tasks.interfaces.llm import Answer, Ending, Request, estimate_tokens

Cause = Literal["key", "address", "quota", "throttled", "server", "filtered", "too-long", "request"]

_TEMPERATURE = 0.2  # at 0, small models loop
_ROOM, _ROOM_FOR_REASONING = 2, 2000  # an answer may have this many times its expected tokens, and so many more
_MORE_ROOM = 4  # times, at the second attempt
_CUT_BELOW = 0.6  # of the estimated tokens of a prompt. Ollama cuts one to about half its window
_WINDOWS = (2048, 4096, 8192)  # its older versions cut to exactly the window
_LONGEST_MESSAGE = 400

# What a server may lack, by the words with which it says so. Of a chain, the next is tried in place of the first.
_FEATURES = (
    (("max_completion_tokens", "max_tokens"), r"max_(?:completion_|new_)?tokens|in the completion|output tokens"),
    (("json_schema", "json_object"), r"response[_ ]format|json[_ ](?:schema|object|mode)|schema|grammar|structured"),
    (("temperature",), r"temperature"),
    (("seed",), r"\bseed\b"),
    (("system",), r"(?:system|developer)'? (?:role|message|prompt|instruction)|role\b.*\bsystem|roles must alternate"),
)
_QUOTA = re.compile(r"insufficient[_ ](?:quota|balance|credit)|billing[_ ](?:hard|not)|credit balance|spend\w* limit")
_FILTERED = re.compile(r"content[_ ](?:filter|policy|management)|invalid_prompt|moderation")
_TOO_LONG = re.compile(r"context[_ ](?:length|size|window)|too long|request too large|maximum model length")


@dataclass(eq=False)
class RefusalError(Exception):
    """A server gave no answer. `status` is 0 if it gave no status either."""

    status: int
    message: str
    retry_after: float | None = None  # seconds

    @classmethod
    def of(cls, status: int, body: object, retry_after: float | None = None) -> "RefusalError":
        error = body.get("error", body) if isinstance(body, dict) else body
        if isinstance(error, dict) and error.get("message"):
            details = dict.fromkeys(str(error[name]) for name in ("code", "type", "param") if error.get(name))
            error = f"{error['message']} ({', '.join(details)})" if details else error["message"]
        return cls(status, " ".join(str(error).split()), retry_after)

    def __str__(self) -> str:
        return (f"{self.status}: " if self.status else "") + self.message[:_LONGEST_MESSAGE]

    @property
    def cause(self) -> Cause:
        status, message = self.status, self.message.lower()
        if status == 401:
            return "key"
        if status in (404, 405) or 300 <= status < 400:
            return "address"
        if status == 402 or _QUOTA.search(message):
            return "quota"
        if status == 413 or (status in (400, 422, 429, 500) and _TOO_LONG.search(message)):
            return "too-long"
        if status in (400, 403) and _FILTERED.search(message):
            return "filtered"
        if status == 429:
            return "throttled"
        return "request" if 400 <= status < 500 and status not in (408, 409) else "server"

    def as_answer(self) -> Answer | None:
        """A refusal that the same request would meet again is an answer, and is stored like one."""
        cause = self.cause
        return Answer(ending=cause) if cause in ("filtered", "too-long") else None

    def lacking(self, dropped: Set[str]) -> set[str]:
        """The features to do without, if this refuses a request that had all but `dropped`."""
        if self.status not in (400, 422, 500, 501) or self.cause in ("filtered", "quota"):
            return set()
        named = (chain for chain, words in _FEATURES if re.search(words, self.message, re.IGNORECASE))
        return {left[0] for chain in named if (left := [name for name in chain if name not in dropped])}


def request_body(request: Request, dropped: Set[str] = frozenset()) -> dict[str, Any]:
    """All that changes stands in one message: Ollama drops whole older messages to fit its window."""
    messages = [{"role": "system", "content": request.instructions}, {"role": "user", "content": request.data}]
    if "system" in dropped:
        messages = [{"role": "user", "content": f"{request.instructions}\n\n{request.data}"}]
    limit = (_ROOM * request.expected_tokens + _ROOM_FOR_REASONING) * (_MORE_ROOM if request.attempt > 1 else 1)
    schema = {"name": request.purpose, "strict": True, "schema": request.schema}
    fields: dict[str, dict[str, Any]] = {
        "max_completion_tokens": {"max_completion_tokens": limit},
        "max_tokens": {"max_tokens": limit},
        "json_schema": {"response_format": {"type": "json_schema", "json_schema": schema}},
        "json_object": {"response_format": {"type": "json_object"}},
        "temperature": {"temperature": _TEMPERATURE},
        "seed": {"seed": request.attempt},
    }
    body: dict[str, Any] = {"model": request.model, "messages": messages}
    for chain, _ in _FEATURES:
        body |= next((fields.get(name, {}) for name in chain if name not in dropped), {})
    own = json.loads(request.options or "{}")
    if "max_tokens" in own:  # OpenAI refuses both at once
        body.pop("max_completion_tokens", None)
    return {name: value for name, value in (body | own).items() if value is not None}


def read_completion(body: Any) -> Answer:
    """Raises RefusalError if the body is no chat completion, as when a gateway sends its error with status 200."""
    try:
        choice, usage = body["choices"][0], body.get("usage") or {}
        message, reason = choice["message"], choice.get("finish_reason")
        text = message.get("content") or ""
        if isinstance(text, list):  # in parts, of which some are reasoning
            text = "".join(part["text"] for part in text if part.get("type") == "text")
        counts = {name: usage.get(name) for name in ("prompt_tokens", "completion_tokens")}
        tokens = {name: count for name, count in counts.items() if isinstance(count, int)}  # else they are estimated
    except (LookupError, TypeError, AttributeError):
        raise RefusalError.of(0, f"the reply is no chat completion: {RefusalError.of(0, body)}") from None
    if reason in ("error", "abort") or not isinstance(text, str):
        raise RefusalError(0, f"the server broke off its answer ({reason})")
    ending: Ending = "complete" if str(reason or "stop").lower() == "stop" else "cut"
    if reason == "content_filter" or message.get("refusal"):
        ending = "filtered"
    return Answer(text=text.encode(errors="replace").decode(), ending=ending, **tokens)


def answer_to(request: Request, answer: Answer) -> Answer:
    """As the engine gets it: void if the server has cut the prompt, and with estimates if it gave no counts."""
    estimated, counted = request.expected_usage.prompt_tokens, answer.prompt_tokens
    if answer.text and not counted:
        return replace(answer, prompt_tokens=int(estimated), completion_tokens=estimate_tokens(answer.text))
    was_cut = 0 < counted < _CUT_BELOW * estimated or (counted in _WINDOWS and counted < estimated)
    return replace(answer, text="", ending="too-long") if was_cut else answer
