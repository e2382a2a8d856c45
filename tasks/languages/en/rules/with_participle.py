"""A closing phrase of "with", a subject and a participle.

Before: Shares rose sharply on Monday, with the banks leading the way.
After:  Shares rose sharply on Monday. The banks led the way.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en.closing import participle_after, prepositional_parts
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.verbs import simple_past
from plainpress.tasks.languages.shared.clauses import split_before


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener in prepositional_parts(sentence, "with"):
        verb, rest = participle_after(main, opener), main.doc[opener.i + 1 :]
        if verb is None or GRAMMAR.subject_of(verb) is None or has_word(rest, ("and", "also", "not", "now")):
            continue
        if second := GRAMMAR.as_verb(rest[: verb.i - rest.start], simple_past(verb.lower_), verb):
            yield split_before(opener, second)
