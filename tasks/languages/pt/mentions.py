"""Naming a Portuguese noun phrase a second time, with an article that agrees."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_only_mention, name_around, next_pause
from plainpress.tasks.interfaces.rule import Piece, piece
from plainpress.tasks.languages.word_lists import word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_PRONOUNS = words("ele ela eles elas eu nós você isso")
# The article inside each determiner and contraction. It shows gender and number more surely than the tagger does.
_ARTICLES = word_map("""
    o=o a=a os=os as=as um=o uma=a uns=os umas=as do=o da=a dos=os das=as no=o na=a nos=os nas=as ao=o à=a aos=os às=as
    pelo=o pela=a pelos=os pelas=as num=o numa=a esse=o essa=a esses=os essas=as este=o esta=a estes=os estas=as
""")
_DEMONSTRATIVES = word_map("o=esse a=essa os=esses as=essas")
_QUANTIFIERS = words("""
    nenhum nenhuma poucos poucas alguns algumas muitos muitas cada todo toda todos todas vários várias outro outra
    outros outras só apenas somente nem qualquer mais menos cerca
""")
_DENYING = words("nenhum nenhuma ninguém nada nem poucos poucas só apenas somente quem qualquer cada ou")
_MEASURES = words("maioria minoria parte metade número total resto série tipo milhares centenas dezenas milhões %")
_SHORT = 4  # words: a phrase of this length is simply repeated
_PARTICLES = words("de da do dos das")


def article_of(noun: Token) -> str | None:
    before = (
        child.lower_ for child in noun.lefts if child.dep_ == "det" or (child.dep_ == "case" and child.lower_ != "a")
    )
    found = [_ARTICLES[word] for word in before if word in _ARTICLES]
    return found[-1] if found else None


def is_denying(subject: Token) -> bool:
    """Whether the subject is negative or restricted ("ninguém", "só ele"), so it cannot be repeated or implied."""
    return has_word(subject.subtree, _DENYING) or subject.pos_ not in ("NOUN", "PROPN", "PRON", "NUM")


def mention(noun: Token, *, pointing: bool = False) -> Piece | None:
    """A short way to refer to the noun again. With `pointing`, "um projeto" becomes "esse projeto", not "o projeto"."""
    doc = noun.doc
    start = max([noun.left_edge.i, *(child.i + 1 for child in noun.lefts if child.dep_ in ("case", "cc", "punct"))])
    whole = doc[start : min(noun.right_edge.i + 1, next_pause(doc, noun.i))]
    if noun.lower_ in _PRONOUNS:
        return piece(noun) if len(whole) == 1 else None
    if has_word(doc[start : noun.i], _QUANTIFIERS) or noun.lower_ in _MEASURES or noun.pos_ not in ("NOUN", "PROPN"):
        return None
    if any(child.dep_ == "conj" for child in noun.children):
        return None
    article = article_of(noun)
    if name := _name_of(noun, whole):
        is_own = name.start == noun.i
        return piece(article if is_own and article else (), name)
    if article is None or noun.pos_ == "PROPN" or not noun.is_lower:
        return None
    is_new = whole[0].lower_.startswith(("um", "uns")) or any(c.lower_ in ("num", "numa") for c in noun.lefts)
    # "As empresas que pagam mais" are not all "as empresas".
    is_picked = len(whole) > _SHORT and has_word(doc[noun.i : whole.end], ["que"])
    determiner = _DEMONSTRATIVES[article] if (is_new and pointing) or is_picked else article
    words_from_noun = doc[noun.i : whole.end]
    if (pointing or not is_new) and len(whole) <= _SHORT and all(token.is_alpha for token in whole):
        return piece(determiner, words_from_noun) if pointing else piece(whole)
    if not is_only_mention(noun) or (not noun.whitespace_ and noun.nbor().text == "-"):
        return None
    # Pointed at, "as ações ordinárias" must not become all "as ações".
    return piece(_DEMONSTRATIVES[article] if pointing else determiner, noun)


def _name_of(noun: Token, whole: Span) -> Span | None:
    """The name that the noun is, or that follows it at once: "o juiz Sérgio Moro"."""
    doc = noun.doc
    first = noun if noun.pos_ == "PROPN" else doc[min(noun.i + 1, len(doc) - 1)]
    if first.pos_ != "PROPN" or not first.text[0].isupper() or first.i >= whole.end:
        return None
    if first != noun and (name_around(first).label_ != "PER" or len(name_around(first)) < 2):
        return None
    before = doc[first.i - 1] if first.i else None
    if first == noun and before is not None and before.text[0].isupper() and before.pos_ not in ("DET", "ADP", "ADV"):
        return None  # only the end of a longer name
    end = first.i + 1
    while end < whole.end and (doc[end].text[0].isupper() or doc[end].like_num or _continues_name(doc[end], whole)):
        end += 1
    is_complete = end == whole.end or doc[end].text == "("
    return doc[first.i : end] if is_complete and end - first.i <= _SHORT + 2 else None


def _continues_name(token: Token, whole: Span) -> bool:
    return token.lower_ in _PARTICLES and token.i + 1 < whole.end and token.nbor().text[0].isupper()
