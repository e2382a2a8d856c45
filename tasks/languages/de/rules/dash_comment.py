"""A closing noun phrase with "ein" or "eine" after a dash.

Before: Der Verein gewann am Sonntag den Pokal – ein großer Erfolg für das kleine Dorf.
After:  Der Verein gewann am Sonntag den Pokal. Das war ein großer Erfolg für das kleine Dorf.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of, has_word, is_dash, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import main_verb, main_verbs
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_subjunctive, is_verb


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    dashes = list(filter(is_dash, doc))
    if root is None or len(dashes) != 1 or dashes[0].i < root.i or is_subjunctive(root):
        return
    before, comment = doc[: dashes[0].i], doc[dashes[0].i + 1 : end_of(doc)]
    if len(comment) < 3 or comment[0].text not in ("ein", "eine") or comment[1].tag_ not in ("NN", "ADJA"):
        return
    noun_phrase = doc[comment.start : next_pause(doc, comment.start)]
    is_list = has_word(comment[1:], ("ein", "eine", "einen"))
    is_awaited = has_word(before, ("eines", "eins", "etwas", "folgendes")) or len(main_verbs(doc)) > 1
    if not (is_list or is_awaited or any(map(is_verb, noun_phrase))):
        verb = "war" if GRAMMAR.is_past(root) and root.tag_ == "VVFIN" else "ist"
        yield Edit((piece(before), piece("das", verb, comment)), refers_back=True)
