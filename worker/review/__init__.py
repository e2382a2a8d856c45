"""The editor's review page: one HTML file that loads nothing from outside."""

import base64
import hashlib
from collections.abc import Callable
from importlib.resources import files

import jinja2

from plainpress.tasks.analysis.levels import CEFR
from plainpress.worker.review.digest import LENGTHS, Digest
from plainpress.worker.review.marking import marked_output, marked_source
from plainpress.worker.review.stored_results import stored_lines
from plainpress.worker.urls import redact

_MOST_CHARACTERS = 20_000  # shown of each side of an article


def digest_of(out: str, advance: Callable[[], None] = lambda: None) -> Digest:
    digest = Digest()
    for line, where in stored_lines(out):
        digest.add(line, where)
        advance()
    return digest


def page(digest: Digest, out: str) -> bytes:
    template, style, script = (
        (files(__name__) / f"page.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "css", "js")
    )
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    html = environment.from_string(template).render(
        name=redact(out),
        digest=digest,
        articles=digest.chosen(),
        levels=CEFR,
        lengths=LENGTHS,
        most=_MOST_CHARACTERS,
        marked_source=marked_source,
        marked_output=marked_output,
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {_allowed(script)}",
    )
    return html.encode(errors="replace")


def _allowed(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
