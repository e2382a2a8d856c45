"""A closing comment on the whole clause, with "o que".

Before: O rio subiu muito na segunda-feira, o que obrigou as famílias a sair.
After:  O rio subiu muito na segunda-feira. Isso obrigou as famílias a sair.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, follows_pause, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt.clauses import finites, is_complex
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.grammar import GRAMMAR, is_plural
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before

if TYPE_CHECKING:
    from spacy.tokens import Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, _ in closing_parts(sentence):
        if opener.lower_ != "o" or opener.nbor().lower_ != "que":
            continue
        rest = main.doc[opener.i + 2 :]
        finite = next(filter(GRAMMAR.is_finite, rest), None)
        main_clause_resumes = any(GRAMMAR.is_finite(token) and follows_pause(token) for token in rest)
        if finite is None or is_plural(finite) or main_clause_resumes:
            continue
        if _is_subject(opener, finite) or any(t.lower_ in CUES.coordinators and follows_pause(t) for t in rest):
            continue  # ", mas com cuidado" may go on with the main clause
        if has_word(rest, CUES.contrasts) or _is_topic(opener, finite):
            continue
        if GRAMMAR.opens_predicate(rest[: finite.i - rest.start], finite):
            yield split_before(opener, ("isso", rest))


def _is_topic(opener: Token, finite: Token) -> bool:
    """Whether "o que" opens an item of a list: "fala sobre o amor, o que é ser pai e a velhice"."""
    doc = opener.doc
    if finite.lower_ == "é" and any(feature(token, "VerbForm") == "Inf" for token in doc[finite.i + 1 :][:1]):
        return True
    start = max((token.i for token in finites(doc[: opener.i])), default=0)
    return has_word(doc[start : opener.i], ["sobre", "como"]) and has_word(doc[finite.i :], ["e"])


def _is_subject(opener: Token, finite: Token) -> bool:
    """Whether "o que" opens the subject of a further clause: "… e, no fim, o que se viu foi uma festa"."""
    doc = opener.doc
    joint = next((t for t in reversed(doc[: opener.i]) if t.lower_ in CUES.coordinators and is_pause(t.nbor())), None)
    if joint is not None and not finites(doc[joint.i : opener.i]):
        return True
    second = next(iter(finites(doc[finite.i + 1 :])), None)
    between = doc[finite.i : second.i] if second is not None else None
    return between is not None and not is_complex(between) and not has_word(between, ["e"])
