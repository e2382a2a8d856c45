"""A site's lists of articles, one for each language and level."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from plainpress.worker.publishing.saving import save_if_changed

LEVELS = ("A1", "A2", "B1", "simple", "")

_ON_A_PAGE = 25

Listed = dict[str, Any]


class Section(NamedTuple):
    lang: str
    level: str

    @property
    def name(self) -> str:
        return re.sub("[^a-z0-9-]", "", "-".join(filter(None, self)).lower())

    @property
    def address(self) -> str:
        return f"lists/{self.name}.html"


class _Front(NamedTuple):
    articles: list[Listed]
    older: int  # the number of the page that goes on from it, or 0


class Lists:
    """Pages are numbered from the oldest, so a new article changes only the front page and at most two others."""

    def __init__(self, folder: Path, render: Callable[..., bytes]) -> None:
        self._folder, self._render = folder, render
        self._written: set[str] = set()

    def write(self, articles: Iterable[Listed]) -> None:
        """They come by section, the oldest first."""
        sections = groupby(articles, lambda each: Section(*each["section"]))
        fronts = {section: self._archive(section, own) for section, own in sections}
        for section in fronts:
            self._front(section.address, "../", section, fronts)
        self._front("index.html", "", _home(fronts), fronts)
        for path in (self._folder / "lists").glob("*"):
            if f"lists/{path.name}" not in self._written:
                path.unlink()

    def _archive(self, section: Section, articles: Iterator[Listed]) -> _Front:
        """Writes all pages but the last two. Those make the front page, so that it is never nearly empty."""
        held: deque[list[Listed]] = deque()
        waiting, count = None, 0
        for page in iter(lambda: list(islice(articles, _ON_A_PAGE)), []):
            held.append(page)
            if len(held) > 2:
                if waiting:
                    self._page(section, count, waiting, newer=_address(section, count + 1))
                waiting, count = held.popleft(), count + 1
        if waiting:
            self._page(section, count, waiting, newer=section.address)
        return _Front(list(chain(*held)), count)

    def _page(self, section: Section, number: int, articles: list[Listed], newer: str) -> None:
        values = {"articles": articles, "number": number, "newer": newer, "older": _address(section, number - 1)}
        self._save(_address(section, number), "../", section=section, levels={}, languages={}, **values)

    def _front(self, address: str, root: str, section: Section, fronts: dict[Section, _Front]) -> None:
        articles, older = fronts.get(section, _Front([], 0))
        levels = {level: each.address for level in LEVELS if (each := section._replace(level=level)) in fronts}
        languages = {each.lang: each.address for each in sorted(fronts, key=lambda it: it.level == section.level)}
        values = {"articles": articles, "number": 0, "newer": "", "older": _address(section, older)}
        self._save(address, root, section=section, levels=levels, languages=languages, **values)

    def _save(self, address: str, root: str, **values: Any) -> None:
        self._written.add(address)
        save_if_changed(self._folder / address, self._render("list", root, **values))


def _home(fronts: dict[Section, _Front]) -> Section:
    """The easiest level of the language that has the longest list."""
    largest = max(fronts, key=lambda each: (fronts[each].older, len(fronts[each].articles)), default=Section("en", ""))
    return next((each for level in LEVELS if (each := largest._replace(level=level)) in fronts), largest)


def _address(section: Section, number: int) -> str:
    return f"lists/{section.name}-{number}.html" if number else ""
