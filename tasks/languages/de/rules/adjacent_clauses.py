"""Two main clauses with only a comma, a semicolon or a dash between them.

Before: Die Straße war gesperrt, die Busse fuhren einen Umweg.
After:  Die Straße war gesperrt. Die Busse fuhren einen Umweg.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import main_verbs, parts_after_pause
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_finite, is_subjunctive, is_verb_second
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_RESUMING = words("so dann da das dies desto umso sonst sondern der die davon darauf")
_THINKS = phrases(r"""
    finde[nt]?, denke?n?, dachten?, wei(?:ß|ss), wissen, scheint, sicher, klar, meinung, ansicht, eindruck, gefühl,
    laute\w+, motto, these, hoffnung, idee, sorge, kritik, fazit, zwar, kaum, je
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for rest, stands_alone in parts_after_pause(sentence):
        if _defines_noun(rest) or rest[0].tag_.startswith("PW"):  # a question would end in a full stop
            continue
        if stands_alone and not _is_inside_dashes(rest[0]) and not _starts_report(sentence.root, rest) and piece(rest):
            yield Edit((piece(sentence.doc[: rest.start]), piece(rest)))
    if (cut := _misparsed_cut(sentence)) and not (
        _is_inside_dashes(sentence.doc[cut]) or _defines_noun(sentence.doc[cut:])
    ):
        yield Edit((piece(sentence.doc[:cut]), piece(sentence.doc[cut:])))


def _misparsed_cut(sentence: ParsedSentence) -> int | None:
    """Where the second clause starts, if the parser took the first one for its object, as it does for speech."""
    doc, second = sentence.doc, sentence.root
    verbs = main_verbs(doc)
    if len(verbs) != 2 or verbs[1] != second or CUES.reporting.search(doc.text) or _THINKS.search(doc.text):
        return None
    first, pause = verbs[0], next_pause(doc, verbs[0].i)
    if pause + 1 >= second.i or next_pause(doc, pause + 1) < second.i or any(map(is_subjunctive, verbs)):
        return None
    if doc[pause + 1].tag_ == "KON" or doc[pause + 1].lower_ in _RESUMING or doc[0].tag_ in ("KOUS", "PWS", "PWAV"):
        return None
    subjects = [GRAMMAR.subject_of(verb) for verb in verbs]
    is_each_whole = subjects[0] is not None and subjects[1] is not None and subjects[0].i < pause < subjects[1].i
    return pause + 1 if is_each_whole and is_verb_second(first, 0) and is_verb_second(second, pause + 1) else None


def _defines_noun(clause: Span) -> bool:
    """ "Es gibt Tage, an denen geht nichts" has the order of a main clause, but is a relative clause."""
    doc, opener = clause.doc, clause[clause[0].tag_ == "APPR"]
    if doc[clause.start - 1].text != "," or not is_finite(opener.nbor()):
        return False
    exists = has_word(doc[: clause.start], ("gibt", "gab", "gebe", "kenne", "kennt"))
    return opener.lower_ in ("der", "die", "den", "dem", "denen") or (exists and opener.lower_ in ("das", "da"))


def _starts_report(root: Token, clause: Span) -> bool:
    """A subjunctive after an indicative is what somebody said: "Sie warnte, die Lage verschärfe sich"."""
    return any(map(is_subjunctive, filter(is_finite, clause))) and not is_subjunctive(root)


def _is_inside_dashes(opener: Token) -> bool:
    return sum(is_pause(token) and token.text not in ",;" for token in opener.doc) > 1
