"""A relative clause, an apposition or a participle between two commas after the subject.

Before: Ms Lee, who runs the shop, was away on Monday.
After:  Ms Lee runs the shop. Ms Lee was away on Monday.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import grammar_of, resumes
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar, MainClause

if TYPE_CHECKING:
    from spacy.tokens import Span


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    grammar, doc, root = grammar_of(sentence), sentence.doc, sentence.root
    # An aside often leads the parser astray, so the commas say where it is.
    subject = grammar.subject_of(root)
    start = subject.left_edge.i if subject is not None and subject.i < root.i else 0
    opens = next_pause(doc, start)
    resumed = next((token for token in doc[opens + 3 :] if resumes(grammar, token)), None)
    if resumed is None or opens == start:
        return
    closes = max(token.i for token in doc[: resumed.i] if is_pause(token))
    frame, named, aside = doc[:start], doc[start:opens], doc[opens + 1 : closes]
    if len(aside) < 2 or doc[opens].text != doc[closes].text or any(map(grammar.is_finite, doc[:opens])):
        return
    if _has_complement_of_subject(grammar, aside):
        return
    if frame and (frame[0].pos_ != "ADP" or any(token.pos_ in ("VERB", "AUX", "PRON") for token in frame)):
        return
    head = resumed.head if grammar.role(resumed) == "auxiliary" else resumed
    is_parsed = head == root and subject == named.root
    is_plain = aside[0].lower_ in grammar.cues.relatives and not any(map(is_pause, aside)) and not frame
    if (is_parsed or is_plain) and named[0].pos_ not in ("ADP", "SCONJ", "CCONJ", "ADV", "VERB"):
        found = grammar.aside(MainClause(doc, head, resumed, named.root), named, aside)
        if found:
            yield Edit((found[0], piece(frame, found[1], doc[closes + 1 :])))


def _has_complement_of_subject(grammar: FixedOrderGrammar, aside: Span) -> bool:
    """In "The claim, which he made, that she lied, is false", the aside ends at its second comma."""
    openings = (aside.doc[token.i + 1 : token.i + 3] for token in aside if is_pause(token))
    return any(has_word(opening, [grammar.complementiser]) for opening in openings)
