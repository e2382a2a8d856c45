"""Text that remembers where each of its characters stood in the article."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from plainpress.tasks.result import Span
from plainpress.tasks.text.quotations import MARKS

INSERTED = -1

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
        """Less the stray spaces and doubled full stops that exports leave behind: "casa .", "fim..", "( ver"."""
        slips = {index for match in _SLIP.finditer(self.text) for index in range(*match.span())}
        if not slips:
            return self
        kept = [index for index in range(len(self.text)) if index not in slips]
        return replace(self, text="".join(self.text[i] for i in kept), origins=[self.origins[i] for i in kept])

    def __getitem__(self, stretch: slice) -> Self:
        return replace(self, text=self.text[stretch], origins=self.origins[stretch])

    def __add__(self, other: Self) -> Self:
        return replace(self, text=self.text + other.text, origins=[*self.origins, *other.origins])

    @property
    def words(self) -> int:
        return count_words(self.text)

    @property
    def is_finished(self) -> bool:
        """Whether it ends like a sentence, and not like a heading."""
        return self.text.rstrip(MARKS + ")").endswith((".", "!", "?", "…"))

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
