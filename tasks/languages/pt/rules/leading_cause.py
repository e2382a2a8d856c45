"""An opening clause with "como" that gives a cause.

Before: Como a chuva alagou o campo, a prova foi adiada para maio.
After:  A chuva alagou o campo. Por isso, a prova foi adiada para maio.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import names_subject, only_verb, own_verb, segments
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.grammar import CLITICS
from plainpress.tasks.languages.word_lists import phrases

_MANNER = phrases(r"(?:esper|previ|sab|mostr|lembr|costum|acontec|ocorr|antecip|adiant)\w+, v[êi]\w*, faz\w*, fez")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, parts = sentence.doc, segments(sentence.doc)
    if len(parts) < 2 or doc[0].lower_ != "como":
        return
    cause, result = parts[0][1:], doc[parts[1].start :]
    verb = only_verb(cause)
    if verb is None or verb == cause[-1] or _MANNER.search(cause.text) or CUES.reporting.search(cause.text):
        return
    if names_subject(cause, verb) and own_verb(parts[1]) is not None and result[0].lower_ not in CLITICS | {"e"}:
        yield Edit((piece(cause), piece("por isso ,", result)), refers_back=True)
