"""A name and an apposition that says what the person is, wherever it surely ends.

Before: Ana Lima, uma das fundadoras da escola, abriu a festa no sábado.
After:  Ana Lima é uma das fundadoras da escola. Ana Lima abriu a festa no sábado.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, follows_pause, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.asides import asides, rest_after, with_aside
from plainpress.tasks.languages.pt.clauses import finites, is_complex, opening_verb
from plainpress.tasks.languages.pt.people import is_role, lacks_owner
from plainpress.tasks.languages.pt.speech import is_employer, says
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Span

_ALSO_OF_THINGS = phrases(r"""
    uma?, responsável, titular, don[oa], sóci[oa], líder, integrante, membro, representante, aliad[oa], proprietári[oa],
    (?:aut|produt|criad|organizad|gest|administrad|operad|edit)ora?
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    if relatives.NO_LONGER.search(doc.text):
        return
    for _, aside in asides(doc):
        name = relatives.person_before(aside[0]) if len(aside) > 2 else None
        if name is None or not (_describes(aside) or _tells_employer(name, aside)):
            continue
        resumes = not finites(doc[: aside.start]) and opening_verb(doc[aside.end + 1 :]) is not None
        if _may_describe_thing(name, aside) or (resumes and _is_apposition(name)):
            continue
        if aside.end < end_of(doc) and not resumes and not _goes_on(doc[aside.end + 1 :]):
            continue  # what follows may be part of the description: ", há oito anos"
        yield with_aside((doc[: aside.start - 1], rest_after(aside, name.start)), (name, "é", aside), aside)


def _may_describe_thing(name: Span, aside: Span) -> bool:
    """In "a loja de Rui Melo, responsável pela obra", it may be the shop that is responsible."""
    is_owner = has_word(name.doc[max(name.start - 2, 0) : name.start], ["de", "do", "da"])
    return is_owner and bool(_ALSO_OF_THINGS.match(aside.text))


def _tells_employer(name: Span, aside: Span) -> bool:
    """As in "o juiz Rui Melo, da Vara Federal de Recife, …" and "disse Rui Melo, do Instituto do Mar"."""
    doc = name.doc
    start = name.start - 2 if name.start > 1 and is_role(doc[name.start - 1]) else name.start
    is_subject = start == 0 or follows_pause(doc[start]) or says(doc[start - 1])
    is_plain = not finites(aside) and not is_complex(aside) and not has_word(aside, ["e"])
    return is_subject and is_plain and len(aside) > 3 and is_employer(aside)


def _is_apposition(name: Span) -> bool:
    """In "Outro réu, Rui Melo, …", the name needs the comma after it."""
    return follows_pause(name[0]) and name.doc[0].pos_ not in ("ADP", "ADV", "SCONJ")


def _goes_on(rest: Span) -> bool:
    """Whether these words cannot be a part of the description."""
    return has_word(rest[:1], ["após", "sobre", "porque"]) or (
        rest[0].lower_ == "e" and opening_verb(rest[1:]) is not None
    )


def _describes(aside: Span) -> bool:
    is_one_of = aside[:2].text in ("um dos", "uma das")
    if finites(aside) or is_complex(aside) or lacks_owner(aside) or not (is_role(aside[0]) or is_one_of):
        return False
    joins_other = any(
        t.lower_ in ("e", "ou") and (t.nbor().pos_ == "DET" or t.nbor().ent_type_ == "PER") for t in aside
    )
    return not joins_other and (is_one_of or not has_word(aside, ["mais"])) and aside[1].ent_type_ != "PER"
