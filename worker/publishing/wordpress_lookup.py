"""Finding an article's post, with or without a note, and telling whether somebody has changed it."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from plainpress.tasks.stored import check_version, known_fields
from plainpress.worker.edition.key import Key
from plainpress.worker.publishing.wordpress_api import Post, RefusedError, Site
from plainpress.worker.publishing.wordpress_posts import Marker, digest_of, key_hash, slug_of

FORMAT = 1


@dataclass(frozen=True)
class Note:
    post: int
    origin: str
    written: str  # the digest of what was sent
    stored: str  # and of what WordPress made of it, which a plugin may have changed
    is_moved: bool = False  # somebody has changed its status in WordPress

    def to_json(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}).encode()

    @classmethod
    def from_json(cls, stored: bytes) -> Self:
        record = json.loads(stored)
        check_version(record["format"], FORMAT, "the ledger's note on a WordPress post")
        return cls(**known_fields(cls, record))


@dataclass(frozen=True)
class Found:
    key: Key
    post: Post
    note: Note | None = None  # only if it is about this post

    @property
    def marker(self) -> Marker | None:
        return Marker.find(self.key, self.post.content)

    @property
    def written(self) -> str | None:
        """The marker goes first: a note is out of date after a crash, or when the site is restored from a backup."""
        return marker.digest if (marker := self.marker) else self.note.written if self.note else None

    @property
    def digest(self) -> str:
        return digest_of(self.post.title, self.post.content)

    @property
    def is_edited(self) -> bool:
        return self.digest not in (self.written, self.note and self.note.stored)

    @property
    def has_slug(self) -> bool:
        """WordPress adds a number to a slug that is taken, and `__trashed` in the trash."""
        return self.post.slug.startswith(slug_of(self.key))


def find(site: Site, key: Key, note: Note | None) -> Found | None:
    if note and (post := site.post(note.post)):
        found = Found(key, post, note)
        # On a site that was restored or moved, the number may belong to another post.
        if found.marker or found.has_slug or post.origin == note.origin:
            return found
    # The note's post is gone. An edited post with its marker and another slug is then somebody's copy of it.
    return next((each for each in search(site, key) if not note or each.has_slug or not each.is_edited), None)


def search(site: Site, key: Key) -> list[Found]:
    """Those that have the slug come first, and then the oldest."""
    slug = slug_of(key)
    answers = site.posts(slug=f"{slug},{slug}__trashed"), site.posts(search=key_hash(key))
    posts = {post.id: Found(key, post) for listed, _ in answers for post in listed}
    found = [each for each in posts.values() if each.marker or each.has_slug]
    if not found and any(has_more for _, has_more in answers):
        raise RefusedError("it seems to have a post that this user may not edit: publish as an Editor")
    return sorted(found, key=lambda each: (not each.has_slug, each.post.id))
