"""A comparison after a figure.

Before: The firm sold 900 cars last year, up from 700 the year before.
After:  The firm sold 900 cars last year. This was up from 700 the year before.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    pass

_COMPARISON = phrases(r"""
    (?:well |slightly |sharply )?(?:up|down) (?:from|by|on|[\d£$€]\S*),
    (?:well|far|just|slightly) (?:above|below|ahead of|short of),
    \d\S*% (?:higher|lower|more|less), an? (?:rise|fall|drop|increase|decrease|gain|decline) of
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, _ in closing_parts(sentence):
        doc, rest = main.doc, main.doc[opener.i :]
        if not _COMPARISON.match(rest.text) or main.finite.tag_ == "MD" or GRAMMAR.verbs_between(main, len(doc)):
            continue
        before = doc[main.head.i : opener.i - 1]
        is_simple = not any(is_pause(token) or token.tag_ == "TO" for token in (*before, *rest))
        if is_simple and any(token.like_num for token in before):
            yield split_before(opener, ("this", "was" if main.finite.tag_ == "VBD" else "is", rest))
