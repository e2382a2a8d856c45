"""Adding a glossary's explanations to the text."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.result import Sentence
from plainpress.tasks.steps.words import LexicalSimplifier
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.rendering import Line


def with_explanations(lines: Sequence[Line], words: LexicalSimplifier, language: Language) -> list[Line]:
    """Explains each term once: after its first sentence, or after the sentences that belong with that one."""
    unexplained, waiting, explained = dict(words.explanations), [], []
    for line, following in pairwise([*lines, None]):
        assert line is not None and line.piece is not None
        explained.append(line)
        for start, end, term in words.terms_in(line.piece) if unexplained else ():
            if explanation := unexplained.pop(term, None):
                span = line.piece.span_of(start, end)
                waiting.append(
                    Sentence(explanation if Passage(explanation, ()).is_finished else f"{explanation}.", (span,))
                )
        if waiting and not (following and _belong_together(line, following, language)):
            explained += [Line(sentence, line.source) for sentence in waiting]
            waiting = []
    return explained


def with_explanations_of_rewrite(lines: Sequence[Line], words: LexicalSimplifier, language: Language) -> list[Line]:
    """A free rewrite's words have no place in the source, so an explanation takes the spans of the line before it."""
    explained = with_explanations(lines, words, language)
    for at, line in enumerate(explained):
        if not line.piece:
            explained[at] = replace(line, sentence=Sentence(line.sentence.text, explained[at - 1].sentence.source))
    return explained


def _belong_together(line: Line, following: Line, language: Language) -> bool:
    if following.source.paragraph != line.source.paragraph:
        return False
    is_same_speech = {*line.source.passage.quotations} & {*following.source.passage.quotations}
    return following.source is line.source or bool(
        is_same_speech or language.cohesion.leans_back.search(following.sentence.text)
    )
