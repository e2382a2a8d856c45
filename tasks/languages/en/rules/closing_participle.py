"""A closing participle that tells a result of the whole clause, or what its subject did.

Before: The river flooded the town, forcing many people to leave.
After:  The river flooded the town. This forced many people to leave.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part, Word
from plainpress.tasks.languages.en.closing import PREPOSITIONS
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR, NO_EVENTS
from plainpress.tasks.languages.en.mentions import has_rival_pronoun
from plainpress.tasks.languages.en.verbs import past_participle, simple_past
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Token


# Participles after a comma that tell a result of the whole clause, and those that tell what its subject did.
_RESULTS = words("""
    causing prompting forcing sparking triggering meaning pushing boosting allowing resulting fuelling fueling
    raising bringing creating sending enabling helping reflecting marking leaving extending
    turning easing giving putting increasing reducing preventing lifting
""")
_OTHERS = words("it him them the")
_SHOWING = words("suggesting revealing pointing")
_DEEDS = words("""
    saying adding claiming arguing insisting warning citing telling calling describing accusing noting stressing
    winning scoring beating finishing becoming reaching earning picking clocking rising falling climbing closing
    pledging promising urging admitting explaining blaming gaining losing attracting
    suggesting pointing branding labelling praising declaring announcing revealing denying vowing asking demanding
    defeating selling securing collecting receiving hitting breaking setting recording posting ending hoping fearing
    repeating criticising dismissing rejecting thanking hailing attacking questioning predicting conceding coming
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, verb in closing_parts(sentence):
        is_participle = verb is None and opener.tag_ == "VBG" and opener.lower_ not in PREPOSITIONS
        if is_participle and (second := _as_sentence(main, opener)):
            yield split_before(opener, second)


def _as_sentence(main: MainClause, verb: Token) -> Part | None:
    rest = main.doc[verb.i + 1 :]
    if not GRAMMAR.is_past(main.finite) or GRAMMAR.role(verb) != "adverbial" or not runs_to_end(verb):
        return None
    if any(token.pos_ == "SCONJ" or token.lower_ == "than" for token in main.doc[main.head.i : verb.i]):
        return None
    if GRAMMAR.verbs_between(main, verb.i) or verb.conjuncts or has_word(rest, ("before", "while")):
        return None
    if any(token.tag_ == "VBG" and token.nbor(-1).lower_ in ("and", "but", ",") for token in rest):
        return None
    if GRAMMAR.child(main.head, "infinitive", "complement") and verb.lower_ not in _DEEDS:
        return None  # in "urged them to cut fares, helping the poor", the result is only hoped for
    if verb.lower_ == "resulting" and rest[0].lower_ != "in":  # "resulting from" describes a noun
        return None
    if verb.lower_ == "leaving" and not any(GRAMMAR.role(child) in ("complement", "other") for child in verb.rights):
        return None  # "leaving the club" is a deed, and "leaving ten people homeless" a result
    if verb.lower_ in ("giving", "putting", "turning", "lifting") and rest[0].lower_ not in _OTHERS:
        return None  # "giving a speech" is a deed
    is_sum = verb.lower_ == "taking" and has_word(rest[:4], ("total", "number", "tally", "toll"))
    is_cause = verb.lower_ == "leading" and (rest[0].lower_ == "to" or any(to.tag_ == "TO" for to in rest[:4]))
    if (
        verb.lower_ in _RESULTS
        or is_sum
        or is_cause
        or (verb.lower_ == "making" and rest[0].lower_ in ("it", "him", "her", "them"))
    ):
        if main.finite.lower_ in ("has", "have"):  # the result is as recent as its cause
            return GRAMMAR.as_verb(("this", Word("has", main.finite)), past_participle(verb.lower_), verb)
        return GRAMMAR.as_verb("this", simple_past(verb.lower_), verb)
    if CUES.reporting.fullmatch(verb.text) and has_rival_pronoun(main.doc[: verb.i], rest):
        return None
    if verb.lower_ in _SHOWING and not CUES.asserting.fullmatch(main.head.text):
        return None  # in "Shares rose, suggesting that …", nobody speaks
    is_agent = not GRAMMAR.is_passive(main.head) and main.head.lower_ not in NO_EVENTS
    if (
        verb.lower_ in _DEEDS
        and is_agent
        and not any(token.pos_ == "VERB" for token in main.doc[main.head.i + 1 : verb.i] if token.tag_ != "VB")
    ):
        return GRAMMAR.as_verb(GRAMMAR.subject_again(main, verb.i), simple_past(verb.lower_), verb)
    return None
