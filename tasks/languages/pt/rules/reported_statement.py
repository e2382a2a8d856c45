"""A speaker and a verb of saying, before "que" and what was said.

Before: Em nota, a empresa informou que a fábrica vai fechar em junho.
After:  Em nota, a empresa informou: A fábrica vai fechar em junho.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, is_dash, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.asides import asides
from plainpress.tasks.languages.pt.clauses import SUBORDINATORS, finites, is_complex, is_run_on, opening_verb, segments
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.grammar import GRAMMAR, is_plural
from plainpress.tasks.languages.pt.mentions import is_denying
from plainpress.tasks.languages.pt.people import is_name
from plainpress.tasks.languages.pt.speech import has_one_voice, is_body, may_mean_speaker, says, stands_alone, unquoted
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LONGEST_REPEATED = 5  # tokens
_BELIEVES = phrases(r"(?:acredit|avali|opin|entend)\w+")
_OWN_DOING = phrases(r"""
    (?:vai|irá) (?!ser|haver|ter|ficar|custar|chover|faltar)\w+r, quer, pretende, espera, lamenta, repudia, respeita,
    (?:colabor|investig|apur|acompanh|analis|avali|aguard|trabalh|adot|tom|instaur|coment|solicit|prest)(?:a|ou|ará),
    está (?:colabor|investig|apur|acompanh|analis|avali|trabalh|tom|prest)ando, recebeu, abriu, cumpre, mantém,
    recorrerá, foi (?:notificad|intimad|comunicad)[oa](?! que), desconhece, reconhece
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    verb = next(filter(says, unquoted(sentence, doc[:])), None)
    if verb is None or is_run_on(doc) or not _is_main(verb):
        return
    that = next((token for token in doc[verb.i + 1 : -3] if token.lower_ == "que"), None)
    speaker = _speaker(verb)
    if that is None or speaker is None or not _completes(verb, that):
        return
    said = doc[that.i + 1 + is_pause(that.nbor()) :]
    if _BELIEVES.fullmatch(verb.text) and any(aside.start > that.i and is_name(aside) for _, aside in asides(doc)):
        return  # who holds an office would become a part of the opinion
    further = [token for token in unquoted(sentence, said) if _opens_another(token)]
    if sum(map(_opens_another, said)) > len(further):
        return  # a quoted "e que" cannot be dropped
    subject = _subject_for(speaker, verb, said)
    if (
        not (subject or stands_alone(sentence, said))
        or not has_one_voice(sentence, said)
        or _may_end_early(sentence, verb, said)
    ):
        return
    if said[0].lower_ == "que" or may_mean_speaker(sentence, speaker, said):
        return
    if further and has_word((token for token in doc[said.start : further[-1].i] if token not in further), ["que"]):
        return  # "e que" may join two relative clauses
    if all(stands_alone(sentence, doc[token.i + 1 :]) or opening_verb(doc[token.i + 1 :]) is None for token in further):
        statement = piece(subject or (), (token for token in said if token not in further))
        yield Edit((piece(doc[: that.i]), statement), form="statement", speaker=tuple(speaker))


def _is_main(verb: Token) -> bool:
    """Before it, only an aside between commas may have a verb."""
    *earlier, own = (part for part in segments(verb.doc) if part.start <= verb.i)
    before = verb.doc[own.start : verb.i]
    is_alone = not finites(before) and not is_complex(before) and not has_word(before[-2:], ["e", "mas"])
    return is_alone and all(part[0].lower_ in SUBORDINATORS or not finites(part) for part in earlier)


def _speaker(verb: Token) -> Span | None:
    """No words if the subject is unspoken, as in "Disse ainda que …"."""
    if verb.doc[: verb.i].text in ("", "Também"):
        return verb.doc[:0]
    subject = GRAMMAR.subject_of(verb)
    if subject is None or subject.i > verb.i:
        own = next(part for part in segments(verb.doc) if part.end > verb.i)
        named = verb.doc[own.start : verb.i]
        is_plain = not named or (named[0].pos_ in ("DET", "PROPN") and not is_denying(named.root))
        return named if is_plain else None
    if is_denying(subject):
        return None
    return verb.doc[subject.left_edge.i : min(next_pause(verb.doc, subject.i), verb.i)]


def _subject_for(speaker: Span, verb: Token, said: Span) -> Span | None:
    """A body that tells of its own doings is named again. A person who did so would seem to speak of another."""
    own = opening_verb(said)
    if (
        own is None
        or said[0].lower_ == "se"
        or is_plural(own) != is_plural(verb)
        or not _OWN_DOING.match(said.doc[own.i :].text)
    ):
        return None
    return (
        speaker if is_body(speaker) and len(speaker) <= _LONGEST_REPEATED and speaker[0].lower_ in ("o", "a") else None
    )


def _completes(verb: Token, that: Token) -> bool:
    """Whether "que" opens what was said: the verb has no other object, and the word is no relative pronoun."""
    between = verb.doc[verb.i + 1 : that.i]
    if all(token.lower_ in ("ainda", "também", "ontem", "hoje", "então", ",") for token in between):
        return True
    first = next(token for token in between if token.pos_ != "ADV" or token == between[-1])
    first = first.nbor() if is_pause(first) else first
    if first.pos_ not in ("ADP", "CCONJ", "ADV") or that.pos_ != "SCONJ" or between[-1].pos_ in ("ADP", "SCONJ", "DET"):
        return False
    is_plain = not any(token.pos_ in ("VERB", "AUX") and feature(token, "VerbForm") != "Part" for token in between)
    is_attached = that.head.head == verb or opening_verb(verb.doc[that.i + 1 :]) is None
    return (
        is_plain
        and is_attached
        and first.lower_ not in ("para", "sobre", "e")
        and between[-1].lower_ not in ("já", "vez")
    )


def _opens_another(token: Token) -> bool:
    return token.lower_ == "que" and token.nbor(-1).lower_ in ("e", "mas")


def _may_end_early(sentence: ParsedSentence, verb: Token, said: Span) -> bool:
    """Whether the writer may go on after the statement: "…, mas não deu detalhes", "… e pediu calma"."""
    doc, first = said.doc, finites(said)[0]
    if any(other.i > first.i and not has_word(doc[other.left_edge.i :][:3], ["que"]) for other in verb.conjuncts):
        return True
    for token in unquoted(sentence, doc[first.i : -2]):
        following = doc[token.i + 1 :]
        if token.lower_ in ("mas", "porém", "contudo", "entanto", "embora", "apesar") and following[0].lower_ != "que":
            return True
        if token.text == "," and following[0].lower_ == "e" and following[1].lower_ != "que" and finites(following):
            return True
        if is_dash(token) or (is_pause(token) and following[:2].text == "o que"):
            return True
        if is_pause(token) and following[0].lower_.endswith("ndo") and CUES.reporting.match(following.text):
            return True
        if is_pause(token) and following[0].is_title and _opens_sentence(following):
            return True
        other = opening_verb(following) if token.lower_ in ("e", ",") else None
        if other is not None and is_plural(other) == is_plural(verb) and _may_be_speakers(other, verb):
            return True
    return False


def _opens_sentence(words: Span) -> bool:
    """Whether a capital after a comma is a verb, where the writer meant a full stop: "…, Citam também …"."""
    return words[0].pos_ in ("VERB", "AUX") or words[1].lower_ in ("também", "ainda", "que")


def _may_be_speakers(other: Token, verb: Token) -> bool:
    """Whether a later verb may tell what the speaker did."""
    if CUES.reporting.fullmatch(other.text):
        return True
    is_state = other.lower_ in ("é", "são", "está", "estão") or feature(other, "Tense") == "Imp"
    return GRAMMAR.is_past(other) == GRAMMAR.is_past(verb) and not is_state
