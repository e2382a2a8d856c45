"""One article on its way through the engine. Splitting comes between its two halves, for a whole batch at once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from plainpress.tasks.assignment import Assignment
from plainpress.tasks.checks import find_faults
from plainpress.tasks.checks.reading import Reading
from plainpress.tasks.editing.asides import Asides
from plainpress.tasks.editing.easing import load_easer
from plainpress.tasks.editing.selection import select
from plainpress.tasks.layout import Line, typed, with_explanations
from plainpress.tasks.result import Flag, Result, Sentence
from plainpress.tasks.splitting.splitter import Cutting
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.sentences import SourceSentence, find_sentences

SPLIT_TASK_WORDS = 10  # `--task split` leaves a sentence of this length alone
_LEAST_DEFAULT_WORDS = 33  # a level's share alone would leave nothing of a short item

_UNGUARDED = Flag("unguarded", "the paper style splits without the guard, and may have changed the meaning")


class Draft:
    def __init__(self, assignment: Assignment) -> None:
        """Chooses the sentences. `cuttings` then wait to be split."""
        blank, language, settings = assignment.blank, assignment.language, assignment.settings
        self._assignment, self._blank, self.language, self._settings = assignment, blank, language, settings
        self._easer = load_easer(language.code, blank.level, settings.terms)
        found = find_sentences(blank.original, language)
        self._source = self._kept = [replace(each, passage=self._easer.protect(each.passage)) for each in found]
        profile = language.profiles[blank.level] if blank.level else None
        may_go = None
        if profile and settings.keep != 1:
            asides = Asides([sentence.passage for sentence in self._source], language)
            self._kept = self._selected(asides)
            may_go = None if blank.level == "B1" else asides.may_go
        long_above = profile.words_per_sentence if profile else SPLIT_TASK_WORDS
        self.cuttings = [Cutting(sentence.passage, long_above, may_go) for sentence in self._kept]
        self.cuttings[0].may_go = None  # a clause of the lead may be the news itself

    def finish(self) -> Result:
        """Eases the words of the pieces, types them out, checks them and measures them."""
        blank, language = self._blank, self.language
        lines = [
            Line(Sentence(self._easer.ease(piece).text, piece.source_spans(blank.original)), sentence, piece)
            for sentence, cutting in zip(self._kept, self.cuttings, strict=True)
            for piece in cutting.sentences
        ]
        splits = len(lines) - len(self._kept)
        lines = with_explanations(lines, self._easer, language)
        text, placed = typed(lines, one_on_each_line=blank.level == "A1")
        doubts = [
            *([_UNGUARDED] if splits and self._settings.split_style == "paper" else []),
            *self._faults(lines, placed),
        ]
        refusals = Counter(reason for cutting in self.cuttings for reason in cutting.refusals)
        steps = {"splits": splits, "refusals": dict(sorted(refusals.items()))}
        return self._assignment.result(self._source, lines, text, doubts, steps, self._easer.explanations)

    def _selected(self, asides: Asides) -> list[SourceSentence]:
        profile, keep = self.language.profiles[self._settings.level], self._settings.keep
        words = sum(sentence.passage.words for sentence in self._source)
        budget = keep * words if keep else max(profile.keep * words, _LEAST_DEFAULT_WORDS)
        shortened = [replace(each, passage=asides.without_marked(each.passage)) for each in self._source]
        return select(shortened, self._blank.title or "", self.language, profile, budget)

    def _faults(self, lines: Sequence[Line], placed: Sequence[Passage]) -> list[Flag]:
        """The source is compared with the listed edits made, so that only other changes can be faults."""
        given = [sentence.passage for sentence in self._source]
        for sentence in self._kept:
            given[sentence.number] = self._easer.ease(given[sentence.number])
        own = [(line, passage) for line, passage in zip(lines, placed, strict=True) if line.piece]
        output = [Reading(passage, self.language) for _, passage in own]
        source = [Reading(passage, self.language) for passage in given]
        return find_faults(source, output, [[line.source.number] for line, _ in own], self.language)
