"""An opening clause with "wie" that names the source.

Before: Wie die Stadt am Montag mitteilte, bleibt das Museum bis zum Herbst geschlossen.
After:  Die Stadt teilte am Montag mit: Das Museum bleibt bis zum Herbst geschlossen.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.de.clauses import refilled
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.speech import as_opening, is_liftable, is_one_statement
from plainpress.tasks.languages.de.verbs import is_finite


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    comma = next_pause(doc, 0)
    tag, said = doc[:comma], doc[comma + 1 : end_of(doc)]
    if not tag or len(said) < 4 or not (found := as_opening(tag)) or not is_finite(said[0]):
        return
    is_answer = GRAMMAR.subject_of(said[0]) == tag[-1]  # "Wie er das erklärt, ist offen"
    if is_answer or not is_liftable(sentence, said, tag[:1]) or not is_one_statement(said):
        return
    if statement := refilled(said[0], said.end):
        yield Edit((found[0], statement), form="statement", speaker=tuple(found[1]))
