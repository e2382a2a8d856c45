"""A passage as the exact checks see it: a sequence of terms, which are its words, amounts and dates.

Terms are compared by their keys. "opened" and "opens" have one key, and so have "3,000" and "three thousand".
"""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from plainpress.tasks.checks.exact.amounts import Amount, read_amounts
from plainpress.tasks.checks.exact.dates import numeric_months
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.result import Span
from plainpress.tasks.text.passage import Passage

Kind = Literal["function", "word", "number", "date"]

_WORD = re.compile(r"[^\W\d_]\w*(?:[-'’·][^\W\d_]\w*)*")
_PAUSE = re.compile(r"[,;:()!?]|\.(?: |$)| [-–—]+ ")
_SHORTEST_STEM = 3
_CONTEXT = 4  # terms on each side
_LONGEST_PARSED = 1000  # characters


@dataclass(frozen=True)
class Term:
    kind: Kind
    key: str
    text: str
    start: int
    end: int
    amount: Amount | None = None
    clause: int = 0  # the clause's index: the number of commas and similar marks before it

    @property
    def is_content(self) -> bool:
        return self.kind != "function"

    @property
    def is_capitalised(self) -> bool:
        return self.kind == "word" and not self.text.islower() and not self.text.split("-")[0].islower()


class Role(NamedTuple):
    """What the parser says of a term. `head` is a term's index."""

    pos: str = ""
    role: str = ""
    head: int = -1
    is_entity: bool = False  # a person, place or body

    @property
    def is_name(self) -> bool:
        return self.pos == "PROPN" or self.is_entity


class TermSequence:
    def __init__(self, passage: Passage, article: Analysis) -> None:
        """The passage is of the article, or of a text that was made from it."""
        self.passage, self.language, self._article = passage, article.language, article

    @classmethod
    def joined(cls, sequences: Sequence["TermSequence"]) -> "TermSequence":
        if len(sequences) == 1:
            return sequences[0]
        return cls(Passage.joined([sequence.passage for sequence in sequences]), sequences[0]._article)

    @cached_property
    def terms(self) -> list[Term]:
        text, language = self.passage.text, self.language
        months = numeric_months(text, language.facts)
        terms = [Term("date", f"month {month}", text[start:end], start, end) for start, end, month in months]
        amounts = read_amounts(self._without(terms), language.code)
        terms += [Term("number", amount.value, text[start:end], start, end, amount) for start, end, amount in amounts]
        blanked = self._without(terms)
        terms += [Term(*_classify(word[0], language), word[0], *word.span()) for word in _WORD.finditer(blanked)]
        pauses = [pause.start() for pause in _PAUSE.finditer(blanked)]
        return [replace(term, clause=bisect(pauses, term.start)) for term in sorted(terms, key=lambda term: term.start)]

    @cached_property
    def keys(self) -> list[str]:
        return [term.key for term in self.terms]

    @cached_property
    def content(self) -> set[str]:
        return {term.key for term in self.terms if term.is_content}

    @cached_property
    def capitalised_runs(self) -> list[range]:
        runs: list[range] = []
        for at, term in enumerate(self.terms):
            if term.is_capitalised:
                goes_on = runs and runs[-1].stop == at and self.terms[at - 1].clause == term.clause
                runs.append(range(runs.pop().start if goes_on else at, at + 1))
        return runs

    @cached_property
    def roles(self) -> list[Role]:
        """One for each term. Lazy, so that a sentence is parsed only when a check suspects an error."""
        roles = [Role()] * len(self.terms)
        if len(self.passage.text) > _LONGEST_PARSED:
            return roles
        for token in self._article.parse([self.passage])[0].doc:
            own, head = self.term_at(token.idx), self.term_at(token.head.idx)
            if own >= 0 and (own != head or token.head == token):  # of a term's tokens, the one that heads it
                is_entity = token.ent_type_.startswith(("PER", "LOC", "GPE", "ORG"))
                roles[own] = Role(token.pos_, self.language.grammar.role(token), -1 if own == head else head, is_entity)
        return roles

    def lists_together(self, keys: set[str]) -> bool:
        """Whether they stand in one run of capitalised words that has an "and" or an "or" in it."""
        coordinators = self.language.grammar.cues.coordinators
        runs = (list(run) for _, run in groupby(self.terms, lambda t: t.is_capitalised or t.text in coordinators))
        lists = (run for run in runs if any(term.text in coordinators for term in run[1:-1]))
        return any(keys <= {term.key for term in run} for run in lists)

    def _without(self, terms: Sequence[Term]) -> str:
        """The text with these terms blanked out. A space would let the figures on both sides pass for one number."""
        return self.passage.edited((term.start, term.end, "\0" * (term.end - term.start)) for term in terms).text

    def term_at(self, index: int) -> int:
        """The term that holds this character, or -1."""
        at = bisect(self.terms, index, key=lambda term: term.start) - 1
        return at if at >= 0 and index < self.terms[at].end else -1

    def find(self, *cues: re.Pattern[str] | None) -> list[range]:
        """The terms of each match."""
        matches = (match for cue in cues if cue for match in cue.finditer(self.passage.text))
        ends = {(self.term_at(match.start()), self.term_at(match.end() - 1)) for match in matches}
        return [range(first, last + 1) for first, last in sorted(ends) if 0 <= first <= last]

    def key(self, at: int) -> str:
        """A position before the first term or after the last has a key too, so that two beginnings or ends match."""
        return self.keys[at] if 0 <= at < len(self.keys) else f"<{at if at < 0 else at - len(self.keys)}>"

    def fit(self, own: range, other: "TermSequence", theirs: range) -> tuple[int, int]:
        """How many terms the two stretches have in common just before them, and just after."""

        def shared(mine: int, its: int, step: int) -> int:
            pairs = ((mine + step * away, its + step * away) for away in range(_CONTEXT))
            same = (self.key(a) == other.key(b) and -1 <= a <= len(self.keys) for a, b in pairs)
            return [*same, False].index(False)

        return shared(own.start - 1, theirs.start - 1, -1), shared(own.stop, theirs.stop, 1)

    def words(self, terms: range) -> str:
        return self.passage.text[self.terms[terms.start].start : self.terms[terms.stop - 1].end]

    def span(self, terms: range | None = None) -> Span:
        """Where the terms, or else the whole passage, stand in their text."""
        if not terms:
            return self.passage.span
        return self.passage.span_of(self.terms[terms.start].start, self.terms[terms.stop - 1].end)


def one(at: int) -> range:
    return range(at, at + 1)


def _classify(word: str, language: Language) -> tuple[Kind, str]:
    facts, lower = language.facts, word.casefold()
    for name, dates in (("month", facts.months), ("day", facts.days)):
        if number := dates.get(word) or dates.get(word.lower()):
            return "date", f"{name} {number}"
    if word.isupper() and len(word) == 2 and word.lower() in language.function_words:  # "US", "IT"
        return "word", word
    if word.lower() in _function_words(language) or facts.negation.fullmatch(word):
        return "function", lower
    joined = re.sub("[-·]", "", lower)
    stem = facts.endings.sub("", joined)
    return "word", stem if len(stem) >= _SHORTEST_STEM else joined


@cache
def _function_words(language: Language) -> frozenset[str]:
    """With the words that the splitter may add."""
    cues = language.grammar.cues
    return language.function_words.union(cues.glue, cues.personal_pronouns, *cues.links.values())
