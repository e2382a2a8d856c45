"""A clause with "wo" between commas, after the name of a place.

Before: In Erfurt, wo die Busse seit Montag stehen, fahren viele Menschen mit dem Rad.
After:  In Erfurt fahren viele Menschen mit dem Rad. Dort stehen die Busse seit Montag.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import main_verb
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.verbs import verb_second


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    opens = next_pause(doc, 0)
    if root is None or not 2 <= opens <= 4 or opens + 4 > root.i or next_pause(doc, opens + 1) != root.i - 1:
        return
    place, clause, rest = doc[:opens], doc[opens + 1 : root.i - 1], doc[root.i :]
    is_named = place[0].lower_ in ("in", "im") and place[-1].ent_type_ == "LOC" and place[-1].tag_ == "NE"
    if not is_named or clause[0].text != "wo" or has_word(rest, CUES.personal_pronouns) or any(map(is_pause, rest)):
        return
    has_other_place = any(token.ent_type_ == "LOC" for token in rest)
    if not has_other_place and (second := verb_second("dort", clause[1:])):
        yield Edit((piece(place, rest), second), refers_back=True)
