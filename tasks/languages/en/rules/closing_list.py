"""Three or more things that end the sentence.

Before: The library has bought a printer, ten tables and a piano.
After:  The library has bought: - a printer - ten tables - a piano
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_dash
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import main_clause
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_TITLES = words("presidents senators ministers governors judges professors generals kings lords")
_EXAMPLES = words("including include includes included as like")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, main = sentence.doc, main_clause(sentence)
    if main is None or has_word(doc, ("between", "respectively", "both", "or")):
        return
    for first in doc[main.head.i + 1 :]:
        if first.dep_ not in ("dobj", "pobj") or len(first.conjuncts) < 2 or first.left_edge.i != first.head.i + 1:
            continue
        # After a noun's preposition, the list may have begun with that noun: "a tour of Spain, a film and a book".
        is_clear = first.dep_ == "dobj" or first.head.lower_ in _EXAMPLES or first.head.nbor(-1).pos_ == "VERB"
        heads = sorted([first, *first.conjuncts])
        items = _items(doc[first.left_edge.i : end_of(doc)])
        is_names = all(head.pos_ == "PROPN" for head in heads) and first.head.nbor(-1).pos_ != "PROPN"
        if (is_clear or is_names) and len(items) == len(heads) and heads[0] == first and _are_alike(items, heads):
            yield Edit((piece(doc[: first.left_edge.i]), *map(piece, items)), form="list")


def _items(rest: Span) -> list[Span]:
    """Empty unless it runs "A, B and C"."""
    joints = [token for token in rest if token.text in (",", "and")]
    if not joints or joints[-1].text != "and" or has_word(joints[:-1], ("and",)) or any(map(is_dash, rest)):
        return []
    edges = [rest.start - 1, *(joint.i for joint in joints), rest.end]
    return [rest.doc[left + 1 : right] for left, right in pairwise(edges) if right > left + 1]


def _are_alike(items: Sequence[Span], heads: Sequence[Token]) -> bool:
    """Otherwise one may be an apposition, or a word of the first or last item may belong to all."""
    if any(head not in item or any(map(GRAMMAR.is_finite, item)) for head, item in zip(heads, items, strict=True)):
        return False
    if {head.pos_ for head in heads} not in ({"NOUN"}, {"PROPN"}):
        return False
    has_tail = [head != item[-1] for head, item in zip(heads, items, strict=True)]
    if has_tail[-1] and not all(has_tail):
        return False
    if len(items[0]) > 1 and items[0][0].lower_ in _TITLES:
        return False  # "Senators Lee, Hill and Moore"
    if heads[0].pos_ == "PROPN":
        return all(token.text[0].isupper() or token.lower_ in ("the", "-") for token in (*items[0], *items[-1]))
    has_front = [head != item[0] for head, item in zip(heads, items, strict=True)]
    has_determiner = [item[0].pos_ in ("DET", "PRON", "NUM") for item in items]
    is_shared = has_determiner[0] and not all(has_determiner)
    return len(set(has_front)) == 1 and not is_shared
