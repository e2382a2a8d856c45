"""A relative clause at the end of the sentence.

Before: Das Feuer zerstörte ein Haus, in dem zwei Familien wohnten.
After:  Das Feuer zerstörte ein Haus. In diesem Haus wohnten zwei Familien.
"""

from collections.abc import Iterator

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de import relatives
from plainpress.tasks.languages.de.clauses import closing_clauses


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for clause, _ in closing_clauses(sentence):
        pronoun = relatives.pronoun_of(clause)
        noun = relatives.antecedent(pronoun) if pronoun else None
        if pronoun and noun and (second := relatives.as_sentence(clause, pronoun, noun)):
            yield Edit((piece(sentence.doc[: clause.start]), second), refers_back=True)
