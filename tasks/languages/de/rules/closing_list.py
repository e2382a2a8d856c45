"""Three or more noun phrases at the end of the sentence.

Before: Zum Programm gehören ein großes Konzert, eine Lesung im Park und ein Markt für Kinder.
After:  Zum Programm gehören: - ein großes Konzert - eine Lesung im Park - ein Markt für Kinder
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import main_verb
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_verb

if TYPE_CHECKING:
    from spacy.tokens import Span

_LEAST_WORDS = 8


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    if root is None:
        return
    for first in root.rights:
        listed = doc[first.left_edge.i : end_of(doc)]
        is_last = first.dep_ in ("sb", "oa", "pd") and first.right_edge.i >= listed.end - 1
        if not is_last or len(listed) < _LEAST_WORDS or any(map(is_pause, doc[: listed.start])):
            continue
        subject = GRAMMAR.subject_of(root)
        if subject is None or (subject != first and subject.i >= listed.start) or not _starts_clearly(listed):
            continue
        joints = [token for token in listed if is_pause(token) or token.tag_ == "KON"]
        if len(joints) < 2 or [joint.text for joint in joints] != [","] * (len(joints) - 1) + ["und"]:
            continue
        ends = [listed.start - 1, *(joint.i for joint in joints), listed.end]
        items = [doc[start + 1 : end] for start, end in pairwise(ends)]
        if all(map(_is_item, items)) and _are_alike(items):
            yield Edit((piece(doc[: listed.start]), *map(piece, items)), form="list")


def _starts_clearly(listed: Span) -> bool:
    """In "nannte das Bündnis Brände, Lärm und …", the first words are no part of the list."""
    return not (listed[0].tag_ == "ART" and listed[1].tag_ == "NN" and listed[2].tag_ == "NN")


def _is_item(item: Span) -> bool:
    if not item or item[0].tag_ not in ("ART", "NN", "NE", "ADJA", "CARD") or item[-1].text.endswith("-"):
        return False
    is_plain = not any(map(is_verb, item)) and item.root.dep_ != "app" and not has_word(item, ('"',))
    return is_plain and item[-1].tag_ in ("NN", "NE", "$(")


def _are_alike(items: list[Span]) -> bool:
    """If only the last item has a phrase after it, or only the first a word before it, that may belong to all."""
    has_phrase = [any(token.tag_.startswith("APPR") or token.dep_ == "ag" for token in item) for item in items]
    has_modifier = [item[0].tag_ in ("ART", "ADJA", "CARD") for item in items]
    if has_phrase[0] and not (has_modifier[1] or has_phrase[1]):
        return False  # "Geld für Bücher, Tische und …": the list may start inside the first item
    return (any(has_phrase[:-1]) or not has_phrase[-1]) and (any(has_modifier[1:]) or not has_modifier[0])
