"""A closing relative clause whose subject is "who" or "which".

Before: The prize went to Ann Lee, who runs a small bakery.
After:  The prize went to Ann Lee. Ann Lee runs a small bakery.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import follows_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for _, pronoun, verb in closing_parts(sentence):
        if verb is None or pronoun.lower_ not in ("who", "which") or not GRAMMAR.is_relative_subject(pronoun):
            continue
        rest, finite = pronoun.doc[pronoun.i + 1 :], GRAMMAR.finite_of(verb)
        main_clause_resumes = any(GRAMMAR.is_finite(token) and follows_pause(token) for token in rest)
        if finite and not main_clause_resumes and (subject := relatives.subject_for(pronoun, verb, finite)):
            yield split_before(pronoun, (subject, rest))
