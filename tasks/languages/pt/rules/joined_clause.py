"""A second clause with its own subject after "e" or "mas", where no other word could be the joint.

Before: O time treinou muito durante o ano e no fim a torcida comemorou o título.
After:  O time treinou muito durante o ano. No fim a torcida comemorou o título.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, follows_pause, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import (
    SUBORDINATORS,
    finites,
    is_complex,
    joints,
    names_subject,
    opening_verb,
    own_verb,
)

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for first, own, joint, second in joints(sentence.doc):
        verb = own_verb(second)
        if verb is None or opening_verb(second) or not names_subject(second, verb):
            continue
        if sentence.quotation_at(verb) and not sentence.quotation_at(joint) and second[0].pos_ != "DET":
            continue
        if has_word(second[:1], ["também", "sim", "nem"]) or not _ends_main_clause(first, own):
            continue
        if (
            _is_verb(verb)
            and not (second[0].like_num and second[1].pos_ == "ADP" and not follows_pause(joint))
            and _is_only_joint(own, joint, verb)
        ):
            yield Edit((piece(first), piece(joint if joint.lower_ == "mas" else (), second)))


def _is_verb(token: Token) -> bool:
    """The tagger takes some plural nouns and adjectives for verbs."""
    from simplemma import lemmatize

    return token.pos_ == "AUX" or lemmatize(token.lower_, "pt", low_memory=True).endswith(
        ("ar", "er", "ir", "por", "pôr")
    )


def _ends_main_clause(first: Span, own: Token) -> bool:
    """A clause of time or cause may go on after the joint. A relative clause ends at a comma."""
    rest = first.doc[own.i + 1 : first.end]
    if not finites(rest):
        return not is_complex(rest)
    openers = [token for token in rest if token.lower_ in SUBORDINATORS]
    return is_pause(first[-1]) and all(token.lower_ == "que" and token.pos_ == "PRON" for token in openers)


def _is_only_joint(own: Token, joint: Token, verb: Token) -> bool:
    doc = joint.doc
    lead = doc[joint.i + 1 : verb.i]
    between = max((token.i for token in doc[: joint.i] if token.lower_ == "entre"), default=None)
    if between is not None and not follows_pause(joint) and not has_word(doc[between : joint.i], ["e"]):
        return False  # "entre a loja e o banco"
    pauses = [token for token in lead if is_pause(token)]
    if has_word(lead, ["e", "mas", ":", ";"]) or any(feature(token, "VerbForm") in ("Inf", "Ger") for token in lead):
        return False
    if pauses:  # only the commas of "e, na época, a secretaria informou"
        is_frame = is_pause(lead[0]) or (lead[0].pos_ in ("ADP", "ADV") and follows_pause(joint))
        return is_frame and len(pauses) == 1 + is_pause(lead[0]) and names_subject(doc[pauses[-1].i + 1 :], verb)
    before = doc[own.i : joint.i]
    may_join_nouns = any(map(is_pause, before)) or has_word(before, ["e"]) or lead[0].pos_ in ("NOUN", "ADJ")
    return follows_pause(joint) or not may_join_nouns
