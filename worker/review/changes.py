"""What has changed in a source since an editor decided."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from plainpress.tasks.result import Result

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_MOST_WORDS = 2000  # of a passage that is compared word by word, which takes quadratic time

Passage = list[tuple[str, str]]  # runs of words that are "kept", "removed" or "added"


def source_changes(old: Result, new: Result) -> Iterator[Passage]:
    before, after = map(_sentences, (old, new))
    for kind, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        if kind != "equal":
            yield [
                run for run in _runs(" ".join(before[start:end]).split(), " ".join(after[first:last]).split()) if run[1]
            ]


def _sentences(result: Result) -> list[str]:
    found = _SENTENCE_END.split(f"{result.title or ''}\n{result.original}")
    return [" ".join(words) for words in map(str.split, found) if words]


def _runs(before: list[str], after: list[str]) -> Iterator[tuple[str, str]]:
    whole = [("replace", 0, len(before), 0, len(after))]
    is_short = len(before) + len(after) <= _MOST_WORDS
    for kind, start, end, first, last in (
        SequenceMatcher(None, before, after, False).get_opcodes() if is_short else whole
    ):
        yield "kept" if kind == "equal" else "removed", " ".join(before[start:end])
        yield "added", "" if kind == "equal" else " ".join(after[first:last])
