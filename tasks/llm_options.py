"""Checks the two settings of a language model that have a syntax."""

import json
from urllib.parse import urlsplit

from plainpress.tasks.errors import PlainpressError

KEY_VARIABLE = "PLAINPRESS_LLM_API_KEY"

_OWN_FIELDS = ("model", "messages", "stream", "n")


def base_url(given: str) -> str:
    """A URL is stored with its job, so it must hold no key. Errors do not repeat it, for the same reason."""
    try:
        url = urlsplit(given.strip())
        is_url = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_url = False
    if not is_url:
        raise PlainpressError("llm must be a URL such as https://api.openai.com/v1 or http://localhost:8000/v1")
    if "@" in url.netloc or url.query or url.fragment:
        raise PlainpressError(f"llm must be a URL with no password and nothing after a ?. The key is {KEY_VARIABLE}")
    return f"{url.scheme}://{url.netloc.lower()}{url.path.rstrip('/').removesuffix('/chat/completions')}"


def request_options(given: str) -> str | None:
    """In one spelling, since it is part of each request's key."""
    try:
        fields = json.loads(given)
    except ValueError:
        fields = None
    if not isinstance(fields, dict):
        raise PlainpressError(f'llm_options must be a JSON object such as {{"reasoning_effort": "low"}}, not {given!r}')
    if own := [name for name in _OWN_FIELDS if name in fields]:
        raise PlainpressError(f"llm_options cannot set {own[0]!r}")
    return json.dumps(fields, sort_keys=True) if fields else None
