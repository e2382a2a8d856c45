"""A closing comment on the whole clause, with "o que".

Before: O rio subiu muito na segunda-feira, o que obrigou as famílias a sair.
After:  O rio subiu muito na segunda-feira. Isso obrigou as famílias a sair.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import follows_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt.grammar import GRAMMAR, is_plural
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, _ in closing_parts(sentence):
        if opener.lower_ != "o" or opener.nbor().lower_ != "que":
            continue
        rest = main.doc[opener.i + 2 :]
        finite = next(filter(GRAMMAR.is_finite, rest), None)
        main_clause_resumes = any(GRAMMAR.is_finite(token) and follows_pause(token) for token in rest)
        if finite is None or is_plural(finite) or main_clause_resumes:
            continue
        if GRAMMAR.opens_predicate(rest[: finite.i - rest.start], finite):
            yield split_before(opener, ("isso", rest))
