"""A closing clause with "wie" that names the source.

Before: Das Freibad bleibt bis zum Sommer geschlossen, wie die Stadt am Montag mitteilte.
After:  Die Stadt teilte am Montag mit: Das Freibad bleibt bis zum Sommer geschlossen.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import awaits_question, is_subordinate
from plainpress.tasks.languages.de.speech import as_opening, is_liftable, keeps_references
from plainpress.tasks.languages.de.verbs import is_finite


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for comma in doc[4:-3]:
        said, tag = doc[: comma.i], doc[comma.i + 1 : end_of(doc)]
        if comma.text != "," or not (found := as_opening(tag)) or not is_liftable(sentence, said, tag):
            continue
        if not keeps_references(sentence, said, found[1]):
            continue
        verbs = [token for token in said if is_finite(token) and not sentence.quotation_at(token)]
        if verbs and is_subordinate(verbs[-1]):
            continue  # the source may vouch for that clause alone
        # "so hoch, wie X sagte" compares, "fragte, wie X berichtete" asks, and "wie X behauptet" may contradict.
        is_denied = tag[-1].lower_.startswith(("behaupt", "mein")) or tag[-1].lower_.startswith(("hat", "ankünd"))
        if not has_word(said, ("so", "genauso", "ebenso", "anders")) and not is_denied and not awaits_question(said):
            yield Edit((found[0], piece(said)), form="statement", speaker=tuple(found[1]))
