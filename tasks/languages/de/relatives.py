"""German relative clauses: finding the non-restrictive ones, and turning them into sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, is_only_mention, name_around, next_pause
from plainpress.tasks.interfaces.rule import Part, Piece, piece
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.mentions import (
    DEMONSTRATIVES,
    article_of,
    is_sole_office,
    may_decline_like_adjective,
)
from plainpress.tasks.languages.de.verbs import final_verb, is_verb, verb_second
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_ADDS = words("übrigens bekanntlich wiederum seinerseits ihrerseits allerdings jedoch aber daraufhin")
# After these an indefinite noun is a kind of thing, which the clause defines: "sucht einen Koch, der …".
_DEFINING = phrases(r"""
    such\w+, gesucht, brauch\w+, benötig\w+, forder\w+, gefordert, wünsch\w+, w(?:ill|ollen|ollten?), fehl\w+, soll\w*,
    m(?:uss|üssen|ussten?), k(?:ann|önnen|onnten?), g(?:ibt|ab|ebe) es, es g(?:ibt|ab|ebe), handel\w+, gilt, als, wie,
    nur, erst, verbiet\w+, verbot\w*, erlaub\w+, bestraf\w+, droh\w+, gelt\w+, bedeut\w+, warn\w+, jede\w?,
    vergl\w+, ähnel\w+, erinner\w+, erstmal\w+, zum \w+ten mal, erneut, wieder
""")
_SINGLES_OUT = phrases(r"(?:einzig|erst|letzt|best|größt|\w+[gtr]e?st)e[mnrs]?")
# With these the noun says little without its clause: "der gleiche Fehler, den …".
_COMPARES = phrases(r"""
    (?:gleich|selb|richtig|passend|ideal|perfekt|nötig|notwendig|ander|zweit|dritt|viert|nächst|jen|typisch)e[mnrs]?,
    (?:optimal|geeignet)e[mnrs]?,
    genau, nur, als, wie, art, moment, zeitpunkt, punkt, teil, ma(?:ß|ss), fall, eindruck, gefühl
""")
_SOME = words("mehrere mehreren einige einigen zahlreiche zahlreichen")
_ONE_OF_A_KIND = words("frau mann ehefrau ehemann mutter vater vorgänger vorgängerin nachfolger nachfolgerin")
_NAMED_AFTER_PEOPLE = tuple(words("punkt platz hafen schule gymnasium halle stadion schiff träger kaserne klinik haus"))
_FARTHEST = 6  # words between a noun and its clause
_GENDERS = {"der": ("Masc",), "den": ("Masc",), "die": ("Fem",), "das": ("Neut",), "dem": ("Masc", "Neut")}


def pronoun_of(clause: Span) -> Token | None:
    """The relative pronoun that opens the clause, alone or after a preposition."""
    if not clause:
        return None
    pronoun = clause[1] if clause[0].tag_ == "APPR" and len(clause) > 1 else clause[0]
    return pronoun if pronoun.tag_ == "PRELS" and pronoun.lower_ in DEMONSTRATIVES else None


def antecedent(pronoun: Token) -> Token | None:
    """The noun that the clause is about, if it stands just before the comma or its verbs, and no other one agrees."""
    doc = pronoun.doc
    index = pronoun.i - (3 if pronoun.nbor(-1).tag_ == "APPR" else 2)
    while index > 0 and (is_verb(doc[index]) or doc[index].tag_ in ("PTKVZ", "PTKZU")):
        index -= 1
    if doc[index].text == ")":
        index = max((token.i for token in doc[:index] if token.text == "("), default=1) - 1
    verb = final_verb(doc[pronoun.i :])
    noun = doc[index]
    if verb is None or noun.tag_ not in ("NN", "NE"):
        return None
    owner = noun.head if noun.dep_ == "nk" and noun.head.tag_ == "NN" else noun  # "der Trainer Müller"
    if _is_coordinated(owner):
        return None
    if not _agrees(owner, pronoun, verb):
        return _earlier_noun(noun, pronoun, verb)
    if verb.head not in (noun, owner):  # the parser seldom knows, but after a full name there is little doubt
        name = name_around(noun)
        others = (other for other in doc[: min(name.start, owner.i)] if other.tag_ in ("NN", "NE"))
        is_person = name.label_ == "PER" and len(name) > 1 and pronoun.lower_ != "das"
        is_object = noun.dep_ == "oa" and pronoun.dep_ == "sb"
        return noun if (is_person or is_object) and not any(_agrees(other, pronoun, verb) for other in others) else None
    if owner.dep_ in ("oa", "da", "sb"):  # it is no attribute of another noun, but the verb may have a second object
        objects = (other for other in owner.head.children if other != owner and other.dep_ in ("oa", "da"))
        return None if any(other.tag_ in ("NN", "NE") and _agrees(other, pronoun, verb) for other in objects) else noun
    preposition = owner.head
    if preposition.tag_ == "APPR" and preposition.dep_ in ("mo", "op") and is_verb(preposition.head):
        is_person = noun.ent_type_ == "PER" and preposition.lower_ != "von"
        if is_person and not any(other.ent_type_ == "PER" for other in doc[: name_around(noun).start]):
            return noun  # "verlor den Rekord an Max Berg, der …"
    start = min(name_around(noun).start, owner.i)
    for other in reversed(doc[:start]):
        if is_verb(other) or other.is_punct:
            break
        if other.tag_ in ("NN", "NE") and other.dep_ != "pnc" and other.dep_ != "sb" and _agrees(other, pronoun, verb):
            return None
    return noun


def _earlier_noun(last: Token, pronoun: Token, verb: Token) -> Token | None:
    """ "Spuren" in "fand Spuren im Haus, die …": the parser's choice, if no noun after it could be meant."""
    head, doc = verb.head, last.doc
    if head.tag_ != "NN" or not 0 < last.i - head.i <= _FARTHEST or pronoun.dep_ != "sb" or _is_coordinated(head):
        return None
    if last.tag_ == "NE" or last.ent_type_ == "PER":
        return None  # the tagger only guesses a name's gender and number
    between = doc[head.i + 1 : last.i]
    if any(token.is_punct or is_verb(token) for token in between) or doc[head.i + 1].is_title:
        return None
    has_rival = any(token.tag_ in ("NN", "NE") and _agrees(token, pronoun, verb) for token in between)
    return head if _agrees(head, pronoun, verb) and not has_rival else None


def _agrees(noun: Token, pronoun: Token, verb: Token) -> bool:
    is_plural = feature(noun, "Number") == "Plur"
    if pronoun.lower_ == "denen":
        return is_plural
    if pronoun.dep_ == "sb" and is_plural != (feature(verb, "Number") == "Plur"):
        return False
    if is_plural:
        return pronoun.lower_ == "die"
    if noun.ent_type_ == "PER" and pronoun.lower_ != "das":
        return True  # the tagger only guesses a name's gender
    is_dative = pronoun.lower_ == "der" and pronoun.dep_ != "sb"
    return feature(noun, "Gender") in (("Fem",) if is_dative else _GENDERS[pronoun.lower_])


def _is_coordinated(noun: Token) -> bool:
    return noun.dep_ in ("cj", "app") or any(child.dep_ in ("cd", "cj") for child in noun.children)


def is_restrictive(pronoun: Token) -> bool:
    """Whether the clause is restrictive. The comma is no clue: German has one before every relative clause.

    It counts as non-restrictive only after a name or a newly introduced noun, or if it has an adverb like "übrigens".
    """
    noun = antecedent(pronoun)
    if noun is None:
        return True
    doc, article = pronoun.doc, article_of(noun)
    root = doc[:].root
    if root.lower_ in ("ist", "war", "sind", "waren") and any(child.lower_ == "es" for child in root.children):
        return True  # "Es war Anna Berg, die …"
    if _SINGLES_OUT.search(doc[max(noun.i - 6, 0) : noun.i].text) and noun.ent_type_ != "PER":
        return True  # "die einzige Stadt in Sachsen, in der …"
    if is_name(noun) or has_word(doc[pronoun.i : next_pause(doc, pronoun.i)], _ADDS):
        return noun.dep_ == "pd"
    if _is_named_thing(noun) or _is_known_anyway(noun, article):
        return False
    if article is not None and article.tag_ == "PPOSAT" and noun.lower_ in _ONE_OF_A_KIND:
        return False
    is_one = article is not None and article.lower_.startswith("ein")
    is_some = article is None and _is_some(noun) and not CUES.reporting.search(doc[: pronoun.i].text)
    is_event = feature(root, "Tense") == "Past" or any(child.tag_ == "VVPP" for child in root.children)
    # "Ein Hund, der bellt" may be any dog, unless the sentence tells of one event.
    is_new = (is_one or is_some) and noun.dep_ != "pd" and (is_event or (is_one and _is_particular(noun, root)))
    return not is_new or bool(_DEFINING.search(doc[: pronoun.i].text))


def _is_known_anyway(noun: Token, article: Token | None) -> bool:
    """One definite thing that its other words already pick out: "die Bücherei der Stadt", "sein neues Buch"."""
    if article is None or article.lower_.startswith("ein") or feature(noun, "Number") != "Sing" or noun.dep_ == "pd":
        return False
    own = noun.doc[article.i : noun.i]
    if _COMPARES.search(noun.doc[max(article.i - 2, 0) : noun.i + 1].text) or CUES.negation.search(
        noun.doc[: noun.i].text
    ):
        return False
    has_name = any(token.ent_type_ or token.is_title for token in own[1:])
    is_person = noun.lower_.endswith(("-jährige", "-jährigen")) or is_sole_office(noun)
    return article.tag_ in ("PPOSAT", "PDAT") or has_name or is_person or any(token.tag_ == "ADJA" for token in own)


def _is_some(noun: Token) -> bool:
    """ "Mehrere Männer", "drei Männer", or a bare plural that is the object."""
    is_bare = noun.dep_ == "oa" and all(child.tag_ == "ADJA" for child in noun.lefts)
    before = noun.doc[max(noun.i - 2, 0) : noun.i]
    is_counted = has_word(before, _SOME) or any(token.tag_ == "CARD" and token.head == noun for token in before)
    return feature(noun, "Number") == "Plur" and (is_bare or is_counted)


def _is_particular(noun: Token, root: Token) -> bool:
    """In the present tense: whether a named or definite subject does something with it, now."""
    subject = next((child for child in root.children if child.dep_ == "sb"), None)
    if subject is None or subject == noun or root.tag_ != "VVFIN":
        return False
    article = article_of(subject)
    is_known = subject.tag_ == "NE" or (article is not None and article.lower_ in ("der", "die", "das"))
    return is_known and (noun.dep_ == "oa" or noun.head.head == root)


def _is_named_thing(noun: Token) -> bool:
    """ "Die Leipziger Buchmesse": a name of several words whose last one is a common noun."""
    name = name_around(noun)
    is_whole = len(name) > 1 and name[-1] == noun and all(word.text[0].isupper() for word in name)
    return is_whole and name.label_ in ("ORG", "LOC", "MISC") and feature(noun, "Number") == "Sing"


def is_name(noun: Token) -> bool:
    return noun.tag_ == "NE" and (bool(noun.ent_type_) or noun.text.isupper())


def as_sentence(clause: Span, pronoun: Token, noun: Token) -> Piece | None:
    """ "…, in dem zwei Familien wohnen" gives "In diesem Haus wohnen zwei Familien"."""
    preposition = clause.doc[clause.start : pronoun.i]
    again = _name_again(noun, pronoun) if is_name(noun) else _noun_again(noun, pronoun)
    return verb_second((preposition, again), clause.doc[pronoun.i + 1 : clause.end]) if again else None


def _name_again(noun: Token, pronoun: Token) -> Part | None:
    name = name_around(noun)
    before = noun.doc[name.start - 1] if name.start else noun
    if any(word.tag_ != "NE" for word in name) or name.end != noun.i + 1 or (before.tag_ == "NE" and before != noun):
        return None
    if noun.text.endswith("s") and feature(noun, "Case") == "Gen":
        return None
    if name.label_ == "PER" and before.lower_.endswith(_NAMED_AFTER_PEOPLE):
        return None
    if name.label_ == "LOC" and before.tag_ == "ADJA":
        return None  # "im schönen Wien" has its article only for the adjective
    if name.label_ != "PER" and before.tag_ in ("ART", "APPRART", "ADJA"):
        return piece(pronoun, name) if pronoun.lower_ != "denen" else None  # the pronoun doubles as the article
    shows_role = pronoun.dep_ == "sb" or pronoun.nbor(-1).tag_ == "APPR"  # a bare name shows no case
    return name if shows_role and (name.label_ == "PER" or pronoun.lower_ in ("das", "dem")) else None


def _noun_again(noun: Token, pronoun: Token) -> Part:
    demonstrative = DEMONSTRATIVES[pronoun.lower_]
    if feature(noun, "Number") == "Plur":
        keeps_form = (pronoun.lower_ == "denen") == (feature(noun, "Case") == "Dat")
    else:  # a masculine or neuter noun may change with its case: "des Hauses", "dem Zeugen"
        article = article_of(noun)
        is_plain_neuter = article is not None and article.lower_ in ("ein", "das") and feature(noun, "Gender") == "Neut"
        is_fixed = feature(noun, "Gender") == "Fem" or (is_plain_neuter and not noun.text.endswith(("e", "es")))
        keeps_form = is_fixed or not noun.text.endswith(("s", "n", "e", "er", "ent", "ist", "at"))
    is_sure = (
        keeps_form and not _is_named_thing(noun) and is_only_mention(noun) and not may_decline_like_adjective(noun)
    )
    return (demonstrative, noun) if is_sure else demonstrative
