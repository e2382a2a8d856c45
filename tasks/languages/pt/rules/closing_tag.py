"""A verb of saying and its speaker, after what was said.

Before: "A ponte vai fechar em junho", disse o prefeito em nota.
After:  O prefeito disse em nota: "A ponte vai fechar em junho".
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, feature, follows_pause, has_word, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import finites, is_run_on, segments
from plainpress.tasks.languages.pt.speech import has_one_voice, may_mean_speaker, says, stands_alone, unquoted
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# What tells when, where or to whom it was said, and so is no part of the speaker's description.
_OCCASION = phrases(r"""
    (?:em|numa?|n[oa]|por|pel[oa]) (?:\S+ )?(?:nota|comunicado|entrevista|discurso|coletiva|vídeo|carta|telefone|e-mail
    |twitter|facebook|evento|relatório|decisão|despacho|depoimento|mensagem|ocasião|época|sábado|domingo|\w+-feira),
    por meio, nest[ea], durante, após, ontem, hoje, ao, à, aos, a (?:jornalistas|repórteres|uma?)
""")
# After these, "a" goes on with the description.
_TAKES_A = phrases(r"contrári[oa], favorável, próxim[oa], candidat[oa], junto, combate, apoio, \w{3,}[ai]d[oa]s?")
_SEEKS_OFFICE = phrases(r"\S*candidat\w+, concorrente, postulante, aspirante, indicad[oa], enviad[oa]")
# These lean on what was said, so they cannot come before it.
_POINTS_BACK = phrases(
    "[dn]?aquel[ea]s?, àquel[ea]s?, [dn]?ess[ea]s?, [dn]?isso, mesm[oa]s?, seguinte, anterior, lá, ali"
)
_IN = phrases("em, n[oa]s?, numa?, perante, diante")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    verb = next((token for token in unquoted(sentence, doc[4:-1]) if says(token) and follows_pause(token)), None)
    if verb is None or is_run_on(doc[verb.i :].as_doc()):
        return
    said, tag = doc[: verb.i - 1], doc[verb.i + 1 : end_of(doc)]
    if not tag or len(unquoted(sentence, tag)) < len(tag) or not _is_all_said(sentence, said):
        return
    start = tag.start + (tag[0].pos_ == "ADV")
    end = next((token.i for token in doc[start : tag.end] if _opens_occasion(token)), tag.end)
    named = doc[start : end - is_pause(doc[end - 1])]
    if finites(doc[end : tag.end]) or may_mean_speaker(sentence, named, said):
        return
    if not named or not _is_speaker(named) or _POINTS_BACK.search(tag.text) or _may_hold_place(named):
        return
    if end == len(doc) or _may_describe(named, doc[end]):
        return
    comma = "," if any(map(is_pause, named)) else ()
    opening = piece(
        named,
        comma,
        verb,
        doc[tag.start : start],
        doc[named.end + bool(comma and end > named.end and doc[end].pos_ == "ADP") : tag.end],
    )
    speaker = doc[start : min(named.end, next_pause(doc, start))]
    yield Edit((opening, piece(said)), form="statement", speaker=tuple(speaker))


def _may_hold_place(named: Span) -> bool:
    """In "disse o advogado do réu na tribuna", the place may be where he spoke, and no part of what he is."""
    own = named.doc[named.start : min(named.end, next_pause(named.doc, named.start))]
    return any(_IN.fullmatch(token.text) and token.ent_iob_ != "I" for token in own)


def _may_describe(named: Span, opener: Token) -> bool:
    """In "disse Rui Melo, candidato do PV ao Senado", the Senate is not told anything."""
    if opener.lower_ not in ("a", "à", "ao", "aos", "durante", "após") or follows_pause(opener):
        return False
    return any(map(is_pause, named)) or bool(_SEEKS_OFFICE.search(named.text))


def _opens_occasion(token: Token) -> bool:
    if token.lower_ in ("a", "à", "ao", "aos") and _TAKES_A.fullmatch(token.nbor(-1).text):
        return False
    is_gerund = feature(token, "VerbForm") == "Ger"
    return token.ent_iob_ != "I" and (is_gerund or bool(_OCCASION.match(token.doc[token.i :].text)))


def _is_all_said(sentence: ParsedSentence, said: Span) -> bool:
    own = unquoted(sentence, said)
    if not own:
        return True
    if sentence.quotation_at(said[-1]) and not any(token in own for token in finites(said)):
        return False  # a heading before the quotation
    leads_to_quotation = any(is_pause(token) and sentence.quotation_at(token.nbor()) for token in own)
    is_plain = not leads_to_quotation and not any(map(says, own)) and not sentence.quotation_at(said[0])
    return is_plain and not is_run_on(said.doc) and has_one_voice(sentence, said) and stands_alone(sentence, said)


def _is_speaker(named: Span) -> bool:
    """A noun phrase, perhaps with appositions or a relative clause, that no further statement follows."""
    doc, first = named.doc, named[0]
    is_definite = first.lower_ in ("o", "a", "os", "as", "um", "uma", "ele", "ela") or first.text[0].isupper()
    if not is_definite or has_word(named, [":", ";"]) or named[-1].pos_ in ("VERB", "AUX", "ADP"):
        return False
    own, *others = (
        doc[part.start : min(part.end, named.end)] for part in segments(doc, named.start) if part.start < named.end
    )
    return not finites(own) and all(
        (part[0].lower_ == "que" and len(finites(part)) == 1)
        or (
            not finites(part)
            and (part[0].pos_ in ("NOUN", "PROPN", "NUM") or part[0].lower_ in ("de", "da", "do", "um", "uma"))
        )
        for part in others
    )
