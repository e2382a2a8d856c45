"""What a draft must meet besides the fact checks: all is told, the glossary is followed, and the level is reached."""

import re
from collections.abc import Iterator

from plainpress.tasks.analysis import levels
from plainpress.tasks.analysis.hard_words import hard_words
from plainpress.tasks.analysis.measure import missed_level
from plainpress.tasks.engines.faults import HEADLINE, Fault
from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.draft import Draft
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import Passage, count_words

ADDRESS_OR_TAG = re.compile(r"https?://[\w./-]*\w|\bwww\.[\w./-]*\w|@[\w-]+\.\w+|</?[a-zA-Z][^<>]{0,200}>")

_MOST_LEFT_OUT = 0.25  # of the words: room for captions, repeats and boilerplate that no pattern knows
_LEAST_WORDS = 5  # a shorter source sentence, such as a subheading, may go without a word
_ENDING = 2  # letters by which a term may be inflected


def broken_rules(draft: Draft, brief: Brief) -> list[Fault]:
    return [*_unsourced(draft, brief), *_untold(draft, brief), *_against_glossary(draft, brief)]


def too_hard(draft: Draft, brief: Brief) -> Iterator[Fault]:
    """If the text misses its level, the sentences that do."""
    language, profile = brief.article.language, brief.profile

    def misses(texts: list[str]) -> bool:
        return bool(missed_level(levels.level_of(round(levels.score(texts, language), 2)), profile))

    if not misses([sentence.text for sentence in draft.sentences]):
        return
    for at, sentence in enumerate(draft.sentences):
        if misses([sentence.text]) and (words := count_words(sentence.text)) > profile.words_per_sentence / 2:
            hard = hard_words([sentence.text], language, profile, ())
            message = f"too hard for {profile.aim}: {words} words" + (f", and {', '.join(hard)}" if hard else "")
            yield Fault(Flag("level-not-reached", message, severity="note"), at)


def holds(text: str, term: str) -> bool:
    """Whether the text has each word of the term, perhaps with another ending or with hyphens."""
    text, words = text.casefold().replace("-", ""), term.casefold().replace("-", "").split()
    return all(word[: max(len(word) - _ENDING, 2 * _ENDING)] in text for word in words)


def _unsourced(draft: Draft, brief: Brief) -> Iterator[Fault]:
    for at, sentence in [*enumerate(draft.sentences), (HEADLINE, draft.headline)]:
        if sentence and not sentence.cites:
            yield Fault(Flag("unsupported", "this sentence names no source sentence", severity="error"), at)
        for found in ADDRESS_OR_TAG.findall(sentence.text) if sentence else ():
            if found not in brief.article.article.text:
                yield Fault(Flag("unsupported", f"the source does not have “{found}”", severity="error"), at)


def _untold(draft: Draft, brief: Brief) -> Iterator[Fault]:
    def lost(number: int, message: str, *, is_repairable: bool = True) -> Fault:
        flag = Flag("omission", message, source=(brief.article.sentences[number].passage.span,))
        return Fault(flag, lost=number, is_repairable=is_repairable)

    told = draft.told
    causes = {number: cause for section, cause in draft.unwritten for number in section}
    untold = [number for number in brief.statements if number not in told]
    for number in filter(causes.__contains__, untold):
        yield lost(number, f"the model did not rewrite this part: {causes[number]}", is_repairable=False)
    if brief.shortens:
        return
    untold = [number for number in untold if number not in causes]
    is_too_much = brief.words(untold) > _MOST_LEFT_OUT * brief.words(brief.statements)
    for number in untold:
        if brief.words([number]) >= _LEAST_WORDS and (is_too_much or number not in draft.left_out):
            yield lost(number, "this source sentence is not told")


def _against_glossary(draft: Draft, brief: Brief) -> Iterator[Fault]:
    """A term need not come each time, since a pronoun may stand for it."""
    text, reported = " ".join(sentence.text for sentence in draft.sentences), set()
    for at, sentence in enumerate(draft.sentences):
        used = {term for _, _, term in brief.glossary.terms_in(Passage(sentence.text, ()))}
        for term in brief.terms(sentence.cites):
            wanted = term.replacement or term.term
            is_due = term.term in used if term.replacement else not brief.shortens
            if is_due and term not in reported and not holds(text, wanted):
                reported.add(term)
                instead = f" for “{term.term}”" if term.replacement else ""
                yield Fault(Flag("glossary", f"the glossary asks for “{wanted}”{instead}"), at)
