"""Two finite verbs of one subject. The subject is named again.

Before: Die Polizei sperrte die Straße und befragte mehrere Zeugen.
After:  Die Polizei sperrte die Straße. Die Polizei befragte mehrere Zeugen.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import feature
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import coordinators, shared_subject
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_finite


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for joint, opening in coordinators(sentence):
        second = joint.nbor()
        if not is_finite(second) or not (shared := shared_subject(sentence.root, joint)):
            continue
        first, subject = shared
        own = GRAMMAR.subject_of(second)  # in "und erlaubt es, …" the parser mistakes "es" for a subject
        agrees = feature(second, "Number") == feature(first, "Number") and (own is None or own.i < joint.i)
        if agrees and joint.i > first.i + 1 and second.is_lower and second.head in (joint, first):
            yield Edit((piece(sentence.doc[: joint.i]), piece(opening, subject, sentence.doc[second.i :])))
