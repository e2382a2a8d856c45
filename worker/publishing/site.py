"""The edition as a static site, which needs no JavaScript."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.edition.key import Key
from plainpress.worker.edition.origin import byline, oldest_first, published_at
from plainpress.worker.publishing.markup import body, headline
from plainpress.worker.publishing.saving import save_if_changed, unfinished_file
from plainpress.worker.publishing.site_lists import LEVELS, Lists, Section
from plainpress.worker.publishing.target import Change, Published, Receipt, Target
from plainpress.worker.publishing.texts import texts_in
from plainpress.worker.revisions import hash_of

_LONGEST_SLUG, _LONGEST_LEAD = 40, 300
_OWN = ("index.html", "style.css", "articles", "lists")


class Site(Target):
    def __init__(self, folder: Path, title: str | None) -> None:
        self.folder, self.ledger, self.options = folder, folder / ".plainpress-edition", title or ""
        self._title = title
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__),
            autoescape=True,
            trim_blocks=True,
            auto_reload=False,
            undefined=jinja2.StrictUndefined,
        )

    def check(self) -> None:
        if self.folder.exists() and not self.folder.is_dir():
            raise PlainpressError(f"{self.folder} is a file, so it cannot hold a site")
        if not self.ledger.exists() and (taken := [name for name in _OWN if (self.folder / name).exists()]):
            raise PlainpressError(
                f"{self.folder / taken[0]} was not written by `plainpress publish`, or {self.ledger.name} is lost: "
                "empty the folder, or choose another"
            )

    def is_there(self, count: int) -> bool:
        pages = sum(len(names) for _, _, names in os.walk(self.folder / "articles"))
        return pages >= count and all((self.folder / name).exists() for name in ("index.html", "style.css"))

    def publish(self, changes: Iterable[Change]) -> Iterator[Receipt]:
        for change in changes:
            path = self.folder / address_of(change.key)
            if isinstance(change, Published):
                yield self._write(change, path)
            else:
                path.unlink(missing_ok=True)
                unfinished_file(path).unlink(missing_ok=True)
                yield Receipt(change.key)

    def finish(self, notes: Iterable[bytes]) -> None:
        save_if_changed(self.folder / "style.css", (files(__package__) / "templates/style.css").read_bytes())
        Lists(self.folder, self._render).write(map(json.loads, notes))

    def _write(self, article: Published, path: Path) -> Receipt:
        result, section = article.result, Section(article.result.lang or "en", article.key.level)
        listed = {
            "section": section,
            "address": address_of(article.key),
            "headline": headline(result),
            "date": _date(result),
            "lead": lead if len(lead := result.sentences[0].text if result.sentences else "") <= _LONGEST_LEAD else "",
        }
        levels = {level: address_of(Key(article.key.id, level)) for level in LEVELS if level in article.levels}
        text = body(article, links_words=True)
        page = self._render("article", "../../", **listed, levels=levels, byline=byline(result), body=text)
        save_if_changed(path, page)
        return Receipt(article.key, json.dumps(listed).encode(), order=f"{section.name} {oldest_first(result)}")

    def _render(self, template: str, root: str, **values: Any) -> bytes:
        texts = texts_in(values["section"].lang)
        shared = {"root": root, "t": texts, "site": self._title or texts["site"], "texts_in": texts_in}
        return self._templates.get_template(f"{template}.html").render(values | shared).encode(errors="replace")


def address_of(key: Key) -> str:
    """The hash tells apart ids that differ only in what a file's name cannot hold."""
    letters = unicodedata.normalize("NFKD", key.id).encode("ascii", "ignore").decode().lower()
    slug, digest = "-".join(re.findall(r"[a-z0-9]+", letters))[-_LONGEST_SLUG:].strip("-"), hash_of(key.id)
    level = re.sub("[^a-z0-9]", "", key.level.lower())
    return f"articles/{digest[:2]}/{'-'.join(filter(None, [slug, digest[2:14], level]))}.html"


def _date(result: Result) -> str:
    time, texts = published_at(result), texts_in(result.lang)
    if not time:
        return ""
    return str(texts["date"]).format(day=time.day, month=texts["months"][time.month - 1], year=time.year)
