"""A WordPress site as a target. Each change looks at the post first, so it is safe to repeat and overwrites nobody."""

import logging
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC
from functools import partial
from pathlib import Path
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from plainpress.tasks.errors import OutageError
from plainpress.worker.checksums import Checksum
from plainpress.worker.edition.key import Key
from plainpress.worker.publishing.target import Change, Published, Receipt, Target
from plainpress.worker.publishing.wordpress_api import Post, RefusedError, Site, UnansweredError
from plainpress.worker.publishing.wordpress_lookup import Found, Note, find, search
from plainpress.worker.publishing.wordpress_posts import (
    WITHDRAWN,
    Marker,
    content_of,
    date_of,
    digest_of,
    key_hash,
    slug_of,
    title_of,
)

log = logging.getLogger(__name__)
T = TypeVar("T")

FIRST_PAUSE_S = 1.0
_ATTEMPTS, _LONGEST_PAUSE_S = 5, 60
_AHEAD_OF = {"draft": ("pending", "publish"), "pending": ("publish",)}
_NAME_LENGTH = 100


class WordPress(Target):
    is_remote = True

    def __init__(self, url: str, status: str, folder: Path) -> None:
        self._site, self._status, self._zone = Site(url), status, UTC
        self._unanswered: dict[Key, UnansweredError] = {}  # requests to create a post
        self.options = status
        place = self._site.url.netloc.decode() + self._site.url.path.rstrip("/")
        name = re.sub(r"[^a-zA-Z0-9.]+", "-", place)[:_NAME_LENGTH]
        self.ledger = folder / f".wordpress-{name}-{str(Checksum([place.encode()]))[:8]}.plainpress"

    def check(self) -> None:
        self._zone = self._retried(self._site.check_address)
        self._retried(partial(self._site.check_rights, self._status))

    def publish(self, changes: Iterable[Change]) -> Iterator[Receipt]:
        for change in changes:
            try:
                note = self._retried(partial(self._apply, change))
            except RefusedError as error:
                yield Receipt(change.key, failure=str(error))
            else:
                yield Receipt(change.key, note.to_json() if note else None)

    def _retried(self, work: Callable[[], T]) -> T:
        """A whole change is tried again, never one write, which may have been carried out."""
        retry = retry_if_exception_type(UnansweredError)
        try:
            return Retrying(stop=stop_after_attempt(_ATTEMPTS), wait=_pause_s, retry=retry, reraise=True)(work)
        except UnansweredError as error:
            raise OutageError(
                f"WordPress at {self._site.url} gives no answer ({error}). Run the command again to go on"
            ) from None

    def _apply(self, change: Change) -> Note | None:
        note = Note.from_json(change.note) if change.note else None
        found = find(self._site, change.key, note)
        if not isinstance(change, Published):
            if found and found.post.status != "trash":
                self._withdraw(found)
            return None
        if note and not found:
            raise RefusedError(
                f"post {note.post} was deleted in WordPress, and is not made again. Reject the article and publish. "
                "If you then approve it again, it gets a new post"
            )
        return self._update(found or self._create(change), change)

    def _create(self, article: Published) -> Found:
        """As a draft, so that no reader sees the second post that an unanswered request may leave."""
        key, title, content = article.key, title_of(article.result), content_of(article)
        if (earlier := self._unanswered.get(key)) and earlier.is_timeout:
            raise earlier  # WordPress may still be at work on it
        marker = Marker(key_hash(key), digest_of(title, content), "pending" if self._status == "pending" else "draft")
        fields = {"title": title, "content": marker.put_into(content), "slug": slug_of(key), "status": marker.status}
        if date := date_of(article.result, self._zone):
            fields["date"] = date.isoformat()
        try:
            post = self._site.write(None, fields)
        except UnansweredError as error:
            self._unanswered[key] = error
            raise
        if earlier:
            self._delete_twins(key, post)
        return Found(key, post, _note_on(post, marker))

    def _delete_twins(self, key: Key, post: Post) -> None:
        """The earlier request may have been carried out after all, just after the look for its post."""
        time.sleep(FIRST_PAUSE_S)
        for twin in search(self._site, key):
            if twin.post.id != post.id and twin.post.status == post.status and not twin.is_edited:
                self._site.delete(twin.post.id)

    def _update(self, found: Found, article: Published) -> Note:
        post, note = found.post, found.note
        title, content = title_of(article.result), content_of(article)
        given = found.marker.status if found.marker else post.status
        is_back = given == WITHDRAWN and post.status in ("draft", "trash")
        is_moved = not is_back and (post.status != given or bool(note and note.is_moved))
        is_due = is_back or (not is_moved and self._status in _AHEAD_OF.get(post.status, ()))
        status = self._status if is_due else "draft" if given == WITHDRAWN else given
        marker = Marker(key_hash(found.key), digest_of(title, content), status)
        is_changed = marker.digest not in (found.written, found.digest)

        if post.status == "trash" and (found.is_edited or not is_back):
            raise RefusedError(f"post {post.id} was moved to the trash in WordPress: restore it, or reject the article")
        if found.is_edited and is_changed:
            raise RefusedError(
                f"post {post.id} was edited in WordPress, so the new text was not written. Undo that edit, or correct "
                f"the post there and end its HTML with {marker}"
            )
        # Without a note, an edited draft may be one that was withdrawn.
        if found.is_edited and self._status in _AHEAD_OF.get(post.status, ()) and (is_due or not note):
            raise RefusedError(f"post {post.id} was edited in WordPress and is not public: publish it there")
        if found.is_edited or not (is_changed or is_due or given == WITHDRAWN):
            return Note(post.id, post.origin, marker.digest, note.stored if note else marker.digest, is_moved)

        fields = {"title": title} if is_changed else {}
        fields["content"] = marker.put_into(content if is_changed else post.content)
        if is_due:
            fields["status"] = status
        return replace(_note_on(self._site.write(post.id, fields), marker), is_moved=is_moved)

    def _withdraw(self, found: Found) -> None:
        """Back to draft, and on to the trash only if nobody's words would be lost when that is emptied."""
        post = found.post
        fields = {} if post.status == "draft" else {"status": "draft"}
        marker = Marker(key_hash(found.key), found.written or "unknown", WITHDRAWN)
        if not found.is_edited:
            marker = replace(marker, digest=found.digest)  # the note is forgotten after this
        if found.marker != marker and not (found.is_edited and (found.marker or found.has_slug)):
            fields["content"] = marker.put_into(post.content)
        if fields:
            self._site.write(post.id, fields)
        with suppress(RefusedError):
            if not (found.is_edited or post.excerpt or self._site.has_comments(post.id)):
                self._site.trash(post.id)
                return
        log.warning("Article %s is withdrawn, but its post %d stays in WordPress as a draft", found.key, post.id)


def _note_on(post: Post, marker: Marker) -> Note:
    return Note(post.id, post.origin, marker.digest, digest_of(post.title, post.content))


def _pause_s(state: RetryCallState) -> float:
    wish_s: float = getattr(state.outcome and state.outcome.exception(), "retry_after_s", 0)
    return min(_LONGEST_PAUSE_S, max(wish_s, FIRST_PAUSE_S * 2.0 ** (state.attempt_number - 1)))
