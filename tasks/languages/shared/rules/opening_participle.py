"""A participle that opens the sentence and describes its subject.

Before: Founded in 1950 by miners, the club has two pitches.
After:  The club was founded in 1950 by miners. The club has two pitches.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import follows_pause, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import grammar_of, main_clause


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    grammar, main = grammar_of(sentence), main_clause(sentence)
    if main is None:
        return
    doc, subject = main.doc, main.subject
    if subject is None or not 3 < subject.left_edge.i <= subject.i < main.finite.i:
        return
    named = doc[subject.left_edge.i : subject.right_edge.i + 1]
    opening = doc[: named.start - 1]
    if not follows_pause(named[0]) or any(map(is_pause, named)) or any(map(grammar.is_finite, doc[: named.end])):
        return
    predicate, again = grammar.participle_predicate(main, opening), grammar.mention(subject)
    if predicate and again and not has_word(opening, grammar.cues.coordinators):
        yield Edit((piece(named, predicate), piece(again, doc[named.end :])))
