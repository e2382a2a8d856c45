"""The desk's pages: the queue, an article and the audit."""

import contextlib
import math
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from starlette.responses import Response

from plainpress.worker.database import StorageError
from plainpress.worker.edition.corrections import CorrectionError, corrected
from plainpress.worker.edition.edition import Edition
from plainpress.worker.edition.key import Key
from plainpress.worker.edition.origin import byline, original_link, published_at
from plainpress.worker.edition.story import Story
from plainpress.worker.metadata import DATE_FIELDS, embargo_of, release_of, values_in
from plainpress.worker.review.article_view import ArticleView, key_of
from plainpress.worker.review.audit import audit_of, next_to_audit
from plainpress.worker.review.changes import source_changes
from plainpress.worker.review.pages import address
from plainpress.worker.review.queue import ON_A_PAGE, Queue, View
from plainpress.worker.review.visit import RefusedError, Visit, go_to
from plainpress.worker.revisions import revision_of

_READING_S = 600  # for this long after an editor has opened an article, others are led past it


class Desk:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.queue = edition, Queue(edition.catalog)
        self._readers: dict[str, tuple[Key, float]] = {}

    def queue_page(self, visit: Visit) -> Response:
        self._catch_up()
        self._readers.pop(visit.editor, None)
        view = View.of(visit.query)
        totals = self.queue.totals(view)
        last = max(1, math.ceil(totals[view.state] / ON_A_PAGE))
        number = min(max(1, visit.number("page")), last)
        stories = self.queue.page(view, number)
        values = {"totals": totals, "choices": self.queue.choices(), "page": number, "last": last, "now": time.time()}
        return visit.page("queue", view=view, stories=stories, is_at_end="end" in visit.query, **values)

    def audit_page(self, visit: Visit) -> Response:
        self._catch_up()
        return visit.page("audit", audit=audit_of(self.edition.catalog))

    def article_page(self, visit: Visit) -> Response:
        story = self.story(Key(visit.query.get("id", ""), visit.query.get("level", "")))
        history, shown = self.edition.decisions.history(story.key), story.current
        if earlier := next((each for each in history if each.number == visit.number("from")), None):
            with contextlib.suppress(CorrectionError):
                shown = corrected(shown, earlier.result.text, earlier.result.easy_title)
        decision, release = story.decision, release_of(story.machine.meta)
        is_decided = story.state in ("approved", "rejected")
        self._readers[visit.editor] = story.key, time.monotonic()
        return visit.page(
            "article",
            story=story,
            article=ArticleView(shown),
            is_earlier=shown.text != story.current.text or shown.easy_title != story.current.easy_title,
            explanations=dict.fromkeys((*shown.explanations, *story.machine.explanations)),
            overruled=[key_of(decision.result.flags[at]) for at in decision.overruled]
            if decision and is_decided
            else [],
            changes=list(source_changes(decision.result, story.machine)) if decision and story.has_new_source else [],
            has_new_text=is_decided and decision and decision.machine != revision_of(vars(story.machine)),
            history=history,
            undone=next((each for each in history if each.is_corrected and each.action != "undo"), None),
            link=original_link(shown),
            date=published_at(shown),
            byline=byline(shown),
            levels=self.edition.levels_of(story.key.id),
            embargo=_embargo(story.machine.meta) if release > time.time() else "",
            readers=self._others_at(story.key, visit.editor),
            way=_way(visit),
        )

    def next_article(self, visit: Visit) -> Response:
        """The article after the one in the address, or the first."""
        self._catch_up()
        view, is_audit = View.of(visit.query), "audit" in visit.query
        story = self.edition.story(Key(visit.query.get("id", ""), visit.query.get("level", "")))
        if is_audit:
            keys = next_to_audit(self.edition.catalog, revision_of(vars(story.machine)) if story else "")
        elif "back" in visit.query:
            seen = replace(view, state="all") if view.state == "todo" else view  # with what was just decided
            keys = self.queue.following(seen, story.place if story else 0, backwards=True)
        else:
            keys = self.queue.following(view, story.place if story else 0)
        if key := next((key for key in keys if not self._others_at(key, visit.editor)), keys[0] if keys else None):
            return go_to(address("article", key._asdict() | _way(visit)))
        return go_to(address("audit") if is_audit else address("", view.query, end=1))

    def story(self, key: Key) -> Story:
        if story := self.edition.story(key):
            return story
        raise RefusedError(404, "no_article")

    def _others_at(self, key: Key, editor: str) -> list[str]:
        since = time.monotonic() - _READING_S
        return [name for name, (own, at) in list(self._readers.items()) if own == key and at > since and name != editor]

    def _catch_up(self) -> None:
        with contextlib.suppress(StorageError):  # on a full disk, an outdated queue is better than none
            self.edition.catalog.catch_up(self.edition.decisions)


def _embargo(meta: Mapping[str, Any]) -> str:
    given, end = embargo_of(meta)
    return given if end > time.time() else ", ".join(map(str, values_in(meta, DATE_FIELDS)))


def _way(visit: Visit) -> dict[str, str]:
    """What leads from this article to the next."""
    return {"audit": "1"} if "audit" in visit.query else View.of(visit.query).query
