"""A closing clause whose conjunction has an adverb of the same meaning.

Before: Der Fluss trat über die Ufer, weshalb die Polizei die Brücke sperrte.
After:  Der Fluss trat über die Ufer. Deshalb sperrte die Polizei die Brücke.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import closing_clauses, fits_tense, is_loosely_attached
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import verb_second
from plainpress.tasks.languages.word_lists import phrases, word_map

if TYPE_CHECKING:
    from spacy.tokens import Token


# A conjunction after the main clause, and the adverb that opens its clause as a sentence.
_TRAILING = word_map("""
    weshalb=deshalb weswegen=deswegen sodass=deshalb wodurch=dadurch womit=damit woraufhin=daraufhin wobei=dabei
    wofür=dafür wo=dort was=das wohingegen=dagegen obwohl=dabei nachdem=zuvor bevor=danach ehe=danach
    obgleich=dabei wenngleich=allerdings während=dagegen
""")
_PLACES = phrases(
    r"\w*(?:stadt|dorf|land|region|haus|klinik|spital|schule|platz|hafen|bahnhof|halle|zentrum|insel|lager)"
)


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for clause, verb in closing_clauses(sentence):
        adverb = _TRAILING.get(clause[0].lower_)
        fits = adverb and is_loosely_attached(sentence.root, clause, verb) and _fits(clause[0], sentence.root, verb)
        if adverb and fits and (second := verb_second(adverb, clause[1:])):
            yield Edit((piece(sentence.doc[: clause.start]), second), refers_back=True)


def _fits(conjunction: Token, root: Token, verb: Token) -> bool:
    if conjunction.lower_ == "wo":
        noun = next((token for token in reversed(root.doc[: conjunction.i]) if token.tag_ in ("NN", "NE")), root)
        return noun.ent_type_ == "LOC" or bool(_PLACES.fullmatch(noun.text))
    if conjunction.lower_ == "wobei":  # "dabei" needs one time for both
        return GRAMMAR.is_past(root) == GRAMMAR.is_past(verb)
    if conjunction.lower_ == "was" and verb.lower_.startswith(("betr", "angeh", "anging", "anbelang")):
        return False  # "was die Kosten betrifft"
    if conjunction.lower_ == "was":  # as an object, or after "das", it does not sum up the main clause
        has_das = any(token.tag_ == "PDS" for token in root.doc[1 : conjunction.i])
        return conjunction.dep_ == "sb" and not has_das
    return fits_tense(conjunction, root, verb)
