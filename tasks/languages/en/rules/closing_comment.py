"""A closing phrase that sums up the whole clause, or places it in time.

Before: The firm will close its plant in Leeds, a move that has angered the unions.
After:  The firm will close its plant in Leeds. This is a move that has angered the unions.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_dash, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.relatives import is_person
from plainpress.tasks.languages.en.verbs import lemma
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Token


_SUMMARY = phrases(r"an? (?:\w+ )?(?:move|deal|decision|step|figure|result|sign|record|feat|trend|change|role|policy)")
_CAUSE = phrases("(?:largely |mainly |partly )?(?:driven|helped|boosted|fuell?ed|prompted|triggered|spurred) by")
_CHANGES = words("rise fall grow climb jump surge soar drop slip slow increase recover gain expand close rally")
_TIME = phrases(r"""
    (?:just |only |less than |almost |nearly )?\w+ (?:hours?|days?|weeks?|months?|years?) (?:after|before),
    (?:shortly|just|soon) (?:after|before)
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, _ in closing_parts(sentence):
        doc, rest = main.doc, main.doc[opener.i :]
        is_sum = _SUMMARY.match(rest.text) and has_word(rest[2:4], ("that", "which"))
        if _is_comment_after_dash(main, opener) or _is_cause(main, opener):
            yield split_before(opener, ("this", _be(main), rest))
            continue
        if not (is_sum or _TIME.match(rest.text)) or any(map(is_pause, rest)):
            continue
        between = doc[main.head.i + 1 : opener.i - 1]
        if GRAMMAR.verbs_between(main, opener.i) or any(map(is_pause, between)):
            continue
        if is_sum or (main.finite.lower_ != "had" and not any(token.pos_ == "VERB" for token in between)):
            be = (main.finite, "be") if main.finite.lower_ == "will" and not is_sum else _be(main)
            yield split_before(opener, ("this", be, rest))


def _be(main: MainClause) -> str:
    return "was" if main.finite.tag_ == "VBD" else "is"


def _is_cause(main: MainClause, opener: Token) -> bool:
    """ "Sales rose last year, driven by exports"."""
    between, rest = main.doc[main.head.i + 1 : opener.i - 1], main.doc[opener.i :]
    is_simple = not any(token.pos_ in ("VERB", "AUX") for token in between) and not any(map(is_pause, rest))
    is_change = lemma(main.head.lower_) in _CHANGES  # after another verb, the phrase may describe the last noun
    return is_simple and is_change and main.finite.tag_ != "MD" and _CAUSE.match(rest.text) is not None


def _is_comment_after_dash(main: MainClause, opener: Token) -> bool:
    """ "This" is as open as the dash: both can point to the last noun or to the whole clause."""
    doc, last = main.doc, opener.nbor(-2)
    rest = doc[opener.i : end_of(doc)]
    if not is_dash(opener.nbor(-1)) or sum(map(is_dash, doc)) > 1 or opener.lower_ not in ("a", "an", "the", "its"):
        return False
    noun = opener.head
    if noun != rest.root or noun.tag_ != "NN" or noun.conjuncts or noun.dep_.startswith("nsubj") or len(rest) < 5:
        return False
    if is_person(noun) or last.ent_type_ == "PERSON" or any(map(is_pause, rest)) or main.finite.tag_ == "MD":
        return False
    is_new = opener.lower_ in ("a", "an") or any(word.tag_ == "JJS" or word.lower_ == "first" for word in noun.lefts)
    return is_new and not CUES.negation.search(doc[: opener.i].text)
