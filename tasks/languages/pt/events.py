"""Whether "Isso foi …" can say when or where a Portuguese sentence happened."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.languages.pt.clauses import is_run_on, only_verb
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.pt.speech import says
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LEAST_WORDS = 20  # a shorter sentence is easier with its time and place in it
# A state or a comparison holds only for its time, and some verbs need theirs.
_HOLDS_THEN = phrases(r"""
    fic\w+, teve, tiveram, houve, esteve, registr\w+, aconte\w+, ocorr\w+, começ\w+, termin\w+, nasce\w+, veio, vieram,
    (?:marc|agend|realiz|tom|fix)(?:ou|aram|ad[oa]s?), feit[oa]s?, já, ainda, só, apenas, (?:mais|menos) (?:de|do|que),
    maior, menor, primeir[oa]
""")


def single_event(sentence: ParsedSentence) -> Token | None:
    """The verb of a long sentence that tells of one past event."""
    doc = sentence.doc
    verb = only_verb(doc[:])
    if verb is None or sentence.passage.words < _LEAST_WORDS or not GRAMMAR.is_past(verb) or is_run_on(doc):
        return None
    head = verb.head if GRAMMAR.role(verb) == "auxiliary" else verb
    is_limited = _HOLDS_THEN.search(doc.text) or CUES.negation.search(doc.text)
    return head if head.pos_ == "VERB" and not says(verb) and not is_limited else None


def is_all_one_event(words: Span) -> bool:
    """After "decidiu fechar a escola" or "criticou a lei aprovada pela Câmara", "isso" could be the second event."""
    has_other_time = has_word(words, ["após", "depois", "antes", "dia", "desde", "até"])
    return not has_other_time and not any(
        feature(token, "VerbForm") in ("Inf", "Ger") or token.dep_ == "acl" for token in words
    )
