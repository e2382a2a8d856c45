"""A long phrase that dates a single past event: first, last, or right after the verb.

Before: Na noite de domingo, a polícia prendeu o dono de um bar e o filho de um rei do samba na rua da feira.
After:  A polícia prendeu o dono de um bar e o filho de um rei do samba na rua da feira. Isso foi na noite de domingo.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import finites, segments
from plainpress.tasks.languages.pt.events import is_all_one_event, single_event
from plainpress.tasks.languages.pt.grammar import PLANS
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Span

_MONTH = "(?:janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro)"
_YEAR = r"(?: de \d{4}| d[eo]ste ano| do ano passado)"
_WEEKDAY = "(?:(?:segunda|terça|quarta|quinta|sexta)(?:-feira)?|sábado|domingo)"
_DAY = rf"(?:últim[oa] )?{_WEEKDAY}(?: passad[oa])?(?: \(\d+º?\)|, \d+(?=[,.]))?"
_DATE = re.compile(
    rf"(?:(?:na|no início da|no fim da) (?:manhã|tarde|noite|madrugada) (?:de|d[oa]|dest[ea]) (?:{_DAY}|ontem|hoje)"
    rf"|(?:n[oa]|nest[ea]) {_DAY}|(?:em|no dia) \d+º? de {_MONTH}{_YEAR}?|em {_MONTH}{_YEAR})(?![\w-])",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r",? ?(?:às|à (?:noite|tarde)|pela manhã|por volta|data|véspera|feriado|\d)")
_TIME_NOUN = phrases("época, ano, mês, dia, data, período, ocasião, aniversário, auge, início, fim")
_LEAST_DATE_WORDS = 3


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, head = sentence.doc, single_event(sentence)
    dates = list(_DATE.finditer(doc.text))
    date = doc.char_span(*dates[0].span()) if len(dates) == 1 else None
    if head is None or date is None or len(date.text.split()) < _LEAST_DATE_WORDS:
        return
    before, after = doc[: date.start], doc[date.end : end_of(doc)]
    if has_word(after[:1], ["e", "de", "do", "da", "às", "a"]) or _GOES_ON.match(after.text):
        return
    if not is_all_one_event(before) or not is_all_one_event(after) or _has_apposition(date):
        return
    is_enclosed = bool(before and after) and is_pause(before[-1]) and is_pause(after[0])
    is_first = not before and is_pause(after[0]) and after[1].pos_ != "ADP"
    is_by_verb = (
        date.start - is_enclosed == head.i + 1
        and bool(after)
        and (is_enclosed or not is_pause(after[0]) or "," in date.text)
    )
    is_last = (
        not after
        and date.root.head == head
        and not PLANS.fullmatch(head.text)
        and not any(t.pos_ == "VERB" or is_pause(t) for t in doc[head.i + 1 : date.start - 1])
    )
    if is_by_verb and is_pause(after[0]) and after[1].pos_ in ("ADP", "ADV") and any(map(is_pause, after[1:])):
        return  # its comma may also open a second aside: "criticou no dia 3 de maio, pelo rádio, a obra"
    if is_first or is_by_verb or is_last:
        rest = after[1:] if after and is_pause(after[0]) else after
        yield Edit((piece(before[:-1] if is_enclosed else before, rest), piece("isso foi", date)), refers_back=True)


def _has_apposition(date: Span) -> bool:
    """As in "em maio de 2010, época da cheia, …"."""
    later = segments(date.doc, date.end)
    if not later or later[0].start == date.end or finites(later[0]):
        return False
    return later[0][0].pos_ in ("NOUN", "ADJ") or bool(_TIME_NOUN.search(later[0][:3].text))
