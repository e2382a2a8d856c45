"""A clause after a colon.

Before: Die Stadt hat ein Problem: die Brücke ist zu alt.
After:  Die Stadt hat ein Problem. Die Brücke ist zu alt.
"""

from collections.abc import Iterator

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import words_after_main_verb
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.verbs import is_finite


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for opener in words_after_main_verb(sentence):
        rest = sentence.doc[opener.i :]
        if opener.nbor(-1).text == ":" and opener.lower_ not in CUES.coordinators and any(map(is_finite, rest)):
            yield Edit((piece(sentence.doc[: opener.i]), piece(rest)), refers_back=True)
