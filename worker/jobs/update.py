"""`--update`: putting an input's results among those that OUT holds."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from plainpress.tasks.result import Result
from plainpress.worker.jobs.index import Index, PartRows
from plainpress.worker.metadata import version_of
from plainpress.worker.output.base import part_name
from plainpress.worker.output.part_format import parse_results
from plainpress.worker.output.parts import PartStore
from plainpress.worker.window import in_window

_PARTS_AT_ONCE = 4


def without_replaced(index: Index, earlier: Sequence[str], added: Sequence[str]) -> list[str]:
    """The earlier parts, of which those that hold a replaced result are written anew without it."""
    parts: dict[str, str | None] = {name: name for name in earlier}
    for name in added:
        parts.pop(name, None)
    successors: dict[str, dict[int, str]] = defaultdict(dict)  # the version of each, by the earlier part and line
    for new in (row for name in added for row in index.results_in(name)):
        for old in index.results_where("id = ?", new["id"]):
            is_other_level = new["level"] != old["level"] and new["content"] == old["content"]
            if old["name"] in parts and not is_other_level:
                own = successors[old["name"]]
                own[old["line"]] = max(own.get(old["line"], ""), new["version"])
    trims = (partial(_trimmed, index.store, name, lines) for name, lines in successors.items())
    for name, trimmed in zip(successors, in_window(trims, lambda: _PARTS_AT_ONCE, ordered=True), strict=True):
        parts[name] = trimmed[0] if trimmed else None
        if trimmed and trimmed[0] != name:
            index.add(*trimmed)
    return list(dict.fromkeys(filter(None, parts.values())))


def _trimmed(store: PartStore, name: str, successors: dict[int, str]) -> tuple[str, PartRows] | None:
    results = parse_results(store.read_lines(name), f"{store.backend}{name}")
    lines = [line for line, each in enumerate(results) if line not in successors or _outranks(each, successors[line])]
    kept = [results[line] for line in lines]
    if 0 < len(kept) < len(results):
        key = hashlib.sha256(f"{name} {lines}".encode()).hexdigest()[:32]
        store.write_part(key, kept)
        name = part_name(key)
    return (name, PartRows.of(kept)) if kept else None


def _outranks(stored: Result, version: str) -> bool:
    """A late copy of a story neither replaces a higher version nor undoes a kill. The edition chooses between them."""
    own = version_of(stored.meta)
    is_kill = any(flag.kind == "killed" for flag in stored.flags)
    return bool(version) and (own > version or (is_kill and own in (version, "")))
