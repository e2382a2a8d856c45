"""What the splitter is asked, what it answers, and how far it has got with one sentence."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.text.passage import Passage

_DATELINE = re.compile(r"[•*] |(?:[A-ZÀ-Ý][\w./-]* ){1,3}(?:\([\w/]+\) )?(?:[–—]|--?) (?=[A-ZÀ-Ý])(?!.* [–—-] )")


@dataclass(frozen=True)
class SplitRequest:
    sentence: Passage
    may_drop: Callable[[Passage, int, int], bool] | None = None  # whether an optional clause is dropped, not split off


@dataclass(frozen=True)
class SplitState:
    dateline: Passage  # "LONDON –" or a bullet, which the parser would take for the subject
    pieces: tuple[Passage, ...]
    refusals: tuple[str, ...] = ()  # for each piece that stayed whole although a split was proposed, the reason
    referred_to: tuple[Passage, ...] = ()  # the pieces that the next one refers back to

    @classmethod
    def of(cls, sentence: Passage) -> Self:
        dateline = _DATELINE.match(sentence.text)
        start = dateline.end() if dateline else 0
        return cls(sentence[:start], (sentence[start:],))

    @property
    def sentences(self) -> Sequence[Passage]:
        return (self.dateline + self.pieces[0], *self.pieces[1:]) if self.dateline.text else self.pieces

    def allows(self, whole: Passage, edit: Edit) -> bool:
        """False if the edit would put a sentence between `whole` and one that refers back to it.

        In "A. This came after B. This was because C.", the second "This" would no longer refer to A.
        """
        return not (edit.refers_back and whole in self.referred_to)

    def with_split(self, whole: Passage, edit: Edit, pieces: Sequence[Passage]) -> Self:
        at = self.pieces.index(whole)
        referred_to = (*(pieces[-1:] if whole in self.referred_to else ()), *(pieces[:-1] if edit.refers_back else ()))
        in_place = (*self.pieces[:at], *pieces, *self.pieces[at + 1 :])
        return replace(self, pieces=in_place, referred_to=self.referred_to + referred_to)

    def with_refusal(self, reason: str) -> Self:
        return replace(self, refusals=(*self.refusals, reason))
