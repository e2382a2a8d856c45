"""A closing clause with "weil" or "da".

Before: Das Spiel fiel am Sonntag aus, weil der Regen den Platz flutete.
After:  Das Spiel fiel am Sonntag aus. Denn der Regen flutete den Platz.
"""

from collections.abc import Iterator

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import closing_clauses, is_loosely_attached, subject_first


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for clause, verb in closing_clauses(sentence):
        is_reason = clause[0].lower_ in ("weil", "da") and is_loosely_attached(sentence.root, clause, verb)
        if is_reason and (second := subject_first("denn", clause[1:])):
            yield Edit((piece(sentence.doc[: clause.start]), second), refers_back=True)
