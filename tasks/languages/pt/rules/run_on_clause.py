"""A second main clause after only a comma or a dash, as in speech, or after a word such as "por isso".

Before: Nós treinamos muito durante o ano, o time merece essa vitória.
After:  Nós treinamos muito durante o ano. O time merece essa vitória.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, is_dash
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import (
    finites,
    is_complex,
    is_run_on,
    names_subject,
    opening_verb,
    own_verb,
    segments,
)
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.grammar import CLITICS
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LINK = phrases(
    "(?:e )?(?:por isso|portanto|então|no entanto|porém|contudo|entretanto|ou seja|isto é|além disso|aí|assim(?=,))"
)
_SUBJECTS = words("eu ele ela eles elas nós você vocês isso o a os as esse essa esses essas")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, parts = sentence.doc, segments(sentence.doc)
    if is_run_on(doc) or sum(map(is_dash, doc)) > 1:
        return
    for before, part in itertools.pairwise(parts):
        first, second = doc[: part.start - 1], doc[part.start :]
        own = own_verb(first)
        if own is None or doc[part.start - 1].text in (":", ";") or not finites(before):
            continue
        if before[-1].lower_ in ("e", "mas") or own.lower_ in ("há", "havia", "faz"):  # "No cargo há anos, …"
            continue
        if link := _LINK.match(second.text):
            clause = doc[part.start + len(link[0].split()) :]
            is_whole = own_verb(clause) is not None and not is_complex(first)
        else:
            is_whole = not is_complex(first) and _opens_clause(part, own)
        if not link and _is_list_of_clauses(first, second):
            continue
        if is_whole and not has_word(first[:1], ["mal", "nem", "seja", "ora"]):
            yield Edit((piece(first), piece(second)))


def _is_list_of_clauses(first: Span, second: Span) -> bool:
    """In "Com a lei, A, B e C", the opening holds for all three."""
    return first[0].pos_ == "ADP" and any(t.lower_ == "e" and finites(second.doc[t.i :]) for t in second)


def _opens_clause(part: Span, earlier: Token) -> bool:
    verb = own_verb(part)
    if part[0].is_title:  # a title or a heading
        return False
    if verb is None or CUES.reporting.fullmatch(verb.text) or CUES.reporting.fullmatch(earlier.text):
        return False
    if opening_verb(part) is not None:  # only a first person cannot be the verb of a subject further back
        is_listed = any(t.lower_ == "e" and opening_verb(part.doc[t.i + 1 :]) for t in part.doc[part.start : -1])
        return (
            feature(verb, "Person") == "1"
            and verb.lower_.endswith("mos")
            and part[0].lower_ not in CLITICS
            and not is_listed
        )
    if is_dash(part[0].nbor(-1)) and part[0].pos_ in ("NOUN", "DET", "NUM"):
        return names_subject(part, verb)
    return (
        part[0].lower_ in _SUBJECTS and part[0].pos_ != "ADP" and verb.i - part.start < 6 and names_subject(part, verb)
    )
