"""Naming an English noun phrase a second time."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_only_mention, name_around, next_pause, phrase
from plainpress.tasks.interfaces.rule import Piece, piece
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_PRONOUNS = words("he she it they we i you")
_TITLES = words("mr mrs ms miss dr sir dame lord lady prof professor mr. mrs. ms. dr. prof.")
# A subject with one of these cannot be repeated: a second "some voters" could mean different voters.
_QUANTIFIERS = words("""
    no not few fewer some many most more any each every several only just all both either neither none another other
    such half about around nearly almost
""")
_MEASURES = words("""
    number majority minority lot lots rest one ones half third quarter percent cent % total couple range series kind
    sort type thousands hundreds millions dozens part
""")
_BARE = words("man woman person people thing things")  # too vague to identify anything alone
_DENYING = words("no not few fewer any only neither none nobody")
_IN_NAMES = words("the of for & 's ’s")
_AGE = phrases(r"the \d+-year-old")
_HE_OR_SHE = words("he she him her his")
_SOMEBODY = phrases(r"""
    \w*(?:man|minister|secretary|president), lawyer, solicitor, barrister, agent, manager, coach, doctor, judge, boss,
    mother, father, wife, husband, son, daughter, brother, sister, friend, partner, chancellor, mayor, leader, general,
    director, player, rival, colleague, deputy, aide, singer, actor, actress, star
""")
_SHORT = 4  # words: a phrase of this length is simply repeated


def mention(noun: Token) -> Piece | None:
    doc = noun.doc
    start = max([noun.left_edge.i, *(child.i + 1 for child in noun.lefts if child.dep_ in ("advmod", "cc"))])
    whole = doc[start : min(noun.right_edge.i + 1, next_pause(doc, noun.i))]
    if noun.lower_ in _PRONOUNS:
        return piece(noun) if len(whole) == 1 else None
    if _AGE.fullmatch(whole.text):
        return piece(whole)
    before = doc[noun.left_edge.i : noun.i]
    if has_word(before, _QUANTIFIERS) or noun.lower_ in _MEASURES or noun.pos_ not in ("NOUN", "PROPN"):
        return None
    if noun.i == 0 and noun.tag_ == "NN" and len(whole) == 1:  # it may be a name, which must keep its capital
        return None
    if _ends_title(noun, whole) or any(other.i >= whole.end for other in noun.rights if other.dep_ == "conj"):
        return None
    is_spelt = all(token.is_alpha or token.tag_ in ("POS", "HYPH") or token.text == "-" for token in whole)
    is_short = is_spelt and len(whole.text.split()) <= _SHORT
    if any(child.dep_ == "conj" for child in noun.children):
        return piece(whole) if is_short and noun.pos_ == "PROPN" else None
    if noun.pos_ == "PROPN" or noun.ent_type_ in ("PERSON", "ORG"):
        return _name(noun, whole, is_short)
    determiner = next((child for child in noun.lefts if child.dep_ in ("det", "poss")), None)
    if determiner is not None and determiner.lower_ not in ("a", "an") and is_short:
        return piece(whole)
    names = [child for child in noun.rights if child.dep_ == "appos" and child.pos_ == "PROPN"]
    if names:  # "the champion, Ann Lee," and "the group Fans United"
        return mention(names[0])
    may_be_name = whole[0].pos_ == "PROPN" or (whole.start == 0 and whole[0].dep_ == "compound")
    if determiner is None and (noun.tag_ != "NNS" or may_be_name):
        return piece(whole) if is_short and not any(token.like_num for token in whole) else None
    if not is_only_mention(noun) or noun.lower_ in _BARE or (noun.i > start and not noun.nbor(-1).whitespace_):
        return None
    if noun.i and not noun.is_lower:  # the end of a title: "Come Dancing"
        return None
    compound = list(takewhile(lambda token: token.dep_ == "compound", reversed(doc[start : noun.i])))[::-1]
    is_plain = len(compound) <= 2 and all(
        token.is_lower and token.nbor(-1).whitespace_ and not token.nbor(-1).like_num for token in compound if token.i
    )
    return piece("the", compound if is_plain else (), noun)


def is_somebody(token: Token) -> bool:
    """Whether it ends a phrase that "he" or "she" could stand for."""
    is_noun = token.tag_ in ("NN", "NNP") and token.dep_ not in ("compound", "appos", "nmod", "amod")
    return is_noun and (token.ent_type_ == "PERSON" or bool(_SOMEBODY.fullmatch(token.text)))


def loose_pronoun(said: Span) -> bool:
    """Whether a "he" or "she" in these words points to somebody outside them."""
    first = next((token for token in said if token.lower_ in _HE_OR_SHE or is_somebody(token)), None)
    return first is not None and first.lower_ in _HE_OR_SHE


def has_rival_pronoun(before: Span, said: Span) -> bool:
    """After "Lee said:", a "he" reads as Lee. That is unsafe if the words before it name another person too."""
    # "His lawyer" is two people, and "in his report, Lee" one.
    pronouns = (token for token in before if token.lower_ in _HE_OR_SHE)
    has_pronoun = any(token.dep_ != "poss" or is_somebody(token.head) for token in pronouns)
    return sum(map(is_somebody, before)) + has_pronoun > 1 and loose_pronoun(said)


def may_be_they(subject: Token, end: int) -> bool:
    """Whether "they" can only mean this subject, after the words up to `end`."""
    doc, own = subject.doc, phrase(subject)
    is_plural = subject.tag_ == "NNS" or any(child.dep_ == "conj" for child in subject.children)
    is_title = subject.i > 0 and subject.is_title  # "Dead Man's Shoes" is one film
    if not is_plural or is_title or has_word(own, _DENYING | {"or"}) or subject.ent_type_:
        return False
    others = [token for token in doc[:end] if token != subject and token not in subject.conjuncts]
    has_list = has_word(doc[own.end : end], ("and",))
    return not has_list and not any(
        token.tag_ in ("NNS", "NNPS") or token.lower_ in ("they", "them") for token in others
    )


def _ends_title(noun: Token, whole: Span) -> bool:
    """In "his film Meet the Bakers", the parser takes the title's first word for a verb of the sentence."""
    if noun.is_lower or whole.start < 2:
        return False
    before = noun.doc[whole.start - 1]
    if before.pos_ == "ADP" and before.is_lower and before.nbor(-1).pos_ != "PROPN":  # "Waiting for Godot"
        before = before.nbor(-1)
    return before.i > 0 and before.is_title and not before.nbor(-1).is_quote


def _name(noun: Token, whole: Span, is_short: bool) -> Piece | None:
    doc, name = noun.doc, name_around(noun)
    if name.label_ == "PERSON" and name.end == noun.i + 1:
        before = doc[name.start - 1] if name.start > whole.start else None
        if before is None or before.lower_ in _TITLES or (before == whole[0] and before.lower_ == "the"):
            return piece(doc[name.start - (before is not None) : name.end])
        if len(name) > 1 and before.whitespace_:
            return piece(name)
    start = noun.i
    while start > whole.start and doc[start - 1].text[0].isupper() and doc[start - 1].pos_ == "PROPN":
        start -= 1
    kind = doc[start - 1] if start > whole.start else None
    if whole.end == noun.i + 1 and kind is not None and kind.tag_ == "NN" and kind.is_lower and kind.whitespace_:
        return piece(doc[start : whole.end])  # "the oil giant Yukos"
    if is_short and whole[0].lower_ not in ("a", "an"):
        return piece(whole)
    is_one_name = all(token.text[0].isupper() or token.lower_ in _IN_NAMES for token in whole)
    if len(whole) > 2 and whole[-1].text == ")" and whole[-3].text == "(" and whole[-2].is_upper:
        return _name(noun, whole[:-3], len(whole) <= _SHORT + 3) if noun.i < whole.end - 3 else None
    return piece(whole) if is_one_name and len(whole) <= _SHORT + 3 else None
