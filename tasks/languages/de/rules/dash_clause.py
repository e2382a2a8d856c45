"""A whole sentence between two dashes.

Before: Der neue Radweg am Fluss – er ist zwölf Kilometer lang – bekommt eine eigene Brücke.
After:  Der neue Radweg am Fluss bekommt eine eigene Brücke. Er ist zwölf Kilometer lang.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import is_dash
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import main_verbs
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.verbs import is_finite, is_subjunctive
from plainpress.tasks.languages.word_lists import words

# With these the aside comments on the words before it, and must stay beside them.
_COMMENTS = words("so wie und oder aber das dies davon darunter dazu")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    dashes = [token.i for token in doc if is_dash(token)]
    if len(dashes) != 2 or dashes[0] < 3:
        return
    before, aside, after = doc[: dashes[0]], doc[dashes[0] + 1 : dashes[1]], doc[dashes[1] + 1 :]
    verbs = main_verbs(aside)
    if len(verbs) != 1 or verbs[0] in (aside[0], aside[-1]) or aside[0].lower_ in _COMMENTS or is_subjunctive(verbs[0]):
        return
    is_one_clause = len(main_verbs((*before, *after))) == 1 and sum(map(is_finite, (*before, *after))) == 1
    if is_one_clause and len(after) > 2 and not CUES.reporting.search(aside.text):
        yield Edit((piece(before, after), piece(aside)), refers_back=True)
