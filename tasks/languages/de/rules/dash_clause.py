"""A whole sentence about the subject, between two dashes.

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


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    dashes = [token.i for token in doc if is_dash(token)]
    if len(dashes) != 2 or dashes[0] < 3:
        return
    before, aside, after = doc[: dashes[0]], doc[dashes[0] + 1 : dashes[1]], doc[dashes[1] + 1 :]
    verbs = main_verbs(aside)
    if len(verbs) != 1 or verbs[0] in (aside[0], aside[-1]) or is_subjunctive(verbs[0]):
        return
    # Any other aside may define the words before it, or be one of several headlines.
    follows_subject = before[0].tag_ in ("ART", "NE") and any(map(is_finite, after[:1]))
    if not follows_subject or aside[0].text not in ("er", "sie"):
        return
    is_one_clause = len(main_verbs((*before, *after))) == 1 and sum(map(is_finite, (*before, *after))) == 1
    if is_one_clause and len(after) > 2 and not CUES.reporting.search(aside.text):
        yield Edit((piece(before, after), piece(aside)), refers_back=True)
