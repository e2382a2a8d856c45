"""A closing clause with "onde" after a place, or with "quando" after a date.

Before: O ministro viajou para Recife, onde visitou duas escolas públicas.
After:  O ministro viajou para Recife. Lá, visitou duas escolas públicas.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt.grammar import CLITICS, GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.word_lists import words

_PLACES = words("cidade país estado região bairro hospital presídio prisão casa escola local sede delegacia hotel")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, verb in closing_parts(sentence):
        last, rest = opener.nbor(-2), main.doc[opener.i + 1 :]
        if verb is None or rest[0].lower_ in CLITICS or is_pause(rest[0]):
            continue
        if opener.lower_ == "onde" and (last.ent_type_ == "LOC" or last.lower_ in _PLACES):
            yield split_before(opener, ("lá ,", rest))
        elif opener.lower_ == "quando" and (last.like_num or last.lower_.endswith(("passado", "passada", "-feira"))):
            finites = (main.finite, GRAMMAR.finite_of(verb) or verb)
            if all(map(GRAMMAR.is_past, finites)):
                yield split_before(opener, ("na ocasião ,", rest))
