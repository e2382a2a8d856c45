"""A long title before the name that is the subject.

Before: Die sächsische Ministerin für Kultur Anna Berg eröffnete die neue Ausstellung.
After:  Anna Berg ist die sächsische Ministerin für Kultur. Anna Berg eröffnete die neue Ausstellung.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import before_bracket, has_word, is_pause, phrase
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import main_verb, points_back
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.mentions import NO_LONGER, is_sole_office
from plainpress.tasks.languages.de.verbs import is_finite

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LEAST_WORDS = 3
_UNSURE = (
    "von",
    "und",
    "als",
    "bisherige",
    "designierte",
    "scheidende",
    "langjährige",
    "einstige",
    "stellvertretende",
)  # with these, "ist der …" may be untrue


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    subject = GRAMMAR.subject_of(root) if root is not None else None
    if root is None or subject is None or NO_LONGER.search(doc.text):
        return
    whole = doc[: root.i] if subject.i < root.i else phrase(subject)
    named = before_bracket(whole[:-1] if whole[-1].text == "," else whole)
    name = next((name for name in doc.ents if name.end == named.end and name.label_ == "PER"), None)
    if name is None or len(name) != 2 or any(word.tag_ != "NE" for word in name) or name.start <= whole.start:
        return
    is_apposition = name[0].nbor(-1).text == ","  # before the verb, `subject_apposition` takes it
    title = doc[whole.start : name.start - is_apposition]
    if not _is_office_of(title, subject, is_apposition=is_apposition):
        return
    holder = piece(doc[name.start : whole.end])
    if subject.i < root.i:
        if not is_apposition and not points_back(root):
            yield Edit((piece(holder, "ist", title), piece(name, doc[root.i :])))
        return
    rest = doc[whole.end :]
    rest = rest[1:] if is_apposition and rest[:1].text == "," else rest
    # The comma after the name goes with the title, so no other clause may need it.
    needs_comma = is_apposition and any(is_finite(token) or token.tag_ in ("PTKZU", "VVIZU") for token in rest)
    goes_on = any(token.tag_ == "NE" or token.text in ("(", "und", "sowie", "von", "aus") for token in rest[:1])
    if not needs_comma and not goes_on:
        yield Edit((piece(doc[: whole.start], name, rest), piece(holder, "ist", title)))


def _is_office_of(title: Span, subject: Token, *, is_apposition: bool) -> bool:
    if len(title) < _LEAST_WORDS or any(map(is_pause, title)) or has_word(title, _UNSURE):
        return False
    if any(token.tag_ in ("PPER", "PPOSAT", "ADV", "ADJD") for token in title):
        return False  # it tells of the moment, and is no title
    offices = [token for token in title if is_sole_office(token)]
    is_plain = title[0].lower_ in ("der", "die") or (title[0].tag_ == "NE" and title[0].text.endswith("s"))
    has_dative_ending = title[1].is_lower and title[1].text.endswith("en") and title[0].tag_ == "ART"
    if has_dative_ending or (title[0].lower_ == "der" and subject.text.endswith("in")):
        return False  # the parser mistook it for the subject
    # In "der Sprecher des Ministers Max Berg", the name is the minister's.
    is_set_off = is_apposition or not title[-1].lower_.endswith(("s", "in", "en"))
    is_own = (offices == [subject] and is_set_off) or title[-1] == subject
    return is_plain and subject in offices and is_own and not CUES.doubt.search(title.text)
