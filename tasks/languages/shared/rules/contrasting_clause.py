"""A second clause after a comma and "but". Found by the comma, so it does not depend on the parser's root.

Before: The shop opened on Monday, but the bank is still closed.
After:  The shop opened on Monday. But the bank is still closed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import is_dash, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import grammar_of, is_marked
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar
from plainpress.tasks.languages.shared.sourcing import with_source

if TYPE_CHECKING:
    from spacy.tokens import Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    grammar, doc = grammar_of(sentence), sentence.doc
    for joint in doc[2:-3]:
        if is_marked(grammar, joint) and _opens_clause(grammar, joint):
            yield Edit((piece(doc[: joint.i]), with_source(grammar, doc, piece(doc[joint.i :]))))


def _opens_clause(grammar: FixedOrderGrammar, joint: Token) -> bool:
    doc, following = joint.doc, joint.nbor()
    is_adverb = joint.pos_ == "ADV" and joint.head == following  # "so far", "so many"
    dashes = [token.i for token in doc if is_dash(token)]
    is_in_aside = len(dashes) > 1 and dashes[0] < joint.i < dashes[-1]
    if is_adverb or is_in_aside or following.pos_ == "SCONJ" or is_pause(following) or joint.nbor(-1).text == ";":
        return False
    finite = next(filter(grammar.is_finite, doc[joint.i :]), joint)
    verb = finite.head if grammar.role(finite) == "auxiliary" else finite
    subject = grammar.subject_of(finite) or grammar.subject_of(verb)
    return grammar.is_impersonal(finite) or (subject is not None and subject.i > joint.i)
