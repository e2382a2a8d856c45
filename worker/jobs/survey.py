"""A first pass over the input, before any work: how much there is, and how much of the earlier input is gone."""

from collections.abc import Callable, Iterable
from copy import deepcopy

from plainpress.tasks.article import Article
from plainpress.tasks.settings import Settings
from plainpress.worker.input.readers.entries import Entry, Unreadable
from plainpress.worker.input.sources.source import Recalled, Sourced
from plainpress.worker.output.job_state import NameSample, Survey, name_hash


def survey(
    entries: Iterable[Sourced],
    settings: Settings,
    earlier: dict[str, NameSample],
    former_ids: Callable[[Article], Iterable[str]] = lambda article: (),
) -> Survey:
    sources, articles = NameSample(), NameSample()
    were_sources, were_articles = (earlier.get(kind, NameSample()) for kind in ("sources", "articles"))
    unseen, count, current, unread = set(were_articles.sample), 0, None, []
    for name, entry, _ in entries:
        count += results_of(entry, settings)
        if name != current:
            sources.add(current := name)
        if _is_readable(entry):
            unseen.discard(articles.add(entry.id))
        if isinstance(entry, Article) and unseen:
            unseen.difference_update(map(name_hash, former_ids(entry)))
        elif isinstance(entry, Unreadable) and entry.ends_source:
            unread.append(name)
    # The sample cannot show that one of several entries with the same id is gone. The counts can.
    gone = max(len(unseen) / (len(were_articles.sample) or 1), _shrunk(were_articles, articles))
    # Sources may be renamed or joined. That there are fewer only matters if articles are gone with them.
    missing = {"sources": _shrunk(were_sources, sources) if gone else 0, "articles": gone}
    return Survey(count, {"sources": sources, "articles": articles}, missing, unread)


def survey_of_update(
    entries: Iterable[Sourced], settings: Settings, earlier: dict[str, NameSample], is_stored: Callable[[str], bool]
) -> Survey:
    """Nothing is missing from an update. Its new articles join the earlier ones, so that a later job misses them."""
    rolls, count = {"articles": NameSample()} | deepcopy(earlier), 0
    for _, entry, _ in entries:
        count += results_of(entry, settings)
        if _is_readable(entry) and not is_stored(entry.id):
            rolls["articles"].add(entry.id)
    return Survey(count, rolls, {}, [])


def rolls_of(ids: Iterable[str]) -> dict[str, NameSample]:
    articles = NameSample()
    for id in ids:
        articles.add(id)
    return {"articles": articles}


def results_of(entry: Entry | Recalled, settings: Settings) -> int:
    if isinstance(entry, Recalled):
        return entry.lines
    return len(settings.at_each_level(entry if isinstance(entry, Article) else Article("", id="any")))


def _is_readable(entry: Entry | Recalled) -> bool:
    return entry.is_readable if isinstance(entry, Recalled) else not isinstance(entry, Unreadable)


def _shrunk(earlier: NameSample, now: NameSample) -> float:
    return max(0, earlier.count - now.count) / (earlier.count or 1)
