"""An infinitive that tells what came of a contest or a movement, and so did happen.

Before: Ann Lee beat the champion in three sets to win her first title.
After:  Ann Lee beat the champion in three sets. Ann Lee won her first title.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.verbs import past_of
from plainpress.tasks.languages.shared.clauses import main_clause, may_resume, split_before
from plainpress.tasks.languages.word_lists import words

_CONTESTS = words("beat defeated overtook edged clocked outsprinted rose fell climbed gained slipped dropped jumped")
_OUTCOMES = words("win claim clinch become finish close reach take seal secure")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = main_clause(sentence)
    if main is None or main.head != main.finite or main.head.tag_ != "VBD" or main.head.lower_ not in _CONTESTS:
        return
    doc = main.doc
    verb = next((token for token in doc[main.head.i + 2 : -3] if token.pos_ in ("VERB", "AUX")), None)
    if verb is None or verb.lower_ not in _OUTCOMES or verb.nbor(-1).tag_ != "TO" or verb.head != main.head:
        return
    is_one = not verb.conjuncts and not may_resume(GRAMMAR, verb) and not has_word(doc, ("bid", "attempt", "order"))
    if is_one and (second := GRAMMAR.as_verb(GRAMMAR.subject_again(main, verb.i), past_of(verb.lower_), verb)):
        yield split_before(verb.nbor(-1), second)
