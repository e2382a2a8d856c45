"""A relative clause between two commas after the subject.

Before: Anna Berg, die den Laden führt, war am Montag verreist.
After:  Anna Berg führt den Laden. Anna Berg war am Montag verreist.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import full_name
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de import relatives
from plainpress.tasks.languages.de.clauses import subject_with_aside
from plainpress.tasks.languages.de.mentions import subject_again
from plainpress.tasks.languages.de.verbs import verb_second


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    if not (found := subject_with_aside(sentence)):
        return
    subject, named, aside = found
    if full_name(aside) or aside[0] != relatives.pronoun_of(aside) or aside[0].dep_ != "sb":
        return
    noun = relatives.antecedent(aside[0])
    if noun is not None and (noun == subject or (noun.head == subject and noun.dep_ == "nk")):
        first, again = verb_second(named, aside[1:]), subject_again(subject, sentence.root)
        if first and again:
            yield Edit((first, piece(again, sentence.doc[sentence.root.i :])))
