"""Finding a closing phrase that opens with a preposition, and the participle in it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts
from plainpress.tasks.languages.shared.grammar import MainClause

if TYPE_CHECKING:
    from spacy.tokens import Token


PREPOSITIONS = ("including", "with", "after", "before")


def prepositional_parts(sentence: ParsedSentence, *prepositions: str) -> Iterator[tuple[MainClause, Token]]:
    """Each of these prepositions that follows a comma and takes all the rest of the sentence, with no clause in it."""
    for main, opener, verb in closing_parts(sentence):
        if verb is None and opener.lower_ in prepositions and runs_to_end(opener):
            has_clause = any(map(GRAMMAR.is_finite, main.doc[opener.i + 1 :])) or GRAMMAR.verbs_between(main, opener.i)
            if not has_clause:
                yield main, opener


def participle_after(main: MainClause, preposition: Token) -> Token | None:
    """The one "-ing" form that the preposition takes, if the sentence is in the past."""
    verb = next((child for child in preposition.rights if child.dep_ == "pcomp" and child.tag_ == "VBG"), None)
    has_another = any(
        token.tag_ == "VBG" and token.dep_ not in ("amod", "compound") and token.nbor(-1).pos_ != "ADP"
        for token in main.doc[preposition.i + 1 :]
        if token != verb
    )
    if preposition.lower_ == "after" and verb is None and preposition.nbor().lower_ == "being":
        verb = preposition.nbor()
    is_past = main.finite.tag_ == "VBD" or (preposition.lower_ == "after" and GRAMMAR.is_past(main.finite))
    # "Lee faces a ban after failing a test" tells one event, but "pupils work better after eating" a habit.
    is_named = main.subject is not None and main.subject.tag_ == "NNP"
    is_past |= preposition.lower_ == "after" and is_named and main.head.lower_ in ("faces", "misses", "returns")
    return verb if is_past and not has_another else None
