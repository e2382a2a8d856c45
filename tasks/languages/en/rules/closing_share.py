"""A closing clause on some of a group.

Before: The storm damaged forty houses, many of which had no insurance.
After:  The storm damaged forty houses. Many of these had no insurance.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, _ in closing_parts(sentence):
        doc = main.doc
        if len(doc) < opener.i + 6 or not relatives.is_share(opener.nbor(2)):
            continue
        if not any(token.tag_ == "NNS" for token in doc[main.head.i : opener.i]):
            continue
        rest = doc[opener.i + 3 :]
        if any(map(GRAMMAR.is_finite, rest[:3])) and not any(map(is_pause, rest)):
            yield split_before(opener, (doc[opener.i : opener.i + 2], "these", rest))
