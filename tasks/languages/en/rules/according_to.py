"""A source after "according to", first or last in the sentence.

Before: The roof of the pool is broken in several places, according to a council report.
After:  According to a council report: The roof of the pool is broken in several places.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en import speech
from plainpress.tasks.languages.en.grammar import GRAMMAR


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    found = [token for token in doc[:-3] if token.lower_ == "according" and token.nbor().lower_ == "to"]
    if len(found) != 1 or sentence.quotation_at(found[0]):
        return
    lead, start = speech.connective(doc), found[0].i
    end = next_pause(doc, start)
    if start == lead.end and end < end_of(doc) and doc[end].text == ",":
        source, said = doc[start:end], doc[end + 1 :]
        finite = next(filter(GRAMMAR.is_finite, said), doc[-1])
        if next_pause(doc, end + 1) < finite.i and said[0].pos_ != "SCONJ":  # the source may go on after the comma
            return
    elif end == end_of(doc) and doc[start - 1].text == ",":
        source, said = doc[start:end], doc[lead.end : start]
        if any(is_pause(token) and token.nbor().pos_ == "CCONJ" for token in said):  # it may cover only the last clause
            return
    else:
        return
    speaker = source[2:]
    is_plain = speaker and not any(map(GRAMMAR.is_finite, speaker)) and speech.may_precede(speaker, said)
    if is_plain and speech.is_statement(sentence, said, is_past=False):
        yield Edit((piece(lead, source), piece(said)), form="statement", speaker=tuple(speaker))
