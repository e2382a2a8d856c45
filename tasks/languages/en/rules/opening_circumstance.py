"""An opening phrase that gives a cause, an obstacle or an earlier event. It moves behind the sentence.

Before: Despite a very wet summer in the north, the farm made a profit.
After:  The farm made a profit. This was despite a very wet summer in the north.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import main_clause
from plainpress.tasks.languages.word_lists import phrases

_OPENERS = phrases("despite, in spite of, because of, due to, thanks to, as part of, amid")
_TIMES = phrases("after, following, when, during, ahead of")
_LEAST_TOKENS = 5


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, main = sentence.doc, main_clause(sentence)
    if main is None or main.subject is None or not (_OPENERS.match(doc.text) or _TIMES.match(doc.text)):
        return
    comma = next_pause(doc, 0)
    opening, rest = doc[:comma], doc[comma + 1 :]
    if comma < _LEAST_TOKENS or main.subject.left_edge.i != comma + 1 or opening[1].tag_ == "VBG":
        return
    # "This" must have one clause to point to, and a pronoun must not come before its noun.
    if GRAMMAR.verbs_between(main, len(doc)) or has_word(rest, ("this", "these", "such")):
        return
    if has_word(rest, CUES.personal_pronouns) and any(token.pos_ == "PROPN" for token in opening):
        return
    if CUES.negation.search(rest.text) or CUES.hedge.search(rest.text) or main.finite.tag_ == "MD":
        return
    is_past = main.finite.tag_ == "VBD"
    if is_past or not _TIMES.match(doc.text):
        yield Edit((piece(rest), piece("this", "was" if is_past else "is", opening)), refers_back=True)
