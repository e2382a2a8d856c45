"""A closing relative clause whose subject is "que".

Before: A polícia prendeu Rui Melo, que negou todas as acusações.
After:  A polícia prendeu Rui Melo. Rui Melo negou todas as acusações.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import follows_pause, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.grammar import GRAMMAR, is_plural
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, pronoun, verb in closing_parts(sentence):
        if verb is None or pronoun.lower_ != "que":
            continue
        if GRAMMAR.cues.reporting.fullmatch(main.head.text) and is_pause(main.head.nbor()):
            continue  # in "afirmou, em nota, que …" it is no relative pronoun
        rest, finite = main.doc[pronoun.i + 1 :], GRAMMAR.relative_verb(pronoun, verb)
        main_clause_resumes = any(GRAMMAR.is_finite(token) and follows_pause(token) for token in rest)
        if finite and not main_clause_resumes and (subject := relatives.subject_for(pronoun, is_plural(finite))):
            yield split_before(pronoun, (subject, rest))
