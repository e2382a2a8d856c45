"""Which addresses of links and pictures may be kept. They end up in other people's pages."""

import html
import re
from urllib.parse import quote

from plainpress.worker.input.readers import limits

_IGNORED = re.compile(r"[\t\n\r]")  # by browsers, wherever they stand
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_NEEDS_QUOTING = re.compile(r"[\s\"<>\\`]")
_SCHEME = re.compile(r"[^:/?#]*+:")
_MOST_ESCAPINGS = 4


def link_url(given: str) -> str | None:
    return _safe(given, ("http:", "https:", "mailto:"))


def picture_url(given: str) -> str | None:
    return _safe(given, ("http:", "https:"))


def _safe(given: str, schemes: tuple[str, ...]) -> str | None:
    """With one of these schemes, or with none. A longer one is dropped, because a part of it would lead elsewhere."""
    url = _IGNORED.sub("", given).strip()
    if not url or url[0] == "#" or len(url) > limits.MOST_URL_CHARACTERS or _CONTROL.search(url):
        return None
    if not url.lower().startswith(schemes) and _may_have_scheme(url):
        return None
    url = _NEEDS_QUOTING.sub(lambda found: quote(found[0]), url)
    return url if len(url) <= limits.MOST_URL_CHARACTERS else None


def _may_have_scheme(url: str) -> bool:
    """Also once its entities are decoded, as a careless template would have it."""
    for _ in range(_MOST_ESCAPINGS):
        if _SCHEME.match(url):
            return True
        if (decoded := html.unescape(url)) == url:
            return False
        url = decoded
    return True
