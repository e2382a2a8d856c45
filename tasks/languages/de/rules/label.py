"""What follows a label with no verb gets a line of its own. No word changes.

Before: Gute Nachricht für alle Pendler: Die Brücke ist ab Montag wieder offen.
After:  Gute Nachricht für alle Pendler: Die Brücke ist ab Montag wieder offen.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word, is_dash, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.verbs import is_finite, is_verb_second

_LEAST_BEFORE, _LEAST_AFTER = 3, 4  # tokens


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    colon = next((token for token in doc[:-_LEAST_AFTER] if token.text == ":" and token.whitespace_), None)
    if colon is None or colon.i < _LEAST_BEFORE or sentence.quotation_at(colon):
        return
    label, rest = doc[: colon.i], doc[colon.i + 1 :]
    if any(map(is_dash, doc)) or has_word(rest, (":",)):
        return  # several headlines in a row
    # After the colon of a title, the verb comes last: "Seit in Ostwind: Der Film ein Pferd sprach, …".
    verb = next(filter(is_finite, doc[rest.start : next_pause(doc, rest.start) - 1]), None)
    is_clause = verb is not None and is_verb_second(verb, rest.start)
    if is_clause and not any(map(is_finite, label)):
        yield Edit((piece(label), piece(rest)), form="colon")
