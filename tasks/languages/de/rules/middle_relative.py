"""A relative clause on a name, in the middle of the main clause.

Before: Am Montag hat Anna Berg, die den Laden führt, einen Preis gewonnen.
After:  Am Montag hat Anna Berg einen Preis gewonnen. Anna Berg führt den Laden.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import end_of, has_word, is_dash, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de import relatives
from plainpress.tasks.languages.de.clauses import main_verb
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.verbs import final_verb, is_finite, is_verb


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    if root is None or any(map(is_dash, doc)):
        return
    for opener in doc[root.i + 2 : -4]:
        closes = next_pause(doc, opener.i)
        if opener.nbor(-1).text != "," or not opener.i < closes < end_of(doc) - 1 or doc[closes].text != ",":
            continue
        clause, rest = doc[opener.i : closes], doc[closes + 1 :]
        pronoun, verb = relatives.pronoun_of(clause), final_verb(clause)
        if pronoun is None or verb is None or verb.right_edge.i > closes or is_verb(opener.nbor(-2)):
            continue
        # The main clause must clearly resume, with no pronoun that could refer to something in the relative clause.
        if (
            any(is_finite(token) or token.tag_ in ("VVIZU", "PTKZU") for token in rest)
            or rest[0].tag_ in ("KON", "KOUI", "KOUS", "KOKOM")
            or has_word(rest, CUES.personal_pronouns)
        ):
            continue
        noun = relatives.antecedent(pronoun)
        if noun is None or not relatives.is_name(noun):
            continue  # after a common noun, the clause may say which one is meant
        second = relatives.as_sentence(clause, pronoun, noun)
        # A bare "dieser" would stand too far from its noun.
        if second and any(word.token == noun for word in second if word.token):
            yield Edit((piece(doc[: opener.i - 1], rest), second), refers_back=True)
