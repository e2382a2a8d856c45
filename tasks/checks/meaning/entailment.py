"""Has the checker read a pair, window by window."""

import math
from collections.abc import Sequence
from dataclasses import replace

from plainpress.tasks.checks.meaning.evidence import TITLE, find_evidence
from plainpress.tasks.checks.meaning.layout import FAULTS, Scores, decode, encode
from plainpress.tasks.checks.meaning.windows import Evidence, Window, plan_windows
from plainpress.tasks.interfaces.check import AlignedPair, Entailment, Verdict
from plainpress.tasks.models.checker import Checker
from plainpress.tasks.text.passage import LONGEST_SENTENCE

_SECOND_LOOK_FROM = 0  # log odds
# The log odds of a link between two sentences.
_BY_WORDS = 3  # added where their words and order suggest it too
_SECOND_LINK_FROM = 4  # needed for an output sentence's further links
_ONLY_LINK_FROM = 1  # enough for a source sentence that would otherwise seem dropped
_BLANK = [3]  # the unknown token, for a sentence that the tokeniser makes nothing of


def with_entailment(pair: AlignedPair, checker: Checker) -> AlignedPair:
    """The pair with the checker's findings, and with its changed sentences aligned by meaning."""
    evidence = find_evidence(pair)
    reading = _Reading(pair, checker)
    for window in reading.windows(evidence):
        reading.read(window)
        # A sentence may only look wrong because what supports it did not fit into the window.
        for at in window.judged:
            if reading.verdicts[at].odds >= _SECOND_LOOK_FROM:
                [own] = reading.windows({at: evidence[at].widened()})
                if not set(own.source) <= set(window.source):
                    reading.read(own)
    return replace(pair, alignment=reading.alignment(), entailment=Entailment(reading.verdicts, reading.losses))


class _Reading:
    """Where two windows judge one sentence, the milder finding counts: the other window lacked something."""

    def __init__(self, pair: AlignedPair, checker: Checker) -> None:
        self._checker = checker
        source = [*(sentence.text for sentence in pair.edited_source), pair.source.article.title or ""]  # at TITLE
        self._source, self._output = (
            [checker.tokenise(text[:LONGEST_SENTENCE]) or _BLANK for text in side]
            for side in (source, [sentence.text for sentence in pair.output])
        )
        self._lengths = [*map(len, self._source)], [*map(len, self._output)]
        self._by_words = pair.alignment
        self._links: dict[int, dict[int, float]] = {}  # by output sentence, then by source sentence
        self.verdicts: dict[int, Verdict] = {}
        self.losses: dict[int, float] = {}

    def windows(self, evidence: dict[int, Evidence]) -> list[Window]:
        return list(plan_windows(*self._lengths, evidence))

    def read(self, window: Window) -> None:
        scores = self._scores(window)
        for number, odds in zip(window.source, scores.losses, strict=True):
            self.losses[number] = min(odds, self.losses.get(number, math.inf))
        for at, faults, links in zip(window.output, scores.faults, scores.links, strict=True):
            verdict = _verdict(faults)
            if at in window.judged and (at not in self.verdicts or verdict.odds < self.verdicts[at].odds):
                self.verdicts[at] = verdict
                linked = (each for each in zip(window.source, links, strict=True) if each[0] != TITLE)
                self._links[at] = {number: odds + _BY_WORDS * (number in self._by_words[at]) for number, odds in linked}

    def alignment(self) -> list[list[int]]:
        """For each output sentence: the likeliest source sentence, and any other that is likely."""
        origins = [list(numbers) for numbers in self._by_words]
        for at, links in self._links.items():
            least = min(_SECOND_LINK_FROM, max(links.values()))
            origins[at] = [number for number, odds in links.items() if odds >= least]
        used = {number for numbers in origins for number in numbers}
        ranked = sorted((-odds, at, number) for at, links in self._links.items() for number, odds in links.items())
        for against, at, number in ranked:
            if number not in used and -against >= _ONLY_LINK_FROM:
                origins[at].append(number)
                used.add(number)
        return list(map(sorted, origins))

    def _scores(self, window: Window) -> Scores:
        encoded = encode(window, self._source, self._output)
        return decode(encoded, self._checker.read(encoded.tokens))


def _verdict(faults: Sequence[float]) -> Verdict:
    most = max(faults)
    return Verdict(most + math.log(sum(math.exp(odds - most) for odds in faults)), FAULTS[faults.index(most)])
