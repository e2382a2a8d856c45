"""The occasion or the place of a single past event, where a comma sets it off or "durante" opens it.

Before: Durante a festa da vila, o prefeito deu a chave de uma casa ao pai de um aluno da escola do rio.
After:  O prefeito deu a chave de uma casa ao pai de um aluno da escola do rio. Isso foi durante a festa da vila.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, feature, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import finites, segments
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.events import is_all_one_event, single_event
from plainpress.tasks.languages.pt.grammar import PLANS
from plainpress.tasks.languages.pt.people import is_name
from plainpress.tasks.languages.shared.clauses import split_before
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span

_OCCASION = phrases(r"""
    (?:durante|após|logo após) (?:o|a|um|uma), (?:\S+ (?:dias|horas|meses|anos) )?depois d[oa],
    (?:em|durante|numa?|n[oa]) (?:uma? )?(?:entrevista|reunião|evento|cerimônia|discurso|sessão|audiência
    |encontro|visita|manifestação|depoimento|carta|ofício|despacho|parecer|pronunciamento|palestra|coletiva)
""")
_LENGTH_OF_TIME = phrases(
    "tod[oa], dia, noite, semana, mês, ano, período, vida, carreira, mandato, governo, gestão, década, temporada"
)
_IN = words("em no na nos nas")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, parts, head = sentence.doc, segments(sentence.doc), single_event(sentence)
    if head is None:
        return
    end, last = end_of(doc), parts[-1]
    if (
        len(parts) > 1
        and _is_occasion(parts[0])
        and parts[1][0].pos_ in ("DET", "PROPN", "NOUN", "PRON")
        and (finites(parts[1]) or (len(parts) > 3 and is_name(parts[2]) and finites(parts[3])))
    ):
        if not has_word(parts[0], CUES.personal_pronouns) and is_all_one_event(doc[parts[1].start :]):
            yield Edit((piece(doc[parts[1].start :]), piece("isso foi", parts[0])), refers_back=True)
        return
    start = next((t.i for t in doc[max(last.start, head.i + 2) : end] if t.lower_ == "durante"), None)
    if start is not None and _is_occasion(doc[start:end]) and doc[start - 1].pos_ not in ("ADV", "CCONJ"):
        is_of_verb = doc[start:end].root.head == head
    else:
        start, is_of_verb = last.start, len(parts) > 1 and _is_wider_place(doc[head.i : last.start], last)
    is_of_verb &= not PLANS.fullmatch(head.text)
    between = doc[head.i + 1 : start]
    if is_of_verb and is_all_one_event(doc[:start]) and not any(token.pos_ == "VERB" for token in between):
        yield split_before(doc[start], ("isso foi", doc[start:end]))


def _is_occasion(words: Span) -> bool:
    is_verbless = not any(token.pos_ in ("VERB", "AUX") and feature(token, "VerbForm") != "Part" for token in words)
    return (
        len(words) > 3
        and is_verbless
        and bool(_OCCASION.match(words.text))
        and not _LENGTH_OF_TIME.search(words[:4].text)
    )


def _is_wider_place(before: Span, place: Span) -> bool:
    """As in "… num bar, na zona sul de Recife", after the only other place."""
    links = [token.lower_ for token in before if token.pos_ == "ADP" and not token.lower_.startswith("d")]
    is_place = len(place) > 3 and place[0].lower_ in _IN and place[-1].ent_type_ == "LOC"
    is_plain = all(
        token.pos_ != "VERB" and (token.pos_ != "ADP" or token.lower_.startswith("d")) for token in place[1:]
    )
    return (
        is_place and is_plain and bool(links) and links[-1] in _IN | {"num", "numa"} and before[-2].ent_type_ == "LOC"
    )
