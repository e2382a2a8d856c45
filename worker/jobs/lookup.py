"""Finding the stored result of an article, wherever in OUT it lies and whatever its id was."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import language_code
from plainpress.tasks.result import Result
from plainpress.tasks.signature import Signer, differ_by_glossary_alone
from plainpress.worker.jobs.index import Index, as_blob, content_of, digest_of, from_blob
from plainpress.worker.output.part_format import parse_results
from plainpress.worker.output.parts import PartStore
from plainpress.worker.records import DamagedError

_MOST_COPIES = 50  # of one text under other ids. An archive may hold thousands, and any one will do


@dataclass(frozen=True)
class Place:
    """Where a result lies. An article that was read comes with it, and with the signature that the result must have."""

    part: str
    line: int
    article: Article | None = None
    signature: str = ""


class Lookup:
    def __init__(self, index: Index, signer: Signer, *, keep_existing: bool) -> None:
        self._index, self._signer, self._keep_existing = index, signer, keep_existing
        # Results of this job are left out. Whether they are there yet is a matter of chance.
        self._last_part = index.value("SELECT max(number) FROM parts") or 0

    def find(self, article: Article, expected: Sequence[sqlite3.Row]) -> list[Place | Article]:
        """For each level, where its result lies, or else the article to do. `expected` rows are looked at first."""
        wanted = self._signer.settings.at_each_level(article)
        content = content_of(article.title, article.text)
        try:
            if self._keep_existing and (kept := self._kept(article, wanted, content)):
                return kept
            return [self._current(each, content, expected) or each for each in wanted]
        except PlainpressError:  # its own level or task is invalid, which its result will say
            return [*wanted]

    def has(self, result: Result) -> bool:
        own = self._own(result.id, content_of(result.title, result.original))
        return digest_of(result) in [row["digest"] for row in own]

    def former_ids(self, article: Article) -> list[str]:
        """Those under which its text is stored. A file's name is often its article's id."""
        return [from_blob(row["id"]) for row in self._copies(content_of(article.title, article.text))]

    def why_to_do(self, article: Article) -> str:
        try:
            level = self._level(article)
        except PlainpressError:
            return "failed"
        content = content_of(article.title, article.text)
        own = self._rows("id = ? AND level = ? LIMIT ?", as_blob(article.id), level, _MOST_COPIES)
        same = [row for row in (*own, *self._copies(content)) if (row["content"], row["level"]) == (content, level)]
        if not (done := [row for row in same if row["is_final"]]):
            return "failed" if same else "changed" if own else "new"
        signed = self._signer.sign(article, done[0]["lang"] or None)
        return "glossary" if any(differ_by_glossary_alone(row["signature"], signed) for row in done) else "settings"

    def _current(self, article: Article, content: int, expected: Sequence[sqlite3.Row]) -> Place | None:
        sign = cache(partial(self._signer.sign, article))
        for row in self._candidates(article, content, expected):
            if row["is_final"] and row["content"] == content and row["signature"] == sign(row["lang"] or None):
                return Place(row["name"], row["line"], article, row["signature"])
        return None

    def _candidates(self, article: Article, content: int, expected: Sequence[sqlite3.Row]) -> Iterator[sqlite3.Row]:
        yield from expected
        if article.text:  # the results of what a reader has skipped have no text either
            yield from self._own(article.id, content)
            yield from self._copies(content)

    def _kept(self, article: Article, wanted: list[Article], content: int) -> list[Place | Article]:
        """Its results as they are, whatever settings made them. Only levels that are added to theirs are done."""
        rows = (self._own(article.id, content) or self._copies(content)) if article.text else []
        rows = [row for row in rows if row["is_final"] and (row["part"], row["id"]) == (rows[0]["part"], rows[0]["id"])]
        levels = {self._level(each): each for each in wanted}
        if article.level or article.task:
            rows = [row for row in rows if row["level"] in levels]
        if article.lang:
            rows = [row for row in rows if row["lang"] == language_code(article.lang)]
        kept = {row["level"]: Place(row["name"], row["line"], article, row["signature"]) for row in rows}
        if kept and kept.keys() < levels.keys():
            return [kept.get(level, each) for level, each in levels.items()]
        return [*kept.values()]

    def _level(self, article: Article) -> str:
        settings = self._signer.settings.for_article(article)
        return settings.level if settings.task == "simplify" else ""

    def _own(self, id: str, content: int) -> list[sqlite3.Row]:
        """The published ones first."""
        rows = self._rows("id = ? AND content = ? LIMIT ?", as_blob(id), content, _MOST_COPIES)
        return sorted(rows, key=lambda row: (row["announced_at"] is None, -row["part"], row["line"]))

    def _copies(self, content: int) -> list[sqlite3.Row]:
        return self._rows("content = ? LIMIT ?", content, _MOST_COPIES)

    def _rows(self, condition: str, *values: object) -> list[sqlite3.Row]:
        return self._index.results_where(f"+part <= ? AND {condition}", self._last_part, *values)


def fetcher(store: PartStore) -> Callable[[Place], Result | Article]:
    """For one batch. Where a part no longer holds what the index says, it gives the article, to be done again."""
    last: dict[str, list[bytes]] = {}

    def fetch(place: Place) -> Result | Article:
        article = place.article
        try:
            if place.part not in last:
                last.clear()
                last[place.part] = store.read_lines(place.part).splitlines()
            [result] = parse_results(last[place.part][place.line], f"{store.backend}{place.part}")
        except (DamagedError, IndexError):
            if article:
                return article
            raise
        if not article:
            return result
        if (result.title, result.original, result.signature) != (article.title, article.text, place.signature):
            return article
        return replace(result, id=article.id, meta=article.meta, blocks=tuple(article.blocks or ()))

    return fetch
