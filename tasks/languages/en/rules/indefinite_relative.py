"""A relative clause without a comma, on one thing that the sentence has just brought up.

Before: The club has bought a new bus that can carry sixty fans.
After:  The club has bought a new bus. This bus can carry sixty fans.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import main_clause, may_resume, split_before
from plainpress.tasks.languages.word_lists import words

# After "This leader", these would read as the leader, though they may be the main clause's subject.
_PERSONAL = words("he him his himself she her herself")
_IMPERSONAL = words("it its itself")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = main_clause(sentence)
    if main is None or not GRAMMAR.is_past(main.finite):
        return
    doc = main.doc
    for pronoun in doc[main.head.i + 3 : -4]:
        if pronoun.lower_ not in ("that", "which", "who") or not relatives.is_on_one_new_thing(pronoun):
            continue
        verb = GRAMMAR.clause_from(doc, pronoun.i)
        if verb is None or verb.head != pronoun.nbor(-1) or not GRAMMAR.is_relative_subject(pronoun):
            continue
        rest = doc[pronoun.i + 1 :]
        is_person = pronoun.lower_ == "who" or relatives.is_person(pronoun.nbor(-1))
        if has_word(rest, _PERSONAL if is_person else _IMPERSONAL) or relatives.has_loose_reflexive(rest):
            continue
        if not may_resume(GRAMMAR, pronoun) and not any(map(is_pause, rest)):
            yield split_before(pronoun, ("this", pronoun.nbor(-1), rest))
