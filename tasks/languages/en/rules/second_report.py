"""A second verb of saying after a reported statement. The speaker is named again.

Before: The mayor said the bridge was safe but warned that the road was still closed.
After:  The mayor said the bridge was safe. But the mayor warned that the road was still closed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.mentions import has_rival_pronoun, mention
from plainpress.tasks.languages.en.verbs import simple_past
from plainpress.tasks.languages.shared.clauses import main_clause
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_FINITE = {
    "VBD": words("said added insisted warned claimed argued suggested stressed admitted predicted denied promised"),
    "VBZ": words("says adds insists warns claims argues suggests admits predicts believes denies"),
}
_PARTICIPLES = words("adding saying insisting warning claiming arguing stressing noting")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = main_clause(sentence)
    if main is None or main.subject is None or main.head != main.finite or main.subject.i > main.head.i:
        return
    doc, again = main.doc, mention(main.subject)
    if again is None or not CUES.asserting.fullmatch(main.head.text):
        return
    for joint in doc[main.head.i + 1 : -4]:
        verb = doc[joint.i + 1 + (joint.nbor().lower_ == "also")]
        inner = GRAMMAR.verbs_between(main, joint.i)
        # In "said that Lee rang and warned …", it may be Lee who warned.
        rivals = (rival for rival in inner if rival.pos_ == "VERB" and rival.tag_ == main.head.tag_)
        is_repeat = verb.lower_ in (main.head.lower_, "added", "adding")  # these resume the report
        if sentence.quotation_at(verb) or (any(rivals) and not is_repeat):
            continue
        if has_rival_pronoun(doc[: joint.i], doc[verb.i :]):
            continue
        if verb.nbor().lower_ == "it" and any(map(_has_named_subject, inner)):
            continue  # "ruled that Acme must close and said it must pay"
        said = doc[main.head.i + 1 : joint.i]
        if any(token.pos_ == "VERB" and CUES.asserting.fullmatch(token.text) for token in said):
            return
        if joint.lower_ in ("and", "but") and inner and verb.lower_ in _FINITE.get(main.head.tag_, ()):
            if main.head.tag_ == "VBD" and _has_participle(said) and not is_repeat:
                continue  # "said that Lee had rung and warned …"
            lead = joint if joint.lower_ == "but" else ()
            yield Edit((piece(doc[: joint.i]), piece(lead, again, doc[joint.i + 1 :])))
        elif joint.text == "," and verb == joint.nbor() and verb.lower_ in _PARTICIPLES and main.head.tag_ == "VBD":
            is_own = verb.lower_ == "adding" or verb.head == main.head
            if is_own and _has_statement(verb) and (second := GRAMMAR.as_verb(again, simple_past(verb.lower_), verb)):
                yield Edit((piece(doc[: joint.i]), piece(second)))


def _has_named_subject(finite: Token) -> bool:
    subject = GRAMMAR.subject_of(finite.head if GRAMMAR.role(finite) == "auxiliary" else finite)
    return subject is not None and subject.tag_ == "NNP" and subject.ent_type_ != "PERSON"


def _has_participle(words_between: Span) -> bool:
    perfects = (token for token in words_between if token.lower_ in ("had", "has", "have") and token.dep_ == "aux")
    subjects = (GRAMMAR.subject_of(token.head) for token in perfects)
    return any(subject is None or subject.pos_ != "PRON" for subject in subjects)


def _has_statement(verb: Token) -> bool:
    """ "adding to the costs" reports nothing."""
    return GRAMMAR.child(verb, "complement") is not None and not verb.conjuncts
