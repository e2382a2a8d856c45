"""A source after "segundo" or "de acordo com": first, last, or before the verb.

Before: Segundo a polícia, o carro saiu da estrada durante a noite.
After:  A polícia diz: O carro saiu da estrada durante a noite.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import finites, is_complex, is_run_on, names_subject, opening_verb, segments
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.people import is_role
from plainpress.tasks.languages.pt.speech import (
    BODY,
    EVIDENCE,
    end_of_source,
    has_one_voice,
    may_mean_speaker,
    says,
    stands_alone,
)
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SOURCE = re.compile(r"(?P<also>ainda )?(?:segundo|de acordo com|conforme) (?=\w)", re.IGNORECASE)
_SPEAKS = phrases(r"""
    el[ea]s?, defesa, assessoria, família, vítima, imprensa, nota, comunicado, texto, documentos?, relatório, denúncia,
    acusação, decreto, lei, decisão, boletim, laudo, reportagem, publicação, testemunhas?, fontes?, autoridades,
    bombeiros, policiais, gravação, delação, assessores, inquérito, determinação, sentença, petição, parecer, acórdão,
    (?:morad|investigad|procurad|pesquisad|organizad|promot|aut|delat)ores, \w+istas?, empresários, médicos, advogados,
    parlamentar, magistrad[oa], delatora?, familiares, parentes, vizinhos, peritos, técnicos, representação, ação
""")
_BEFORE_NOUN = words("o a os as um uma último última próprio própria novo nova mesmo mesma")
_PAPERS = words("pesquisa levantamento estudo balanço relatório denúncia reportagem nota boletim laudo comunicado")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, parts = sentence.doc, segments(sentence.doc)
    at = next((at for at, part in enumerate(parts) if _SOURCE.match(part.text)), None)
    if at is None or is_run_on(doc) or sentence.quotation_at(parts[at][0]):
        return
    source, found = parts[at], _SOURCE.match(parts[at].text)
    assert found
    named = doc[source.start + len(found[0].split()) : source.end]
    own_verb = named[0] if len(named) > 2 and CUES.asserting.fullmatch(named[0].text) else None
    if own_verb and has_word(named, ["em", "no", "na", "neste", "nesta", "ao", "à"]):
        return  # these would have to follow the verb
    named = named[1:] if own_verb else named
    verb, end = _verb_for(named), end_of_source(named, parts[at + 1 :])
    if verb is None or end is None or not _covers_all(sentence, parts[:at], end):
        return
    before, after = doc[: max(source.start - 1, 0)], doc[end + 1 :]
    rest = [part for part in (before, after) if part]
    if not rest or not all(has_one_voice(sentence, part) for part in rest):
        return
    if any(may_mean_speaker(sentence, named, part) for part in rest):
        return
    is_subject_before = bool(before) and bool(after) and opening_verb(after) is not None and len(parts[:at]) == 1
    if is_subject_before and not names_subject(before, doc[before.end]):
        return
    if not is_subject_before and not stands_alone(sentence, doc[:] if before else after):
        return
    opening = piece(
        doc[named.start : end], "," if end > named.end else (), own_verb or verb, source[0] if found["also"] else ()
    )
    said = piece(before, doc[end] if before and after and not is_subject_before else (), after)
    yield Edit((opening, said), form="statement", speaker=tuple(named))


def _head(named: Span) -> Token:
    return next((token for token in named if token.lower_ not in _BEFORE_NOUN), named[0])


def _verb_for(named: Span) -> str | None:
    """None unless it can be a subject and its number is sure."""
    head, has_article = _head(named), _head(named) != named[0]
    if finites(named) or is_complex(named) or any(t.lower_ in ("e", "ou") and t.ent_iob_ != "I" for t in named):
        return None
    if head.text[0].isupper():
        is_one = not has_article or not named[0].lower_.endswith("s")
        return None if head.ent_type_ == "LOC" and not has_article else "diz" if is_one else "dizem"
    plural = head.lower_.endswith("s")
    is_titled = head.lower_ in _PAPERS and len(named) > 2  # "segundo pesquisa do instituto"
    if not (has_article or plural or is_titled or head.lower_ in ("ele", "ela")):
        return None  # "segundo colocado"
    if EVIDENCE.fullmatch(head.text):
        return "indicam" if plural else "indica"
    speaks = _SPEAKS.fullmatch(head.text) or BODY.fullmatch(head.text) or is_role(head)
    return ("dizem" if plural else "diz") if speaks else None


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
