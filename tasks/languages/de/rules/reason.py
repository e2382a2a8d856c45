"""A closing clause with "weil" or "da".

Before: Das Spiel fiel am Sonntag aus, weil der Regen den Platz flutete.
After:  Das Spiel fiel am Sonntag aus. Denn der Regen flutete den Platz.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_dash, runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Piece, piece
from plainpress.tasks.languages.de.clauses import (
    closing_clauses,
    is_loosely_attached,
    main_verbs,
    parts_after_pause,
    subject_first,
)
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_finite, is_subjunctive

if TYPE_CHECKING:
    from spacy.tokens import Span


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, sentence.root
    for clause, _ in parts_after_pause(sentence):
        verb = clause[0].head
        if clause[0].lower_ not in ("weil", "da") or clause[0].tag_ != "KOUS" or not is_finite(verb):
            continue
        if not runs_to_end(verb) or not is_loosely_attached(root, clause, verb):
            continue
        is_simple = (clause, verb) in closing_clauses(sentence)
        if second := (subject_first("denn", clause[1:]) if is_simple else None) or _as_it_stands(sentence, clause):
            yield Edit((piece(doc[: clause.start]), second), refers_back=True)


def _as_it_stands(sentence: ParsedSentence, clause: Span) -> Piece | None:
    """Where the verb cannot be moved safely, "Der Grund ist, dass" keeps the order of the words."""
    has_more = main_verbs(clause) or any(map(is_dash, clause.doc)) or has_word(clause[1:], ("weil", "da", "dass", ":"))
    # After a comma with no new clause, the main clause may resume.
    after_commas = (token for token in clause[1:] if token.nbor(-1).text == ",")
    resumes = any(token.tag_ not in ("KOUS", "KOUI", "PRELS") for token in after_commas)
    # After "ist absurd", the clause backs the judgement, and is not the cause.
    is_judgement = any(child.dep_ == "pd" and child.tag_ == "ADJD" for child in sentence.root.children)
    # "Den Hut tragen Männer" is no statement without its reason.
    needs_reason = sentence.doc[0].lower_ in ("den", "einen")
    if has_more or resumes or is_judgement or needs_reason or is_subjunctive(sentence.root):
        return None
    return piece("der Grund", "war" if GRAMMAR.is_past(sentence.root) else "ist", ", dass", clause[1:])
