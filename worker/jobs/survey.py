"""A first pass over the input, before any work: how much there is, and how much of the earlier input is gone."""

from collections.abc import Iterable

from plainpress.worker.input.readers.entries import Entry, Unreadable
from plainpress.worker.output.job_state import NameSample, Survey


def survey(entries: Iterable[tuple[str, Entry]], earlier: dict[str, NameSample]) -> Survey:
    rolls = {"sources": NameSample(), "articles": NameSample()}
    unseen = {kind: set(earlier.get(kind, NameSample()).sample) for kind in rolls}
    count, current, unread = 0, None, []
    for source, entry in entries:
        count += 1
        if source != current:
            unseen["sources"].discard(rolls["sources"].add(source))
            current = source
        if not isinstance(entry, Unreadable):
            unseen["articles"].discard(rolls["articles"].add(entry.id))
        elif entry.ends_source:
            unread.append(source)
    missing = {
        # The sample cannot show that one of several entries with the same name is gone. The counts can.
        kind: max(len(unseen[kind]) / len(roll.sample), (roll.count - rolls[kind].count) / roll.count)
        for kind, roll in earlier.items()
        if roll.count and kind in rolls  # a later release may sample more kinds
    }
    return Survey(count, rolls, missing, unread)
