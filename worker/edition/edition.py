"""The stories of one or more OUTs, joined with the decisions about them."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models.folders import user_cache
from plainpress.tasks.result import Result
from plainpress.worker.database import storable
from plainpress.worker.edition.catalog import Catalog
from plainpress.worker.edition.decisions import Decisions
from plainpress.worker.edition.key import Key
from plainpress.worker.edition.story import Story, as_decided
from plainpress.worker.revisions import hash_of

_UNUSED_FOR_S = 30 * 24 * 3600  # an index is deleted after this, because an OUT may be named by its day


class Entry(NamedTuple):
    """A story that may be published now."""

    key: Key
    result: int  # its number in the catalog
    decision: int | None
    levels: tuple[str, ...]
    fingerprint: str  # changes with anything that a target shows


class Edition:
    def __init__(self, outs: Sequence[str], decisions: Path, *, creates: bool = True) -> None:
        """Unless it `creates` the decisions file, a missing one counts as empty."""
        self.outs = [out if out == "-" or "://" in out else str(Path(out).expanduser().resolve()) for out in outs]
        decisions = decisions.expanduser().resolve()
        self.refuse_inside(decisions, "the decisions file")
        self._decisions_path, self._creates = decisions, creates
        self.catalog = Catalog(_catalog_path([version("plainpress"), Catalog.SCHEMA, self.outs, str(decisions)]))

    def open(self, advance: Callable[[], None] = lambda: None, *, must_be_finished: bool = False) -> None:
        """OUT is read first, so that a mistyped one leaves no new decisions file behind."""
        self.catalog.refresh(self.outs, advance, must_be_finished=must_be_finished)
        if not self.catalog.value("SELECT 1 FROM stories LIMIT 1") and self._creates:
            raise PlainpressError(f"{', '.join(self.outs)} holds no results")
        path = self._decisions_path
        self.decisions = Decisions(path if self._creates or path.exists() else None)
        self.catalog.catch_up(self.decisions)

    def refuse_inside(self, path: Path, what: str) -> None:
        for out in self.outs:
            if path.is_relative_to(out) or path.is_relative_to(f"{out}.parts"):
                raise PlainpressError(f"{what} must lie outside OUT, which a job may replace: {path}")

    def story(self, key: Key) -> Story | None:
        key = Key(storable(key.id), storable(key.level))
        with self.catalog.transaction(writes=False):
            row = self.catalog.row("SELECT * FROM stories WHERE id = ? AND level = ?", key)
            if not row:
                return None
            machine, latest = self.catalog.result(row["result"]), self.decisions.latest(key)
        return Story(key, machine, self.decisions.in_force_after(latest), latest, row["is_held"], row["place"])

    def levels_of(self, story_id: str) -> list[str]:
        return [level for (level,) in self.catalog.rows("SELECT level FROM stories WHERE id = ?", [storable(story_id)])]

    def entries(self, *, includes_ok: bool) -> Iterator[Entry]:
        rows = self.catalog.rows(
            """SELECT stories.id, stories.level, result, it.number, it.revision, frame, content
            FROM stories JOIN results ON results.number = result
            LEFT JOIN in_force it ON it.id = stories.id AND it.level = stories.level
            WHERE (+state = 'approved' OR (? AND +state = 'open' AND +stories.status = 'ok')) AND stories.embargo <= ?
            ORDER BY stories.id, stories.level""",
            [includes_ok, time.time()],
        )
        for _, found in groupby(rows, lambda row: row["id"]):
            own = list(found)
            levels = tuple(row["level"] for row in own)
            for story_id, level, result, decision, revision, frame, content in own:
                shown = f"{frame} {decision} {revision}" if decision else content
                yield Entry(Key(story_id, level), result, decision, levels, f"{shown} {','.join(levels)}")

    def left_out(self, *, includes_ok: bool) -> dict[str, int]:
        """How many results are not in the edition, by why."""
        rows = self.catalog.rows(
            """SELECT CASE
                WHEN state = 'held' THEN 'skipped or withdrawn'
                WHEN state = 'stale' THEN 'changed since their decision'
                WHEN state = 'rejected' THEN 'rejected'
                WHEN state = 'open' AND NOT (? AND status = 'ok') THEN 'not decided'
                WHEN embargo > ? THEN 'under an embargo or scheduled' END AS why, count(*)
            FROM stories GROUP BY why HAVING why NOT NULL
            UNION ALL SELECT 'overtaken by another result with the same id',
                (SELECT count(*) FROM results) - (SELECT count(*) FROM stories)""",
            [includes_ok, time.time()],
        )
        return {why: count for why, count in rows if count}

    def result_of(self, entry: Entry) -> Result:
        machine, decision = self.catalog.result(entry.result), self.decisions.numbered(entry.decision or 0)
        return as_decided(machine, decision) if decision else machine


def _catalog_path(identity: object) -> Path:
    folder = user_cache() / "editions"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds embargoed texts
    path = folder / f"{hash_of(identity)}.sqlite"
    path.with_suffix(".used").touch()
    for mark in folder.glob("*.used"):
        with contextlib.suppress(OSError):
            if mark.stat().st_mtime < time.time() - _UNUSED_FOR_S:
                for file in folder.glob(f"{mark.stem}.*"):
                    file.unlink()
    return path
