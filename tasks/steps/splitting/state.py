"""How far the splitter has got with one sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.result import Span
from plainpress.tasks.text.passage import INSERTED, Passage
from plainpress.tasks.text.rendering import Layout

_DATELINE = re.compile(r"[•*] |(?:[A-ZÀ-Ý][\w./-]* ){1,3}(?:\([\w/]+\) )?(?:[–—]|--?) (?=[A-ZÀ-Ý])(?!.* [–—-] )")
_NOTHING = Passage("", ())
_LEAST_GAIN = 3  # words. A statement is not set apart for less


@dataclass(frozen=True, eq=False)
class Clause:
    """A piece of the sentence, as the rules see it: a plain sentence, without what would mislead the parser."""

    passage: Passage
    layout: Layout = "text"
    speaker: Span | None = None
    is_verbatim: bool = False  # somebody's own words, of which none may be added, dropped or moved
    is_final: bool = False
    before: Passage = _NOTHING  # "LONDON –", a bullet, or an opening quotation mark
    after: Passage | None = None  # what stands in place of its full stop: a colon, or a closing mark and ", she said."
    quotations: tuple[Span, ...] | None = None  # the article's, if the one that holds it is hidden from the rules

    @property
    def whole(self) -> Passage:
        """As it is printed."""
        own = self.passage
        if self.after is not None:
            own = own[: len(own.text) - own.text.endswith(".")] + self.after
        return replace(self.before + own, quotations=own.quotations if self.quotations is None else self.quotations)


@dataclass(frozen=True)
class SplitState:
    source: Passage
    clauses: tuple[Clause, ...]
    rules: tuple[str, ...] = ()  # that have been applied
    refusals: tuple[str, ...] = ()  # for each piece that stayed whole although a split was proposed, the reason
    referred_to: tuple[Clause, ...] = ()  # the pieces that the next one refers back to

    @classmethod
    def of(cls, sentence: Passage) -> Self:
        dateline = _DATELINE.match(sentence.text)
        start = dateline.end() if dateline else 0
        return cls(sentence, (Clause(sentence[start:], before=sentence[:start]),))

    @property
    def sentences(self) -> list[Passage]:
        return [clause.whole for clause in self.clauses]

    def allows(self, whole: Clause, edit: Edit) -> bool:
        """Statements and lists do not nest, and nothing may come between a sentence and one that refers back to it.

        In "A. This came after B. This was because C.", the second "This" would no longer refer to A.
        """
        if edit.form == "sentences":
            return not (edit.refers_back and whole in self.referred_to)
        return whole.layout == "text" and not whole.is_verbatim and whole not in self.referred_to

    def with_split(self, whole: Clause, edit: Edit, passages: Sequence[Passage], speaker: Span | None) -> Self:
        first, *middle, last = _as_clauses(whole, edit, passages, speaker)
        pieces = (replace(first, before=whole.before), *middle, replace(last, after=whole.after))
        referred_to = pieces[:-1] if edit.refers_back else ()
        changed = replace(self, rules=(*self.rules, edit.rule), referred_to=self.referred_to + referred_to)
        return changed.with_clauses(whole, pieces)

    def with_clauses(self, old: Clause, new: Sequence[Clause]) -> Self:
        at = self.clauses.index(old)
        referred_to = self.referred_to + ((new[-1],) if old in self.referred_to else ())
        return replace(self, clauses=(*self.clauses[:at], *new, *self.clauses[at + 1 :]), referred_to=referred_to)

    def with_refusal(self, reason: str) -> Self:
        return replace(self, refusals=(*self.refusals, reason))

    def if_worthwhile(self) -> Self:
        """ "He said:" on a line of its own makes nothing easier, unless more has come of it."""
        is_only_opened = len(self.clauses) == 2 and self.clauses[0].layout == "opening"
        if is_only_opened and self.source.words - max(each.words for each in self.sentences) < _LEAST_GAIN:
            return replace(self.of(self.source), refusals=self.refusals)
        return self


def _as_clauses(whole: Clause, edit: Edit, passages: Sequence[Passage], speaker: Span | None) -> list[Clause]:
    like_whole = [replace(whole, passage=passage, before=_NOTHING, after=None) for passage in passages]
    if edit.form == "sentences":  # of an opening, only the last piece still opens
        layout = "text" if whole.layout == "opening" else whole.layout
        return [*(replace(each, layout=layout) for each in like_whole[:-1]), like_whole[-1]]
    last = edit.pieces[0][-1].text
    colon = ".:" if last.endswith(".") else ":"  # an abbreviation keeps its full stop
    after = Passage(colon, (INSERTED,) * len(colon))
    opening = replace(like_whole[0], layout="opening", after=after, is_final=edit.form != "statement")
    if edit.form == "list":
        return [opening, *(replace(item, layout="item", is_final=True) for item in like_whole[1:])]
    said = like_whole[1]
    if said.passage.opens_quoted and said.passage.quotation_at(len(said.passage.text) - 2):  # its marks show its end
        return [opening, replace(said, speaker=speaker)]
    # What follows the source's own colon may be speech that goes on in the next sentence, so its end is not marked.
    if edit.form == "colon":
        return [opening, replace(said, speaker=speaker, is_final=True)]
    return [opening, replace(said, layout="statement", speaker=speaker)]
