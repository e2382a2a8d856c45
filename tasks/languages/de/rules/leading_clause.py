"""An opening clause that gives a cause, a contrast or a time.

Before: Weil es seit Tagen regnete, fiel das Spiel am Sonntag aus.
After:  Es regnete seit Tagen. Deshalb fiel das Spiel am Sonntag aus.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import fits_tense, main_verb, subject_first
from plainpress.tasks.languages.de.verbs import final_verb, is_subjunctive
from plainpress.tasks.languages.word_lists import word_map

_LEADING = word_map("""
    weil=deshalb da=deshalb obwohl=trotzdem obgleich=trotzdem wenngleich=trotzdem nachdem=danach als=da während=dagegen
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root, conjunction = sentence.doc, main_verb(sentence), sentence.doc[0]
    if root is None or conjunction.lower_ not in _LEADING or root.i < 4 or next_pause(doc, 0) != root.i - 1:
        return
    # In "Weil er log, droht dem Mann Haft", the pronoun would come a sentence before its noun.
    if any(has_word(doc[: root.i], (word,)) and not has_word(doc[root.i :], (word,)) for word in ("er", "sie")):
        return
    verb, first = final_verb(doc[1:]), subject_first((), doc[1 : root.i - 1])
    if verb and first and is_subjunctive(verb) == is_subjunctive(root) and fits_tense(conjunction, root, verb):
        yield Edit((first, piece(_LEADING[conjunction.lower_], doc[root.i :])), refers_back=True)
