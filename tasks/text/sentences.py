"""Sentence boundaries, from punctuation and each language's abbreviations. In doubt, a sentence goes on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from plainpress.tasks.result import Span
from plainpress.tasks.text.paragraphs import break_between, find_paragraphs
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.quotations import MARKS, find_quotations

_STOP = re.compile(rf"(?<![.!?…])(?P<stop>[.!?…]++)(?P<closers>[{MARKS})\]]*+)\s++")
_NEXT_WORD = re.compile(rf"(?:[—–+•-]{{1,3}}\s*)?[{MARKS}(\[¿¡#@£$€+]{{0,3}}(?P<word>\w+)(?P<dot>\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.-?)*[^\W\d]")  # J, U.S, z.B, H.-J
_ROMAN = re.compile(r"[IVX]{2,5}")
_ORDINAL = re.compile(r"(?:\d{1,2}\.?[-–/])?\d{1,3}|\d{1,2}\.\d{1,2}")  # 9, 9.-12, 24.12
_LOOK_BACK = 60  # characters: enough for the two words before a full stop
_LONGEST_ASIDE = 200  # characters; a bracket that stays open longer is treated as a typo


@dataclass(frozen=True, kw_only=True)
class SentenceRules:
    """One language's words around a full stop. All are in lower case, and abbreviations lack their last full stop."""

    function_words: frozenset[str]
    abbreviations: frozenset[str]  # may end a sentence: "etc."
    leading_abbreviations: frozenset[str]  # never do: "Dr."
    number_abbreviations: frozenset[str]  # are also plain words, and abbreviations only before a number: "No. 10"
    dotted_ordinals: bool = False  # "9." means "ninth"
    before_ordinals: frozenset[str] = frozenset()  # after these a number is an ordinal: "am 9."
    before_cardinals: frozenset[str] = frozenset()  # and after these it is not: "Platz 9."

    def is_ordinal(self, previous: str, word: str, following: str) -> bool:
        """Whether the full stop after this word may make it an ordinal."""
        if not self.dotted_ordinals or not _ORDINAL.fullmatch(word):
            return False
        return previous not in self.before_cardinals or following.isdigit()


@dataclass(frozen=True)
class SourceSentence:
    passage: Passage
    number: int
    paragraph: int
    paragraph_break: str  # what stands before its paragraph


def find_sentences(text: str, rules: SentenceRules) -> list[SourceSentence]:
    sentences: list[SourceSentence] = []
    previous_end = 0
    for number, paragraph in enumerate(find_paragraphs(text)):
        paragraph_break = break_between(text, previous_end, paragraph[0])
        quotations = find_quotations(text, paragraph)[::-1]
        for start, end in _sentence_spans(text, paragraph, rules):
            inside = []
            while quotations and quotations[-1][0] < end:
                inside.append(quotations.pop())
            if inside and inside[-1][1] > end:
                quotations.append(inside[-1])
            passage = Passage.cut_from(text, (start, end), tuple(inside)).without_slips()
            if passage.text:
                sentences.append(SourceSentence(passage, len(sentences), number, paragraph_break))
        previous_end = paragraph[1]
    return sentences


def _sentence_spans(text: str, paragraph: Span, rules: SentenceRules) -> Iterator[Span]:
    start, end = paragraph
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, start, stop, rules):
            yield start, stop.end("closers")
            start = stop.end()
    yield start, end


def _ends_sentence(text: str, start: int, stop: re.Match[str], rules: SentenceRules) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    before = text[max(start, stop.start() - _LOOK_BACK) : stop.start()].split()
    if not following or not before or following["word"].islower() or _inside_brackets(text, start, stop):
        return False
    next_word = following["word"]
    # A capitalised function word shows a new sentence even where nouns and names are capitalised too.
    is_initial = len(next_word) == 1 and following["dot"]
    opens_sentence = next_word.lower() in rules.function_words and next_word.istitle() and not is_initial
    if stop["stop"] in ("...", "…") or ")" in stop["closers"]:
        return opens_sentence or stop["stop"] == "."
    if stop["stop"] != "." or stop["closers"]:
        return True

    word = before[-1].lstrip(MARKS + "([")
    previous = before[-2].lstrip(MARKS + "([").lower() if len(before) > 1 else ""
    short_forms = {word.lower(), word.lower().rpartition("-")[2], previous + word.lower()}
    if word.isupper() and len(word) > 1 and "." not in word:  # "the PM." is not "p.m."
        short_forms = set()
    if short_forms & rules.leading_abbreviations:
        return False
    if word.lower() in rules.number_abbreviations and next_word[0].isdigit():
        return False
    if short_forms & rules.abbreviations or _is_initials(word):
        return opens_sentence
    if word.isdigit() and len(word) <= 2 and not previous:  # the number of a list item
        return False
    if rules.is_ordinal(previous, word, next_word) or (_ROMAN.fullmatch(word) and rules.dotted_ordinals):
        return opens_sentence and previous not in rules.before_ordinals
    return True


def _is_initials(word: str) -> bool:
    return bool(_INITIALS.fullmatch(word)) and (word.isascii() or word.isupper())


def _inside_brackets(text: str, start: int, stop: re.Match[str]) -> bool:
    before = text[max(start + 1, stop.start() - _LONGEST_ASIDE) : stop.end()]
    after = text[stop.end() : stop.end() + _LONGEST_ASIDE].partition("\n")[0]
    return before.rfind("(") > before.rfind(")") and ")" in after.partition("(")[0]
