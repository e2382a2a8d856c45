"""The editors' queue: totals, filters and search over a whole job."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from plainpress.worker.database import storable
from plainpress.worker.edition.catalog import Catalog
from plainpress.worker.edition.key import Key
from plainpress.worker.edition.origin import byline, original_link

ON_A_PAGE = 50
STATES = {
    "todo": ("open", "stale"),
    "stale": ("stale",),
    "approved": ("approved",),
    "rejected": ("rejected",),
    "held": ("held",),
    "all": ("open", "stale", "approved", "rejected", "held"),
}

_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")
_MOST_WORDS, _SHORTEST_PREFIX = 12, 4
_AT_ONCE = 200


@dataclass(frozen=True)
class View:
    """A part of the queue. It stands in each address, so that any view can be linked to."""

    state: str = "todo"
    status: str = ""
    lang: str = ""
    aim: str = ""
    flag: str = ""
    q: str = ""

    @classmethod
    def of(cls, query: Mapping[str, str]) -> Self:
        given = {each.name: storable(query[each.name].strip()[:300]) for each in fields(cls) if each.name in query}
        return cls(**given | {"state": given["state"] if given.get("state") in STATES else "todo"})

    @property
    def query(self) -> dict[str, str]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}


class Queue:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._choices: tuple[object, dict[str, Any]] = None, {}

    def totals(self, view: View) -> dict[str, int]:
        """For each of `STATES`, under the view's other filters."""
        where, values = _filters(view)
        table = "stories NOT INDEXED" if values else "stories"
        counts = dict(
            map(tuple, self._catalog.rows(f"SELECT state, count(*) FROM {table} WHERE {where} GROUP BY state", values))
        )
        return {name: sum(counts.get(state, 0) for state in states) for name, states in STATES.items()}

    def page(self, view: View, number: int) -> list[sqlite3.Row]:
        where, values = _filters(view)
        query = f"""SELECT results.*, state FROM (
            SELECT place, result, state FROM stories NOT INDEXED WHERE {where} AND {_in_state(view)}
            ORDER BY place LIMIT {ON_A_PAGE} OFFSET {(number - 1) * ON_A_PAGE}
        ) JOIN results ON results.number = result ORDER BY place"""
        return list(self._catalog.rows(query, values))

    def following(self, view: View, place: int, *, backwards: bool = False) -> list[Key]:
        where, values = _filters(view)
        beyond = f"place < {place} ORDER BY place DESC" if backwards else f"place > {place} ORDER BY place"
        query = f"""SELECT id, level FROM stories NOT INDEXED
            WHERE {where} AND {_in_state(view)} AND {beyond} LIMIT {ON_A_PAGE}"""
        return [Key(*row) for row in self._catalog.rows(query, values)]

    def choices(self) -> dict[str, Any]:
        """What the filters offer, and how many results reach their level. They change only with OUT."""
        if (chunks := self._catalog.fact("chunks")) != self._choices[0]:
            counts: dict[str, Counter[str]] = {name: Counter() for name in ("status", "lang", "aim", "flag", "level")}
            query = "SELECT status, lang, level, kinds, count(*) FROM stories GROUP BY 1, 2, 3, 4"
            for status, lang, level, kinds, count in self._catalog.rows(query):
                has_aim = bool(level) and status in ("ok", "review")
                reached = ["aimed"] * has_aim + ["reached"] * (has_aim and " level-not-reached " not in kinds)
                for name, values in zip(counts, ([status], [lang], [level], kinds.split(), reached), strict=True):
                    counts[name].update(dict.fromkeys(filter(None, values), count))
            self._choices = chunks, counts
        return self._choices[1]

    def update_search(self) -> Iterator[int]:
        """Indexes the new results, and yields how many are left. Old ones stay until they are the majority."""
        catalog = self._catalog
        last, size = catalog.fact("searchable") or (0, 0)
        if size > 2 * catalog.value("SELECT count(*) FROM results"):
            with catalog.transaction() as connection:
                connection.execute("INSERT INTO search (search) VALUES ('delete-all')")
                catalog.set_fact("searchable", [last := 0, 0])
        for left in range(catalog.value("SELECT count(*) FROM results WHERE number > ?", [last]), 0, -_AT_ONCE):
            yield left
            with catalog.transaction() as connection:
                last, size = catalog.fact("searchable") or (0, 0)
                new = list(catalog.rows("SELECT number FROM results WHERE number > ? LIMIT ?", [last, _AT_ONCE]))
                for (last,) in new:
                    result = catalog.result(last)
                    names = [result.id, result.title, result.easy_title, byline(result), original_link(result)]
                    words = filter(None, [*names, result.original, result.text])
                    connection.execute(
                        "INSERT INTO search (rowid, words) VALUES (?, ?)", [last, storable(" ".join(words))]
                    )
                catalog.set_fact("searchable", [last, size + len(new)])


def _in_state(view: View) -> str:
    return f"state IN ({', '.join(map(repr, STATES[view.state]))})"


def _filters(view: View) -> tuple[str, dict[str, str]]:
    """The search finds articles that have all its words. A longer word may also begin another."""
    words = [f'"{word}"{"*" * (len(word) >= _SHORTEST_PREFIX)}' for word in _WORD.findall(view.q)[:_MOST_WORDS]]
    matches = "result IN (SELECT rowid FROM search WHERE search MATCH :words)" if words else "false"
    conditions = {
        "status": "status = :status",
        "lang": "lang = :lang",
        "aim": "level = :aim",
        "flag": "instr(kinds, ' ' || :flag || ' ')",
        "q": f"(id = :q OR {matches})",
    }
    values = {name: value for name in conditions if (value := getattr(view, name))}
    where = " AND ".join(conditions[name] for name in values) or "true"
    return where, values | ({"words": " ".join(words)} if words else {})
