"""Flags names that are not in the source, or that have replaced another name."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.analysis.frequency import RAREST, zipf
from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.name_forms import NameForms
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.speech import opens_statement
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_LEAST_FIT = 3  # neighbouring terms that must match
_COMPOUND = 13  # letters
_COMMON, _COMMON_NOUN = 4, 5.2  # on the Zipf scale


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _changed_names)


def _changed_names(pair: SentencePair) -> Iterator[Flag]:
    source, output = pair.source, pair.output
    for run in output.capitalised_runs:
        name = output.words(run)
        new = [at for at in run if pair.is_new(output.terms[at]) and is_name(output, at)]
        rival = pair.displaced(run, source.capitalised_runs) or _left_out_for(run, pair)
        if rival and any(is_name(side, at) for side, own in ((output, run), (source, rival)) for at in own):
            if NameForms(source.words(rival), output.language).has_alias(name) or _is_reordered(run, rival, pair):
                continue
            if _is_speaker_moved(run, rival, pair):
                continue
            is_error = _is_plain_swap(run, rival, pair) or any(_is_invented(at, run, pair) for at in new)
            message = f"“{name}” stands where the source has “{source.words(rival)}”"
            yield pair.flag("name", message, rival, run, "error" if is_error else "doubt")
        elif new and not pair.article.names.has_alias(name):
            is_error = any(_is_invented(at, run, pair) and not _may_be_noun(output, at) for at in new)
            yield pair.flag("name", f"the source does not have “{name}”", None, run, "error" if is_error else "doubt")
        elif not new and (stray := _from_elsewhere(run, pair)):
            yield pair.flag("name", f"the source has “{source.words(stray)}” here, and not “{name}”", stray, run)


def _is_plain_swap(run: range, rival: range, pair: SentencePair) -> bool:
    """Whether the sentence is its source's, but for one name."""
    source, output = pair.source, pair.output
    shared = {*output.keys[run.start : run.stop]} & {*source.keys[rival.start : rival.stop]}
    sides = ((output, run), (source, rival))
    are_names = (any(_is_surely_name(side, at) for at in own if side.keys[at] not in shared) for side, own in sides)
    return pair.is_close and all(output.fit(run, source, rival)) and all(are_names)


def _is_reordered(run: range, rival: range, pair: SentencePair) -> bool:
    """Whether both sides have the two names in one list, as in "Ann and Bob" for "Bob and Ann"."""
    names = {*pair.output.keys[run.start : run.stop], *pair.source.keys[rival.start : rival.stop]}
    return pair.source.lists_together(names) and pair.output.lists_together(names)


def _is_speaker_moved(run: range, rival: range, pair: SentencePair) -> bool:
    """Whether `run` has new neighbours only because a statement was set apart from its speaker."""
    source, output = pair.source, pair.output
    if not {*output.keys[run.start : run.stop]} <= source.content:
        return False
    if pair.is_introduced:  # the rival has gone into the opening
        return any(0 <= rival.start - cue.stop <= 1 for cue in source.find(source.language.grammar.cues.sourcing))
    # In an opening, the German verb has moved between two names that keep their order.
    is_before = output.keys[run.start] in source.keys[: rival.start]
    return opens_statement(output) and is_before and source.keys[rival.start] in output.keys[run.stop :]


def _left_out_for(run: range, pair: SentencePair) -> range | None:
    """The name in the source sentence that `run`, a name from elsewhere, seems to have replaced."""
    source, output = pair.source, pair.output
    if all(output.keys[at] in source.content for at in run) or not any(is_name(output, at) for at in run):
        return None
    gone = (rival for rival in source.capitalised_runs if any(source.keys[at] not in output.content for at in rival))
    # A full name may stand for a surname, and the other way round.
    gone = (rival for rival in gone if not {source.keys[at] for at in rival} > {output.keys[at] for at in run})
    fits = [(sum(output.fit(run, source, rival)), rival.start, rival) for rival in gone]
    fit, _, rival = max(fits, default=(0, 0, None))
    return rival if fit >= _LEAST_FIT or (fit and pair.is_close) else None


def _from_elsewhere(run: range, pair: SentencePair) -> range | None:
    """For a name that only other sentences have: a name of its own source sentence that is gone."""
    source, output = pair.source, pair.output
    if any(output.keys[at] in source.content for at in run) or not any(is_name(output, at) for at in run):
        return None
    if any(term.text == f"{output.words(run)}es" for term in source.terms):
        return None  # "des Landkreises"
    gone = (rival for rival in source.capitalised_runs if output.content.isdisjoint(source.keys[at] for at in rival))
    has_pronoun = any(term.text.lower() in source.language.grammar.cues.personal_pronouns for term in source.terms)
    return None if has_pronoun else next((rival for rival in gone if any(is_name(source, at) for at in rival)), None)


def _is_invented(at: int, run: range, pair: SentencePair) -> bool:
    """Not if it may be another form of something in the source, as "Slovenia" is of "Slovenian"."""
    output = pair.output
    if not _is_surely_name(output, at) or pair.article.names.has_alias(output.words(run)):
        return False
    parts = [part for part in output.terms[at].text.split("-") if part.casefold() not in pair.article.parts]
    if "-" in output.terms[at].text:  # "UNO-Chef"
        parts = [part for part in parts if zipf(part, output.language.code) < _COMMON]
    return not all(map(pair.article.names.has_kindred, parts))


def _may_be_noun(sequence: TermSequence, at: int) -> bool:
    """German "Essen" is a town, and food. A long compound, such as "Behördenchefin", is mostly a noun too."""
    word = sequence.terms[at].text
    is_likely = len(word) >= _COMPOUND or zipf(word, sequence.language.code) >= _COMMON_NOUN
    return is_likely and _is_capital_anyway(sequence, at) and not word.isupper()


def is_name(sequence: TermSequence, at: int) -> bool:
    """Whether a capitalised word is a name. Only German, or a sentence's first word, needs the parse."""
    language, word = sequence.language, sequence.terms[at].text
    if not _is_capital_anyway(sequence, at):
        return True
    is_unknown = zipf(word, language.code) == RAREST and not language.capitalises_nouns
    role = sequence.roles[at]
    return role.pos not in ("VERB", "AUX") and (is_unknown or role.is_name)


def _is_surely_name(sequence: TermSequence, at: int) -> bool:
    """The tagger takes many common nouns for names, and the entity recogniser others. They seldom err together."""
    if (word := sequence.terms[at].text).lower() in sequence.language.facts.capitalised_nouns:
        return False
    if not _is_capital_anyway(sequence, at) or (len(word) > 1 and word.isupper()):
        return True
    return sequence.roles[at].pos == "PROPN" and sequence.roles[at].is_entity


def _is_capital_anyway(sequence: TermSequence, at: int) -> bool:
    before = sequence.passage.text[sequence.terms[at - 1].end : sequence.terms[at].start] if at else "."
    return sequence.language.capitalises_nouns or any(mark in before for mark in ".:!?")
