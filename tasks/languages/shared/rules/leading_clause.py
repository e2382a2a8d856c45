"""An opening clause that gives a cause or a contrast.

Before: Although sales rose last year, the profit fell sharply.
After:  Sales rose last year. But the profit fell sharply.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import next_pause, phrase
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import grammar_of, main_clause


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    grammar, main = grammar_of(sentence), main_clause(sentence)
    if main is None:
        return
    doc = main.doc
    if grammar.cues.reporting.search(doc[next_pause(doc, 0) :].text):
        return  # the opening clause may be a part of what somebody said or thought
    opening, verb = grammar.leading_links.get(doc[0].lower_), doc[0].head
    if opening and verb.head == main.head != verb and grammar.finite_of(verb) and grammar.subject_of(verb):
        comma = next_pause(doc, verb.i)
        if verb.right_edge.i <= comma < main.head.i and main.subject and phrase(main.subject).start == comma + 1:
            yield Edit((piece(doc[1:comma]), piece(opening, doc[comma + 1 :])), refers_back=True)
