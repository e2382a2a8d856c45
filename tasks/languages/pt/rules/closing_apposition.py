"""A closing apposition that describes a person.

Before: O prêmio foi entregue a Ana Lima, diretora da escola municipal.
After:  O prêmio foi entregue a Ana Lima. Ana Lima é diretora da escola municipal.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, verb in closing_parts(sentence):
        rest = main.doc[opener.i : end_of(main.doc)]
        if verb is None and relatives.describes(rest) and (name := relatives.person_before(opener)):
            yield split_before(opener, (name, "é", rest))
