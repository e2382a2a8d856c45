"""A source after "segundo" or "de acordo com": first, last, or before the verb.

Before: Segundo a polícia, o carro saiu da estrada durante a noite.
After:  A polícia diz: O carro saiu da estrada durante a noite.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import (
    end_of,
    feature,
)
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import (
    finites,
    is_complex,
    is_run_on,
    names_subject,
    opening_verb,
    segments,
)
from plainpress.tasks.languages.pt.people import is_name, is_role
from plainpress.tasks.languages.pt.speech import has_one_voice, says, stands_alone
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SOURCE = re.compile(r"(?P<also>ainda )?(?:segundo|de acordo com|conforme) (?=\w)", re.IGNORECASE)
_SPEAKS = phrases(r"""
    el[ea]s?, polícia, governo, ministério, secretaria, prefeitura, empresa, companhia, banco, defesa, assessoria,
    pasta, órgão, entidade, instituto, agência, associação, sindicato, corporação, procuradoria, promotoria, família,
    vítima, jornal, revista, site, emissora, imprensa, nota, comunicado, texto, documento, relatório, denúncia,
    acusação, decreto, lei, decisão, boletim, laudo, reportagem, publicação, testemunhas?, fontes?, autoridades,
    bombeiros, policiais, gravação, delação, assessores, inquérito, determinação,
    sentença, petição, parecer, acórdão, corte, legenda, partido, grupo,
    (?:morad|investigad|procurad|pesquisad|organizad|promot|aut|delat)ores, \w+istas?, empresários, médicos, advogados,
    parlamentar, magistrad[oa], delatora?, concessionária, organização, direção, instituição, estatal, tribunal, clube
""")
_SHOWS = phrases(
    """
    dados, números, informaç(?:ão|ões), estimativas?, investigaç(?:ão|ões), pesquisas?, levantamento, estudos?,
    balanço
"""
)
_ARTICLES = words("o a os as um uma")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, parts = sentence.doc, segments(sentence.doc)
    at = next((at for at, part in enumerate(parts) if _SOURCE.match(part.text)), None)
    if at is None or is_run_on(doc) or sentence.quotation_at(parts[at][0]):
        return
    source, found = parts[at], _SOURCE.match(parts[at].text)
    assert found
    named = doc[source.start + len(found[0].split()) : source.end]
    verb, end = _verb_for(named), _end_of_source(named, parts[at + 1 :])
    if verb is None or end is None or not _covers_all(sentence, parts[:at], end):
        return
    before, after = doc[: max(source.start - 1, 0)], doc[end + 1 :]
    rest = [part for part in (before, after) if part]
    if not rest or not all(has_one_voice(sentence, part) for part in rest):
        return
    is_subject_before = bool(before) and bool(after) and opening_verb(after) is not None and len(parts[:at]) == 1
    if is_subject_before and not names_subject(before, doc[before.end]):
        return
    if not is_subject_before and not stands_alone(sentence, doc[:] if before else after):
        return
    opening = piece(doc[named.start : end], "," if end > named.end else (), verb, source[0] if found["also"] else ())
    said = piece(before, doc[end] if before and after and not is_subject_before else (), after)
    yield Edit((opening, said), form="statement", speaker=tuple(named))


def _head(named: Span) -> Token:
    return named[1] if named[0].lower_ in _ARTICLES and len(named) > 1 else named[0]


def _verb_for(named: Span) -> str | None:
    """None unless it can be a subject and its number is sure."""
    head, has_article = _head(named), _head(named) != named[0]
    if finites(named) or is_complex(named) or any(t.lower_ in ("e", "ou") and t.ent_iob_ != "I" for t in named):
        return None
    if head.text[0].isupper():
        is_one = not has_article or not named[0].lower_.endswith("s")
        return None if head.ent_type_ == "LOC" and not has_article else "diz" if is_one else "dizem"
    plural = head.lower_.endswith("s")
    if not (has_article or plural or head.lower_ in ("ele", "ela")):
        return None  # "segundo colocado"
    if _SHOWS.fullmatch(head.text):
        return "indicam" if plural else "indica"
    return ("dizem" if plural else "diz") if _SPEAKS.fullmatch(head.text) or is_role(head) else None


def _end_of_source(named: Span, later: list[Span]) -> int | None:
    """An apposition belongs to the source. None if the next words may be either that or the statement's subject."""
    if not later:
        return named.end
    following, is_person = later[0], is_role(_head(named)) or named[-1].ent_type_ == "PER"
    first = following[0]
    if first.lower_ in ("que", "cujo", "cuja", "onde") or feature(first, "VerbForm") == "Part":
        return None
    if not finites(following) and any(feature(token, "VerbForm") == "Part" for token in named):
        return None  # "o boletim divulgado pelo hospital, na terça, …"
    if finites(following) and len(later) == 1:
        return named.end
    is_about_person = is_role(first) or first.lower_ in ("da", "do") or (is_name(following) and is_role(_head(named)))
    if is_person and is_about_person and not finites(following):
        is_sure = (
            len(later) > 1 and finites(later[1]) and later[1][0].lower_ != "que" and opening_verb(later[1]) is None
        )
        return following.end if is_sure or len(later) == 1 else None
    if finites(following) or (first.pos_ in ("ADP", "ADV", "SCONJ") and first.lower_ not in ("de", "da", "do")):
        return named.end
    return named.end if first.pos_ == "DET" and any(map(opening_verb, later[1:3])) else None


def _covers_all(sentence: ParsedSentence, earlier: list[Span], end: int) -> bool:
    """After a second clause or an aside, the source may stand for that alone."""
    doc = sentence.doc
    if not earlier:
        return True
    before = doc[: earlier[-1].end]
    if any(map(says, before)) or doc[before.end].text != ",":
        return False
    if end < end_of(doc):
        return len(earlier) == 1 and not finites(before) and not is_complex(before) and len(before) > 1
    verbs = finites(before)
    is_joined = any(token.lower_ in ("e", "mas") and finites(doc[token.i : before.end]) for token in before)
    return bool(verbs) and verbs[0].i >= earlier[-1].start and not is_joined and len(verbs) < 3
