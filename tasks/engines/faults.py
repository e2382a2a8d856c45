"""Findings, each tied to the one sentence that it is about, so that they follow it through repairs and fall-backs."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from plainpress.tasks.result import Flag, Span, risk_of

HEADLINE = -1  # in place of an easy sentence's index


@dataclass(frozen=True)
class Fault:
    flag: Flag  # its `output` spans count from the start of the sentence
    at: int | None = None  # the easy sentence
    lost: int | None = None  # or else the source sentence that is not told
    is_repairable: bool = True


def by_sentence(flags: Iterable[Flag], spans: Sequence[Span]) -> Iterator[Fault]:
    """`spans` are those of the sentences in the text that was checked."""
    starts = [start for start, _ in spans]
    for flag in flags:
        for start, end in flag.output or ():
            for at in range(max(0, bisect(starts, start) - 1), bisect(starts, end - 1)):
                first, last = spans[at]
                yield Fault(replace(flag, output=((max(start, first) - first, min(end, last) - first),)), at)


def placed(flag: Flag, sentence: Span) -> Flag:
    """The flag of a sentence that stands at this span of the text."""
    start = sentence[0]
    own = tuple((start + first, start + last) for first, last in flag.output or ())
    return replace(flag, output=own or (sentence,))


def joined(flags: Sequence[Flag]) -> list[Flag]:
    """One flag for a finding that stands at several places."""
    alike = defaultdict(list)
    for flag in flags:
        alike[replace(flag, source=None, output=None)].append(flag)
    return [
        replace(
            flag,
            source=tuple(sorted({span for each in same for span in each.source or ()})),
            output=tuple(sorted({span for each in same for span in each.output or ()})),
        )
        for flag, same in alike.items()
    ]


def gravest(faults: Sequence[Fault]) -> str:
    kinds = ", ".join(dict.fromkeys(fault.flag.kind for fault in faults))
    return f"({kinds}): {max(faults, key=lambda fault: risk_of([fault.flag])).flag.message}"
