"""Flags names that are not in the source, or that have replaced another name."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.analysis.frequency import RAREST, zipf
from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_LEAST_FIT = 3  # neighbouring terms that must match


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _changed_names)


def _changed_names(pair: SentencePair) -> Iterator[Flag]:
    source, output = pair.source, pair.output
    for run in output.capitalised_runs:
        rival = pair.displaced(run, source.capitalised_runs) or _left_out_for(run, pair)
        if rival and any(_is_name(side, at) for side, own in ((output, run), (source, rival)) for at in own):
            message = f"“{output.words(run)}” stands where the source has “{source.words(rival)}”"
            yield pair.flag("name", message, rival, run)
        elif any(pair.is_new(output.terms[at]) and _is_name(output, at) for at in run):
            yield pair.flag("name", f"the source does not have “{output.words(run)}”", None, run)


def _left_out_for(run: range, pair: SentencePair) -> range | None:
    """The name in the source sentence that `run`, a name from elsewhere, seems to have replaced."""
    source, output = pair.source, pair.output
    if all(output.keys[at] in source.content for at in run) or not any(_is_name(output, at) for at in run):
        return None
    gone = (rival for rival in source.capitalised_runs if any(source.keys[at] not in output.content for at in rival))
    fits = [(sum(output.fit(run, source, rival)), rival.start, rival) for rival in gone]
    is_close_copy = output.content - source.content <= {output.keys[at] for at in run}
    fit, _, rival = max(fits, default=(0, 0, None))
    return rival if fit >= _LEAST_FIT or is_close_copy else None


def _is_name(sequence: TermSequence, at: int) -> bool:
    """Whether a capitalised word is a name. Only German, or a sentence's first word, needs the parse."""
    language, word = sequence.language, sequence.terms[at].text
    if at and not language.capitalises_nouns:
        return True
    is_unknown = zipf(word, language.code) == RAREST and not language.capitalises_nouns
    role = sequence.roles[at]
    return role.pos not in ("VERB", "AUX") and (is_unknown or role.is_name)
