"""What a generator wrote for one article, aligned to the source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from plainpress.tasks.checks.alignment import align
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.interfaces.profile import NO_LEVEL, Profile
from plainpress.tasks.result import Flag, Sentence
from plainpress.tasks.steps.explanations import with_explanations_of_rewrite
from plainpress.tasks.steps.glossary_terms import shipped_explanations
from plainpress.tasks.steps.words import lexical_simplifier
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.rendering import Line
from plainpress.tasks.text.sentences import find_sentences


class Output(NamedTuple):
    text: str
    is_cut_off: bool  # at the model's limit
    guesses: Sequence[
        tuple[int, float]
    ] = ()  # the tokens that the model was not sure of: each one's offset and probability


@dataclass(frozen=True)
class WrittenSection:
    sentences: range  # of the source
    outputs: Sequence[Output]  # one for each beam. The draft takes the first


@dataclass(frozen=True)
class Draft:
    article: Analysis
    profile: Profile
    sections: Sequence[WrittenSection]
    limit: int  # of an output, in tokens
    is_careful: bool = False

    @cached_property
    def written(self) -> list[tuple[int, Passage]]:
        """Each sentence, after the number of its section."""
        rules = self.article.language.sentence_rules
        return [
            (number, sentence.passage)
            for number, section in enumerate(self.sections)
            for sentence in find_sentences(section.outputs[0].text, rules)
        ]

    @property
    def has_words(self) -> bool:
        return any(sentence.words for _, sentence in self.written)

    def guesses(self, at: int) -> list[float]:
        """The probabilities of those in one of `written`."""
        section, sentence = self.written[at]
        return [
            chance for offset, chance in self.sections[section].outputs[0].guesses if offset in range(*sentence.span)
        ]

    def faults_of_writing(self) -> Iterator[tuple[int, Flag]]:
        """Each after the number of its section."""
        count = len(self.sections)
        for number, (text, is_cut_off, _) in enumerate(section.outputs[0] for section in self.sections):
            subject = f"the output for section {number + 1} of {count}" if count > 1 else "the output"
            if is_cut_off:
                yield (
                    number,
                    Flag("length-limit", f"{subject} was cut off at the model's limit of {self.limit:,} tokens"),
                )
            if not any(map(str.isalpha, text)):
                yield number, Flag("empty-output", f"{subject} has no words")
            if "\ufffd" in text:
                yield number, Flag("unknown-character", f"{subject} has a character that the model cannot write")

    def candidate(self) -> Candidate:
        """With the glossary's replacements, and a line for each of `written`."""
        article, made = self.article, [sentence for _, sentence in self.written]
        glossary = lexical_simplifier(article.language, NO_LEVEL, article.glossary)
        source = [glossary.simplify(each.passage) for each in article.sentences]
        edited = list(map(glossary.simplify, made))
        return Candidate(
            engine="generate",
            source=article,
            profile=self.profile,
            lines=_lines(article, made, edited, align(article, source, edited)),
            edited_source=source,
            is_free_rewrite=True,
            statistics={"sections": len(self.sections)},
            flags=tuple(flag for _, flag in self.faults_of_writing()),
        )


def explained(candidate: Candidate) -> Candidate:
    """With the glossary's explanations in the text, and those of other hard words beside it."""
    language, texts = candidate.source.language, [line.sentence.text for line in candidate.lines]
    glossary = lexical_simplifier(language, NO_LEVEL, candidate.source.glossary)
    shipped = shipped_explanations(texts, language.code, candidate.profile, glossary.explanations)
    return replace(
        candidate,
        lines=with_explanations_of_rewrite(candidate.lines, glossary, language),
        explanations=tuple(dict.fromkeys(shipped.values())),
        explained={*glossary.explanations, *shipped},
    )


def _lines(
    article: Analysis, made: Sequence[Passage], edited: Sequence[Passage], alignment: Sequence[Sequence[int]]
) -> list[Line]:
    """A sentence goes into the paragraph of its first source sentence, or else of the sentence before it."""
    lines, position = [], article.sentences[0]
    for piece, sentence, numbers in zip(made, edited, alignment, strict=True):
        position = article.sentences[numbers[0]] if numbers else position
        spans = tuple(article.sentences[number].passage.span for number in numbers)
        lines.append(Line(Sentence(sentence.text, spans), position, piece, tuple(numbers)))
    return lines
