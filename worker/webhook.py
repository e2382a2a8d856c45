"""Posting JSON to the user's webhook. Its URL is a secret, so no message quotes it, or a library's error that might."""

import json
import logging
import threading
import time
from collections.abc import Mapping
from contextvars import copy_context
from typing import Any

from plainpress.tasks.errors import PlainpressError

log = logging.getLogger(__name__)

TIMEOUT_S = 5.0
PAUSES_S = (0.0, 1.0, 2.0)  # before each try
LONGEST_S = 20.0  # for all tries. The time-out alone would not stop a server that answers byte by byte


class Webhook:
    def __init__(self, url: str) -> None:
        import httpx2

        try:
            self._url = httpx2.URL(str(url).strip())
            is_valid = self._url.scheme in ("http", "https") and self._url.host
        except (httpx2.InvalidURL, ValueError):
            is_valid = False
        if not is_valid:
            raise PlainpressError("the webhook must be a URL that starts with https:// or http://")
        logging.getLogger("httpx2").setLevel(logging.WARNING)  # it logs each request's URL

    def send(self, message: Mapping[str, Any]) -> bool:
        """Never raises. False if it is worth sending again later: the server has neither taken nor rejected it."""
        body, settled = json.dumps(message).encode(), threading.Event()
        thread = threading.Thread(target=copy_context().run, args=(self._try, body, settled), daemon=True)
        thread.start()
        thread.join(LONGEST_S)
        if thread.is_alive():
            log.warning("The webhook did not get the summary: it took more than %g s", LONGEST_S)
        return settled.is_set()

    def _try(self, body: bytes, settled: threading.Event) -> None:
        for pause in PAUSES_S:
            time.sleep(pause)
            try:
                status = self._post(body)
            except Exception as error:  # a wrong proxy or certificate file must not fail a job either
                cause = type(error).__name__
                continue
            cause = f"it answered {status}"
            if status < 500 and status not in (408, 429):
                if status >= 300:
                    log.warning("The webhook rejected the summary: %s", cause)
                settled.set()
                return
        log.warning("The webhook did not get the summary: %s", cause)

    def _post(self, body: bytes) -> int:
        """The answer's body is not read, and a redirect is not followed."""
        import httpx2

        headers = {"Content-Type": "application/json", "User-Agent": "plainpress"}
        with httpx2.stream("POST", self._url, content=body, headers=headers, timeout=TIMEOUT_S) as response:
            return response.status_code


def webhook_at(url: str | None) -> Webhook | None:
    return Webhook(url) if url else None
