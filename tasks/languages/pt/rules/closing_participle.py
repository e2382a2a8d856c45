"""A closing participle after a comma, where only one noun agrees with it.

Before: Os moradores criticaram a nova lei, aprovada pelos vereadores em maio.
After:  Os moradores criticaram a nova lei. A lei foi aprovada pelos vereadores em maio.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt.asides import again, asides, may_agree, nouns_before
from plainpress.tasks.languages.pt.clauses import finites
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import main_clause, split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, main = sentence.doc, main_clause(sentence)
    for before, aside in asides(doc):
        if main is None or aside.end < end_of(doc) or len(aside) < 4 or main.finite.i > aside.start or finites(aside):
            continue
        word = aside[0].lower_
        plural, feminine = word.endswith("s"), word.rstrip("s").endswith("a")
        copula = GRAMMAR.copula_for(aside, main.finite, plural=plural)
        nouns = [noun for noun in nouns_before(aside[0]) if may_agree(noun, plural=plural, feminine=feminine)]
        if copula is None or len(nouns) != 1 or nouns[0].i < before.start:
            continue
        subject = main.subject
        may_be_subject = subject is None or may_agree(subject, plural=plural, feminine=feminine)
        is_sure = not may_be_subject or aside[0].head == nouns[0]
        if is_sure and (named := again(nouns[0])):
            yield split_before(aside[0], (named, copula, aside))
