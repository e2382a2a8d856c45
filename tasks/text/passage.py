"""Text that remembers where each of its characters stood in the article."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from plainpress.tasks.result import Span
from plainpress.tasks.text.quotations import MARKS

Replacement: TypeAlias = tuple[int, int, str]  # a stretch of a passage's text, and what replaces it

INSERTED = -1
LONGEST_SENTENCE = 2000  # characters. Patterns and checks that take more than linear time leave a longer one alone
LETTERS = re.compile(r"[^\W\d_]+")
COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")  # a word, with any hyphens in it

_INVISIBLE = "\u00ad\u200b\u2060\ufeff"  # soft hyphen, zero-width spaces, byte-order mark
_UNTIDY = re.compile(f"[^\\S ]|  |[{_INVISIBLE}\u0300-\u036f\ud800-\udfff]")
_WRAP_AT_HYPHEN = re.compile(r"\w-[\r\n]\s*+(?!(?:and|or|und|oder|bzw|e|ou)\b)")  # but "pre- and post-war"
_SLIP = re.compile(
    r"""(?:(?<=[^.\s][.!?])|(?<=[.!?]["”])) \.$|(?<=[^.\s]\.)\.$"""  # a second full stop, but no ellipsis
    r"""|(?<=[^.\s]) (?=[,;](?: |$)|\.(?: (?!\.)|$)|\))|(?<=\() """
)
_WORD = re.compile(r"[^\W_]\S*")


def count_words(text: str) -> int:
    """Words are what stands between spaces and holds a letter or a digit."""
    return len(_WORD.findall(text))


@dataclass(frozen=True)
class Passage:
    text: str
    origins: Sequence[int]  # for each character, its offset in the article, or INSERTED
    quotations: tuple[Span, ...] = ()  # the article's quotations that reach into this passage

    @classmethod
    def cut_from(cls, article: str, span: Span, quotations: tuple[Span, ...] = ()) -> Self:
        """A stretch of the article, with single plain spaces, composed accents and nothing invisible."""
        start, end = span
        if not _UNTIDY.search(article, start, end):
            return cls(article[start:end], range(start, end), quotations)
        characters: list[str] = []
        origins: list[int] = []
        wrap_end = 0
        for offset, character in enumerate(article[start:end], start):
            previous = characters[-1] if characters else " "
            if character in _INVISIBLE or (character.isspace() and previous == " "):
                continue
            if previous == "-" and (wrap := _WRAP_AT_HYPHEN.match(article, offset - 2, end)):
                wrap_end = wrap.end()
            if offset < wrap_end:
                continue
            if unicodedata.combining(character):
                composed = unicodedata.normalize("NFC", previous + character)
                if len(composed) == 1:
                    characters[-1] = composed
                    continue
            if unicodedata.category(character) == "Cs":  # half an emoji: JSON allows it, spaCy does not
                character = "\ufffd"
            characters.append(" " if character.isspace() else character)
            origins.append(offset)
        text = "".join(characters).rstrip()
        return cls(text, origins[: len(text)], quotations)

    def without_slips(self) -> Self:
        """Removes stray spaces and doubled full stops left by exports: "casa .", "fim..", "( ver"."""
        return self.edited((*slip.span(), "") for slip in _SLIP.finditer(self.text))

    @classmethod
    def joined(cls, passages: Sequence[Self]) -> Self:
        origins = [origin for passage in passages for origin in (INSERTED, *passage.origins)]
        quotations = {span for passage in passages for span in passage.quotations}
        return cls(" ".join(passage.text for passage in passages), origins[1:], tuple(sorted(quotations)))

    def edited(self, edits: Iterable[Replacement]) -> Self:
        """Applies the edits; if two overlap, the first given wins. New text maps to the span that it replaces."""
        taken: set[int] = set()
        made = []
        for start, end, new in edits:
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                made.append((start, end, new))
        if not made:
            return self
        texts, origins, done = [], [], 0
        for start, end, new in sorted(made):
            texts += [self.text[done:start], new]
            origins += [*self.origins[done:start], *[self.origins[start]] * (len(new) - 1)]
            origins += [self.origins[end - 1]] * bool(new)
            done = end
        return replace(self, text="".join([*texts, self.text[done:]]), origins=[*origins, *self.origins[done:]])

    def quoting(self, stretches: Iterable[Span]) -> Self:
        """With these stretches of its text counted as quotations."""
        return replace(self, quotations=(*self.quotations, *(self.span_of(*stretch) for stretch in stretches)))

    def span_of(self, start: int, end: int) -> Span:
        """The one stretch of the article that covers this stretch of the text."""
        origins = [origin for origin in self.origins[start:end] if origin != INSERTED]
        return (min(origins), max(origins) + 1) if origins else (0, 0)

    def __getitem__(self, stretch: slice) -> Self:
        return replace(self, text=self.text[stretch], origins=self.origins[stretch])

    def __add__(self, other: Self) -> Self:
        return replace(self, text=self.text + other.text, origins=[*self.origins, *other.origins])

    @property
    def span(self) -> Span:
        """The one stretch of the article that covers all of the text."""
        return self.span_of(0, len(self.text))

    @property
    def words(self) -> int:
        return count_words(self.text)

    @property
    def is_finished(self) -> bool:
        """Whether it ends like a sentence, and not like a heading."""
        return self.text.rstrip(MARKS + ")").endswith((".", "!", "?", "…"))

    @property
    def opens_quoted(self) -> bool:
        """Whether its first word is quoted speech. A protected term counts as a quotation too, but has no mark."""
        quotation = self.quotation_at(0)
        return quotation is not None and (quotation[0] < self.origins[0] or not self.text[0].isalnum())

    def quotation_at(self, index: int) -> Span | None:
        """The quotation that holds the character at this index, its marks included."""
        origin = self.origins[index]
        return next((span for span in self.quotations if span[0] <= origin < span[1]), None)

    def source_spans(self, article: str) -> tuple[Span, ...]:
        """The stretches of the article that this text came from, in the article's order."""
        spans: list[Span] = []
        for origin in sorted(set(self.origins) - {INSERTED}):
            end = origin + 1
            while end < len(article) and unicodedata.combining(article[end]):
                end += 1
            if spans and (spans[-1][1] >= origin or not _WORD.search(article, spans[-1][1], origin)):
                spans[-1] = (spans[-1][0], end)
            else:
                spans.append((origin, end))
        return tuple(span for span in spans if len(spans) == 1 or _WORD.search(article, *span))
