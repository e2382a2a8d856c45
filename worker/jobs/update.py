"""`--update`: putting an input's results among those that OUT holds."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.jobs.index import Index, PartRows, as_blob
from plainpress.worker.metadata import updated_at, version_of
from plainpress.worker.output.base import part_name
from plainpress.worker.output.part_format import parse_results
from plainpress.worker.output.parts import PartStore
from plainpress.worker.output.summary import Listing
from plainpress.worker.window import in_window

_PARTS_AT_ONCE = 4


class _Copy(NamedTuple):
    """What ranks a story's copies. The greatest is the latest."""

    is_readable: bool
    version: str
    updated: float
    is_kill: bool

    @classmethod
    def of(cls, result: Result) -> Self:
        kinds = {flag.kind for flag in result.flags}
        return cls("unreadable" not in kinds, version_of(result.meta), updated_at(result.meta), "killed" in kinds)

    def replaces(self, stored: "_Copy") -> bool:
        """A broken or late copy does not. Both then stay, and the edition chooses between them."""
        if self.is_readable != stored.is_readable:
            return self.is_readable
        if self.version and stored.version and self.version != stored.version:
            return self.version > stored.version
        if self.is_kill or stored.is_kill:
            return self.is_kill
        return not 0 < self.updated < stored.updated


def parts_to_update(index: Index, earlier: Listing | None, *, overwrite: bool) -> list[str]:
    """Those of the last finished job. Raises if they are not all of its results, unless `overwrite` is set."""
    stored, store = index.stored_parts(), index.store
    parts, fault = earlier.parts if earlier else index.announced_parts(), ""
    if lost := set(parts) - set(stored):
        fault = f"{store.backend}{min(lost)} is missing or damaged"
    elif earlier and earlier.unread_sources:
        fault = f"the last job in {store} could not read {earlier.unread_sources[0]} to its end"
    elif stored and not (earlier or parts or index.note("began_with_update")):
        parts, fault = stored, f"{store} holds an unfinished job"
    if fault and not overwrite:
        raise PlainpressError(
            f"{fault}, and --update cannot make up for that. "
            "Run the job on the whole input, or pass --overwrite to go on without the results that are lacking"
        )
    return [name for name in parts if name not in lost]


def begin_update(index: Index) -> None:
    """An OUT's first job may be an update. If that is killed, its parts must not pass for another job's."""
    if not index.stored_parts():
        index.set_note("began_with_update", True)
        index.save()


def without_replaced(index: Index, earlier: Sequence[str], added: Sequence[str]) -> list[str]:
    """The earlier parts, of which those that hold a replaced result are written anew without it."""
    parts: dict[str, str | None] = {name: name for name in earlier}
    for name in added:
        parts.pop(name, None)
    successors: dict[str, _Copy] = {}
    holding: dict[str, dict[str, _Copy]] = defaultdict(dict)  # the successors of each earlier part's ids
    for result in (each for name in (added if parts else ()) for each in _results(index.store, name)):
        successors[result.id] = max(copy := _Copy.of(result), successors.get(result.id, copy))
    for id, copy in successors.items():
        for name in parts.keys() & {row["name"] for row in index.results_where("id = ?", as_blob(id))}:
            holding[name][id] = copy
    trims = (partial(_trimmed, index.store, name, own) for name, own in holding.items())
    for name, trimmed in zip(holding, in_window(trims, lambda: _PARTS_AT_ONCE, ordered=True), strict=True):
        parts[name] = trimmed[0] if trimmed else None
        if trimmed and trimmed[0] != name:
            index.add(*trimmed)
    return list(dict.fromkeys(filter(None, parts.values())))


def _trimmed(store: PartStore, name: str, successors: dict[str, _Copy]) -> tuple[str, PartRows] | None:
    results = _results(store, name)
    kept = {
        line: result
        for line, result in enumerate(results)
        if not (result.id in successors and successors[result.id].replaces(_Copy.of(result)))
    }
    if 0 < len(kept) < len(results):
        key = hashlib.sha256(f"{name} {list(kept)}".encode()).hexdigest()[:32]
        store.write_part(key, list(kept.values()))
        name = part_name(key)
    return (name, PartRows.of(list(kept.values()))) if kept else None


def _results(store: PartStore, name: str) -> list[Result]:
    return parse_results(store.read_lines(name), f"{store.backend}{name}")
