"""A closing phrase that sums up the whole clause, or places it in time.

Before: The firm will close its plant in Leeds, a move that has angered the unions.
After:  The firm will close its plant in Leeds. This is a move that has angered the unions.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    pass

_SUMMARY = phrases(r"an? (?:\w+ )?(?:move|deal|decision|step|figure|result|sign|record|feat|trend|change|role|policy)")
_TIME = phrases(r"""
    (?:just |only |less than |almost |nearly )?\w+ (?:hours?|days?|weeks?|months?|years?) (?:after|before),
    (?:shortly|just|soon) (?:after|before)
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, _ in closing_parts(sentence):
        doc, rest = main.doc, main.doc[opener.i :]
        is_sum = _SUMMARY.match(rest.text) and has_word(rest[2:4], ("that", "which"))
        if not (is_sum or _TIME.match(rest.text)) or any(map(is_pause, rest)):
            continue
        between = doc[main.head.i + 1 : opener.i - 1]
        if GRAMMAR.verbs_between(main, opener.i) or any(map(is_pause, between)):
            continue
        if is_sum or (main.finite.lower_ != "had" and not any(token.pos_ == "VERB" for token in between)):
            yield split_before(opener, ("this", "was" if main.finite.tag_ == "VBD" else "is", rest))
