"""The static report: one HTML file that loads nothing from outside."""

import base64
import hashlib
from collections.abc import Callable

from plainpress.tasks.analysis.levels import CEFR
from plainpress.worker.edition.stored_results import stored_lines
from plainpress.worker.review.article_view import ArticleView
from plainpress.worker.review.digest import LENGTHS, Digest
from plainpress.worker.review.pages import render, static
from plainpress.worker.review.rows import cut_to
from plainpress.worker.urls import redact

_MOST_CHARACTERS = 20_000  # shown of each side of an article


def digest_of(out: str, advance: Callable[[], None] = lambda: None) -> Digest:
    digest = Digest()
    for line, where in stored_lines(out):
        digest.add(line, where)
        advance()
    return digest


def page(digest: Digest, out: str) -> bytes:
    style, script = static("article.css", "report.css"), static("article.js", "report.js")
    return render(
        "report",
        "en",
        name=redact(out),
        digest=digest,
        articles=digest.chosen(),
        view_of=lambda result: ArticleView(cut_to(result, _MOST_CHARACTERS)),
        levels=CEFR,
        lengths=LENGTHS,
        most=_MOST_CHARACTERS,
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {_allowed(script)}",
    )


def _allowed(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
