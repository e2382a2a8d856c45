"""Articles through a generator. No text leaves here unchecked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from plainpress.tasks.assignment import Assignment
from plainpress.tasks.checks import find_faults
from plainpress.tasks.checks.alignment import align
from plainpress.tasks.checks.comparison import read_eased
from plainpress.tasks.editing.easing import load_easer
from plainpress.tasks.generation.generator import Generator, Request, load_generator, text_of
from plainpress.tasks.generation.sections import sections
from plainpress.tasks.layout import Line, typed, with_explanations
from plainpress.tasks.result import Flag, Result, Sentence
from plainpress.tasks.settings import Settings
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.sentences import SourceSentence, find_sentences


def rewrite(assignments: Sequence[Assignment], settings: Settings) -> list[Result | Assignment]:
    """For each, its result, or an assignment for the edit engine with the flag that says why."""
    generator = load_generator(settings)
    rewrites = [_Rewrite(assignment, generator) for assignment in assignments]
    outputs = iter(generator.generate([request for each in rewrites for request in each.requests], settings.beams))
    return [each.finish([next(outputs) for _ in each.requests]) for each in rewrites]


class _Rewrite:
    def __init__(self, assignment: Assignment, generator: Generator) -> None:
        self._assignment, self._generator = assignment, generator
        self._blank, self._language, self._settings = assignment.blank, assignment.language, assignment.settings
        self._easer = load_easer(self._language.code, None, self._settings.terms)
        self._source = find_sentences(self._blank.original, self._language)
        card, code = generator.card, self._language.code
        prompt = card.prompt(code, self._settings.level)
        cut = sections(self._source, generator.tokenizer, card.section_room(code)) if prompt else []
        self.requests = [Request(card.framed(section, code), prompt or []) for section in cut]

    def finish(self, outputs: Sequence[list[int]]) -> Result | Assignment:
        card, falls_back = self._generator.card, self._settings.fallback == "edit"
        if lack := card.lacks(self._language.code, self._settings.level):
            kind = "unsupported-level" if self._language.code in card.prompts else "unsupported-language"
            skipped = replace(self._blank, status="skipped", flags=(Flag(kind, lack),))
            return self._for_editing(lack) if falls_back else skipped
        texts = [text_of(output, self._generator.tokenizer) for output in outputs]
        made = [sentence.passage for text in texts for sentence in find_sentences(text, self._language)]
        result = self._checked(made, list(self._faults_of_writing(outputs, texts)))
        if falls_back and (faults := [flag for flag in result.flags if flag.kind != "level-not-reached"]):
            kinds = ", ".join(dict.fromkeys(flag.kind for flag in faults))
            return self._for_editing(f"the generated text failed its checks ({kinds}): {faults[0].message}")
        return result

    def _for_editing(self, cause: str) -> Assignment:
        flag = Flag("fallback", f"this is the edit engine's text, because {cause}")
        return replace(self._assignment, blank=replace(self._blank, engine="edit", flags=(flag,)))

    def _faults_of_writing(self, outputs: Sequence[list[int]], texts: Sequence[str]) -> Iterator[Flag]:
        limit = self._generator.card.search.max_length
        for number, (output, text) in enumerate(zip(outputs, texts, strict=True), 1):
            subject = f"the output for section {number} of {len(texts)}" if len(texts) > 1 else "the output"
            if len(output) >= limit:
                yield Flag("length-limit", f"{subject} was cut off at the model's limit of {limit:,} tokens")
            if not any(map(str.isalpha, text)):
                yield Flag("empty-output", f"{subject} has no words")
            if "\ufffd" in text:
                yield Flag("unknown-character", f"{subject} has a character that the model cannot write")

    def _checked(self, made: Sequence[Passage], faults: list[Flag]) -> Result:
        """Aligns the sentences to the source's, applies the glossary, types them out and checks them."""
        if not any(sentence.words for sentence in made):
            return replace(self._blank, status="review", flags=tuple(faults))
        read = partial(read_eased, language=self._language)
        source = [read(self._easer.ease(sentence.passage)) for sentence in self._source]
        alignment = align(source, [read(self._easer.ease(sentence)) for sentence in made])
        lines = with_explanations(self._lines(made, alignment), self._easer, self._language)
        for number, line in enumerate(lines):
            if not line.piece:  # an explanation, whose span is one of the generated text
                lines[number] = replace(line, sentence=Sentence(line.sentence.text, lines[number - 1].sentence.source))
        text, placed = typed(lines, one_on_each_line=self._blank.level == "A1")
        output = [read(passage) for line, passage in zip(lines, placed, strict=True) if line.piece]
        faults = faults + find_faults(source, output, alignment, self._language, self._blank.title or "")
        steps = {"splits": 0, "refusals": {}, "sections": len(self.requests)}
        return self._assignment.result(self._source, lines, text, faults, steps, self._easer.explanations)

    def _lines(self, made: Sequence[Passage], alignment: Sequence[Sequence[int]]) -> list[Line]:
        """A sentence goes into the paragraph of its source, or with the one before it."""
        lines, origin = [], self._source[0]
        for sentence, numbers in zip(made, alignment, strict=True):
            origins: list[SourceSentence] = [self._source[number] for number in numbers]
            origin = origins[0] if origins else origin
            spans = tuple(each.passage.span_of(0, len(each.passage.text)) for each in origins)
            lines.append(Line(Sentence(self._easer.ease(sentence).text, spans), origin, sentence))
        return lines
