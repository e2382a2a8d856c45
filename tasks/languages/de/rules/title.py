"""A long title before the name that is the subject.

Before: Die sächsische Ministerin für Kultur Anna Berg eröffnete die neue Ausstellung.
After:  Anna Berg ist die sächsische Ministerin für Kultur. Anna Berg eröffnete die neue Ausstellung.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import before_bracket, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import main_verb
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.mentions import NO_LONGER, is_sole_office

_LEAST_WORDS = 3
_UNSURE = ("von", "und", "bisherige", "stellvertretende")  # with these, "ist der …" may be untrue


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    subject = GRAMMAR.subject_of(root) if root is not None else None
    if root is None or subject is None or subject.i > root.i or NO_LONGER.search(doc.text):
        return
    named = before_bracket(doc[: root.i])
    name = next((name for name in doc.ents if name.end == named.end and name.label_ == "PER"), None)
    if name is None or len(name) != 2 or any(word.tag_ != "NE" for word in name):
        return
    title = doc[: name.start]
    if len(title) < _LEAST_WORDS or any(map(is_pause, title)) or has_word(title, _UNSURE):
        return
    offices = [token for token in title if is_sole_office(token)]
    is_plain = title[0].lower_ in ("der", "die") or (title[0].tag_ == "NE" and title[0].text.endswith("s"))
    # In "der Sprecher des Ministers Max Berg", the name is the minister's.
    is_own = (offices == [subject] and not title[-1].lower_.endswith(("s", "in", "en"))) or title[-1] == subject
    if is_plain and subject in offices and is_own and not CUES.doubt.search(title.text):
        yield Edit((piece(doc[name.start : root.i], "ist", title), piece(name, doc[root.i :])))
