"""A speaker and a verb of saying, before what was said.

Before: The mayor of the town said that the old bridge will close in June.
After:  The mayor of the town said: The old bridge will close in June.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import phrase, runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import main_clause


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = main_clause(sentence)
    if main is None or main.subject is None or not sentence.grammar.cues.asserting.fullmatch(main.head.text):
        return
    doc, said = main.doc, sentence.grammar.child(main.head, "complement")
    if said is None or not main.subject.i < main.head.i < said.left_edge.i or not runs_to_end(said):
        return
    start = said.left_edge.i
    statement = piece(doc[start + (doc[start].lower_ == "that" and doc[start].dep_ == "mark") :])
    yield Edit((piece(doc[:start]), statement), form="statement", speaker=tuple(phrase(main.subject)))
