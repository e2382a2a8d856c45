"""Two clauses, each with its own subject, that "and" or "but" joins.

Before: The firm grew quickly last year and it made a profit.
After:  The firm grew quickly last year. It made a profit.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import follows_pause, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import grammar_of, is_marked, second_conjuncts
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar
from plainpress.tasks.languages.shared.sourcing import with_source

if TYPE_CHECKING:
    from spacy.tokens import Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    grammar, doc = grammar_of(sentence), sentence.doc
    for each in second_conjuncts(sentence):
        joint = each.joint
        if not each.is_clause or is_marked(grammar, joint):  # `contrasting_clause` handles ", but"
            continue
        if _joins_clauses(grammar, joint, each.verb, bool(each.inner_verbs)):
            yield Edit((piece(doc[: joint.i]), with_source(grammar, doc, piece(each.opening, doc[joint.i + 1 :]))))


def _joins_clauses(grammar: FixedOrderGrammar, joint: Token, verb: Token, after_inner_clause: bool) -> bool:
    finite = grammar.finite_of(verb)
    # "Ten were hurt and five left homeless" leaves a second "were" unsaid.
    is_gapped = grammar.is_passive(verb.head) and finite == verb and not grammar.child(verb, "object")
    if finite is None or is_gapped or joint.nbor().lower_ == grammar.complementiser:
        return False
    if follows_pause(joint):
        return True
    if joint.lower_ in grammar.cues.contrasts:
        return not after_inner_clause
    # In "A, B and C left", the "and" may join names. A second "and" leaves open which one joins the clauses.
    rivals = [token for token in joint.doc[max(joint.i - 4, 0) : verb.i] if token != joint]
    is_crowded = any(token.lower_ == joint.lower_ or (is_pause(token) and token.i < joint.i) for token in rivals)
    return not after_inner_clause and not is_crowded
