"""An OpenAI-compatible server. It waits out what may pass, and names what will not."""

import contextlib
import logging
import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Any

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.tasks.interfaces.llm import Answer, Request
from plainpress.tasks.llm_options import KEY_VARIABLE
from plainpress.tasks.settings import Settings
from plainpress.worker.llm.protocol import RefusalError, read_completion, request_body
from plainpress.worker.llm.throttle import Throttle

log = logging.getLogger(__name__)

_CONNECT_S = 10
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.25, 30
_FAILURES_FOR_PROBE, _PROBES = 3, 2  # a request is given up if it keeps failing while a trivial one is answered
_WARN_EVERY_S = 60
_PROBE_SCHEMA = {
    "type": "object",
    "properties": {"ready": {"type": "boolean"}},
    "required": ["ready"],
    "additionalProperties": False,
}


class RequestFailedError(Exception):
    """The server works, but not for this request. Nothing is stored, so that a rerun tries again."""


@dataclass(frozen=True)
class Caller:
    """What a job brings to each call."""

    timeout_s: float
    patience_s: float
    check: Callable[[], None]  # raises when the job has stopped


def endpoint_for(settings: Settings) -> "Endpoint":
    """One for each process, so that all its jobs share one limit, and what it has learned of the server."""
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise PlainpressError(f"{KEY_VARIABLE} holds a line break or another character that no key has")
    return _shared(str(settings.llm), key, settings.llm_concurrency)


@lru_cache(maxsize=8)
def _shared(url: str, key: str, concurrency: int) -> "Endpoint":
    return Endpoint(url, key, concurrency)


class Endpoint:
    def __init__(self, url: str, key: str, concurrency: int) -> None:
        self.url, self._key = url, key
        self.threads = ThreadPoolExecutor(concurrency)
        self._throttle = Throttle(concurrency)
        self._dropped: dict[str, frozenset[str]] = defaultdict(frozenset)  # the features that each model lacks
        self._answered = time.monotonic()
        self._warned = -float(_WARN_EVERY_S)
        self._client = self.threads.submit(_client_for, url, key)  # its import takes a second, which others can use

    def listed_models(self) -> list[str]:
        """Raises at once if nothing is there. A list need not be whole: Azure's lacks the deployments."""
        import openai

        try:
            listing = self._client.result().get("/models", cast_to=object, options={"timeout": _CONNECT_S})
            return [str(model["id"]) for model in listing["data"]]
        except openai.APIConnectionError as error:
            raise OutageError(f"cannot reach the language model at {self.url}: {error.__cause__ or error}") from None
        except (openai.APIError, LookupError, TypeError, ValueError):
            return []

    def probe(self, model: str, options: str | None) -> Request:
        """A request that costs next to nothing, and that any working model answers."""
        asked = 'Answer with this JSON: {"ready": true}'
        return Request(
            model=model, purpose="probe", instructions=asked, data="Ready?", schema=_PROBE_SCHEMA, options=options
        )

    def answer(self, request: Request, caller: Caller) -> Answer:
        failures, good_probes, failing_since = 0, 0, None
        while True:
            try:
                return self._attempt(request, caller)
            except RefusalError as refusal:
                if answer := refusal.as_answer():
                    return answer
                self._stop_if_hopeless(refusal, request)
                failures, failing_since = failures + 1, failing_since or time.monotonic()
                if refusal.cause == "request" or (refusal.cause == "server" and failures % _FAILURES_FOR_PROBE == 0):
                    good_probes = good_probes + 1 if self._answers_probe(request, caller) else 0
                    if good_probes >= _PROBES:
                        raise RequestFailedError(f"the language model fails on this article: {refusal}") from None
                self._pause(refusal, failures, max(failing_since, self._answered), caller)

    def _answers_probe(self, request: Request, caller: Caller) -> bool:
        probe = self.probe(request.model, request.options)
        try:
            return bool(self._attempt(probe, caller))
        except RefusalError as refusal:
            self._stop_if_hopeless(refusal, probe)
            return False

    def _stop_if_hopeless(self, refusal: RefusalError, request: Request) -> None:
        if refusal.cause == "key":
            how = f"refuses the key in {KEY_VARIABLE}" if self._key else f"needs a key: set {KEY_VARIABLE}"
            raise PlainpressError(f"the language model at {self.url} {how} ({refusal})")
        if refusal.cause == "quota":
            raise PlainpressError(f"the quota at {self.url} is spent ({refusal}). All answers so far are stored")
        if refusal.cause == "address" or (
            request.purpose == "probe" and not refusal.status and "no chat" in refusal.message
        ):
            hint = "" if self.url.endswith("/v1") else " The URL usually ends in /v1."
            raise PlainpressError(f"{self.url} has no model {request.model!r}, or is no such server.{hint} ({refusal})")
        if refusal.cause == "request" and request.purpose == "probe":
            raise PlainpressError(f"{self.url} refuses requests for the model {request.model!r} ({refusal})")

    def _pause(self, refusal: RefusalError, failures: int, silent_since: float, caller: Caller) -> None:
        now = time.monotonic()
        backoff = min(_LONGEST_PAUSE_S, _FIRST_PAUSE_S * 2 ** min(failures, 10)) * random.uniform(0.5, 1)
        until = now + (refusal.retry_after or backoff)
        if until - silent_since > caller.patience_s:
            wish = f", and asks for a pause of {refusal.retry_after:,.0f} s" if refusal.retry_after else ""
            raise OutageError(
                f"the language model at {self.url} gives no answers{wish} ({refusal}). All answers so far are stored: "
                "run the job again to go on"
            )
        if failures > 1 and now - self._warned >= _WARN_EVERY_S:
            self._warned = now
            log.warning("Waiting for the language model, with %d requests at once (%s)", self._throttle.limit, refusal)
        while (left := until - time.monotonic()) > 0:
            caller.check()
            time.sleep(min(left, _FIRST_PAUSE_S))

    def _attempt(self, request: Request, caller: Caller) -> Answer:
        """What the server says that it lacks is left out, at once and from then on."""
        while True:
            with self._throttle.slot(caller.check):
                sent, dropped = time.monotonic(), self._dropped[request.model]
                try:
                    answer = read_completion(self._post(request_body(request, dropped), caller.timeout_s))
                except RefusalError as error:
                    refusal = replace(error, message=error.message.replace(self._key or "\0", "***"))
                else:
                    self._throttle.speed_up()
                    self._answered = time.monotonic()
                    return answer
                if refusal.cause == "throttled" or refusal.status in (408, 503):
                    self._throttle.slow_down(sent, min(refusal.retry_after or 0, _LONGEST_PAUSE_S))
            if not (lacking := refusal.lacking(dropped)):
                raise refusal
            if new := lacking - self._dropped[request.model]:
                self._dropped[request.model] |= new
                log.info("The server does not take %s, so requests go without (%s)", ", ".join(sorted(new)), refusal)

    def _post(self, body: dict[str, Any], timeout_s: float) -> object:
        import openai

        client, timeout = self._client.result(), openai.Timeout(timeout_s, connect=_CONNECT_S)
        try:
            return client.post("/chat/completions", body=body, cast_to=object, options={"timeout": timeout})
        except openai.APIStatusError as error:
            raise RefusalError.of(error.status_code, error.body, _retry_after(error.response.headers)) from None
        except openai.APITimeoutError:
            raise RefusalError(408, f"no answer within {timeout_s:g} s; see --llm-timeout") from None
        except (openai.APIError, ValueError) as error:
            raise RefusalError(0, str(error.__cause__ or error)) from None


def _client_for(url: str, key: str) -> Any:
    """Nothing that OPENAI_* variables hold for another program is sent, and no redirect leads to another host."""
    import openai

    unset: dict[str, Any] = dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.omit)
    http = openai.DefaultHttpxClient(follow_redirects=False)
    return openai.OpenAI(base_url=url, api_key=key or "none", max_retries=0, default_headers=unset, http_client=http)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """It may be milliseconds, seconds or a date."""
    with contextlib.suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with contextlib.suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with contextlib.suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
