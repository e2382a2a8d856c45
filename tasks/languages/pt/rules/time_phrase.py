"""A long phrase that dates a single past event: first, last, or right after the verb.

Before: Na noite de domingo passado, a polícia prendeu o dono da loja de carros usados da avenida principal da cidade.
After:  A polícia prendeu o dono da loja de carros usados da avenida principal da cidade. Isso foi na noite de domingo passado.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import (
    end_of,
    feature,
    is_pause,
)
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import (
    is_run_on,
    only_verb,
)
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.pt.speech import says
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    pass

_MONTH = "(?:janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro)"
_YEAR = r"(?: de \d{4}| d[eo]ste ano| do ano passado)"
_DAY = r"(?:últim[oa] )?(?:(?:segunda|terça|quarta|quinta|sexta)(?:-feira)?|sábado|domingo)(?: passad[oa])?(?: \(\d+º?\)|, \d+(?=[,.]))?"
_DATE = re.compile(
    rf"(?:(?:na|no início da|no fim da) (?:manhã|tarde|noite|madrugada) (?:de|d[oa]|dest[ea]) (?:{_DAY}|ontem|hoje)"
    rf"|(?:n[oa]|nest[ea]) {_DAY}|(?:em|no dia) \d+º? de {_MONTH}{_YEAR}?|em {_MONTH}{_YEAR})(?![\w-])",
    re.IGNORECASE,
)
_LEAST_DATE_WORDS, _LEAST_WORDS = 3, 20  # a shorter sentence is easier with its date in it
# A state or an amount holds only for its time.
_HOLDS_THEN = phrases(
    r"fic\w+, teve, tiveram, houve, esteve, registr\w+, aconteceu, ocorreu, começou, terminou, nasceu, veio, já, ainda, mais, menos, também"
)


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    verb = only_verb(doc[:])
    if verb is None or sentence.passage.words < _LEAST_WORDS or not GRAMMAR.is_past(verb) or is_run_on(doc):
        return
    head = verb.head if GRAMMAR.role(verb) == "auxiliary" else verb
    dates = list(_DATE.finditer(doc.text))
    date = doc.char_span(*dates[0].span()) if len(dates) == 1 else None
    if date is None or head.pos_ != "VERB" or len(date.text.split()) < _LEAST_DATE_WORDS or says(verb):
        return
    before, after = doc[: date.start], doc[date.end : end_of(doc)]
    others = [*before, *after]
    if any((t.like_num and t.pos_ == "NUM") or feature(t, "VerbForm") in ("Inf", "Ger") for t in others):
        return
    if (
        _HOLDS_THEN.search(doc.text)
        or CUES.negation.search(doc.text)
        or (after and after[0].lower_ in ("e", "de", "do", "da", "às", "a"))
    ):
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
        and not any(t.pos_ == "VERB" or is_pause(t) for t in doc[head.i + 1 : date.start - 1])
    )
    if is_first or is_by_verb or is_last:
        rest = after[1:] if after and is_pause(after[0]) else after
        yield Edit((piece(before[:-1] if is_enclosed else before, rest), piece("isso foi", date)), refers_back=True)
