"""A closing participle after "after" or "before".

Before: She worked at a bank in Leeds, before joining the council.
After:  She worked at a bank in Leeds. Then she joined the council.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import is_pause, runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en.closing import participle_after
from plainpress.tasks.languages.en.grammar import GRAMMAR, NO_EVENTS, follows_duration
from plainpress.tasks.languages.en.verbs import simple_past
from plainpress.tasks.languages.shared.clauses import main_clause, may_resume, split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Token


_PERIOD = phrases(r"[12]\d{3}, year, season, quarter, half, month")
_SEQUELS = words("joining moving becoming returning going winning losing finishing closing settling falling rising")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = main_clause(sentence)
    if main is None:
        return
    for opener in main.doc[main.head.i + 2 : -4]:
        if opener.lower_ not in ("after", "before") or not _is_loose(main, opener):
            continue
        verb = participle_after(main, opener)
        if verb is None or verb != opener.nbor() or (opener.lower_ == "before" and opener.head != main.head):
            continue
        if opener.lower_ == "before" and not _did_happen(main, verb):
            continue
        subject = GRAMMAR.subject_again(main, opener.i)
        came = "came" if GRAMMAR.is_past(main.finite) else "comes"
        opening = piece("then") if opener.lower_ == "before" else piece("this", came, opener)
        if subject and (second := GRAMMAR.as_verb((opening, subject), _past(main, verb), verb)):
            yield split_before(opener, second)


def _past(main: MainClause, verb: Token) -> str | None:
    if verb.lower_ == "being" and main.subject is not None and main.subject.tag_ in ("NN", "NNP"):
        return None if main.subject.conjuncts else "was"
    if verb.lower_ == "being" and main.finite.lower_ in ("were", "have"):
        return "were"
    return simple_past(verb.lower_)


def _is_loose(main: MainClause, opener: Token) -> bool:
    """Whether the phrase ends the sentence, and neither a measure ("a day after") nor another verb claims it."""
    between, rest = main.doc[main.head.i + 1 : opener.i], main.doc[opener.i :]
    last = between[-1]
    if last.pos_ in ("ADV", "CCONJ") or follows_duration(opener):
        return False
    if main.head.lower_ in NO_EVENTS or any(token.pos_ in ("VERB", "AUX") for token in between):
        return False
    if _PERIOD.search(main.doc[: opener.i].text) and any(token.ent_type_ == "DATE" for token in rest):
        return False  # the second time may lie inside the first
    is_one_part = not any(is_pause(token) or token.pos_ == "CCONJ" for token in rest)
    return is_one_part and runs_to_end(opener) and not may_resume(GRAMMAR, opener)


def _did_happen(main: MainClause, verb: Token) -> bool:
    """What follows "before" may never have happened: "He died before reaching the hospital"."""
    return verb.lower_ in _SEQUELS and not GRAMMAR.is_passive(main.head) and main.head.lower_ != "died"
