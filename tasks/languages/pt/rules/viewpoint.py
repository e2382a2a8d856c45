"""An opening "Para X," before that person's opinion.

Before: Para o ministro, a nova regra é injusta com as cidades pequenas.
After:  O ministro avalia: A nova regra é injusta com as cidades pequenas.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import finites, is_run_on, names_subject, own_verb, segments
from plainpress.tasks.languages.pt.people import is_role
from plainpress.tasks.languages.pt.speech import (
    end_of_source,
    has_one_voice,
    may_mean_speaker,
    says,
    stands_alone,
    unquoted,
)
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Span

_JUDGES = phrases("é, são, deve\\w*, precisa\\w*, pode\\w*, seria\\w*, há, falta\\w*, está, estão, representa, mostra")
_JUDGING_BODY = phrases("""
    a (?:força-tarefa|defesa$|procuradoria|pgr|pf), o (?:mpf|ministério público),
    os (?:procuradores|investigadores|promotores|pesquisadores), (?:os )?(?:especialistas|analistas)
""")
_EXPERT = phrases(r"""
    (?:relat|procurad|promot|pesquisad|desembargad|defens|historiad|coordenad|consult)ora?, juiz, juíza, delegad[oa],
    (?:econom|anal|especial|cient)ista, \w+ólog[oa]
""")
_GENERIC = ("morad", "empres", "produt", "propriet", "candidat", "pai", "mãe", "filh", "mulher", "don", "profess")
# With these, "para" may name the person whom something is meant for.
_ALLOTTED = phrases(
    r"penas?, prazos?, multas?, salários?, valor, pedid[oa], reservad\w+, previst\w+, destinad\w+, \d\S*"
)


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, parts = sentence.doc, segments(sentence.doc)
    if len(parts) < 2 or doc[0].lower_ != "para" or is_run_on(doc) or sentence.quotation_at(doc[0]):
        return
    named = parts[0][1:]
    is_judge = bool(_JUDGING_BODY.match(named.text)) and not finites(named) and not has_word(named, ["e"])
    end = end_of_source(named, parts[1:]) if named and (is_judge or _is_person(named)) else None
    if end is None or end >= end_of(doc):
        return
    said, clause = doc[end + 1 :], segments(doc, end + 1)[0]
    verb = own_verb(clause)
    # After a bare name, "para" may as well mean "for", unless the verb judges.
    is_expert = is_judge or (len(named) > 1 and bool(_EXPERT.fullmatch(named[1].text)))
    if verb is None or not (_JUDGES.fullmatch(verb.text) or (is_expert and names_subject(clause, verb))):
        return
    own = " ".join(token.text for token in unquoted(sentence, clause))
    is_clear = not _ALLOTTED.search(own) and not any(map(says, unquoted(sentence, said)))
    is_clear &= not may_mean_speaker(sentence, named, said)
    if is_clear and has_one_voice(sentence, said) and stands_alone(sentence, said):
        judges = "avaliam" if named[0].lower_ in ("os", "especialistas", "analistas") else "avalia"
        opening = piece(doc[named.start : end], "," if end > named.end else (), judges)
        yield Edit((opening, piece(said)), form="statement", speaker=tuple(named))


def _is_person(named: Span) -> bool:
    """One particular person. "Para o morador" may be any of them."""
    if named.text in ("ele", "ela"):
        return True
    if finites(named) or has_word(named, ["e", "ou"]):
        return False
    is_named = named[-1].ent_type_ == "PER"
    if named[0].lower_ not in ("o", "a") or len(named) < 2:
        return is_named and named[0].ent_type_ == "PER"
    return is_role(named[1]) and (is_named or not named[1].lower_.startswith(_GENERIC))
