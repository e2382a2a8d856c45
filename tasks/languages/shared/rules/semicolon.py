"""Two clauses with a semicolon between them.

Before: The school opened on Monday; the library stayed closed all week.
After:  The school opened on Monday. The library stayed closed all week.
"""

from collections.abc import Iterator

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import grammar_of
from plainpress.tasks.languages.shared.sourcing import with_source


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for joint in doc[2:-3]:
        if joint.text == ";":
            yield Edit((piece(doc[: joint.i]), with_source(grammar_of(sentence), doc, piece(doc[joint.i + 1 :]))))
