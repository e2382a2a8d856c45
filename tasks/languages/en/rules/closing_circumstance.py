"""A closing phrase that says when or on what occasion it happened.

Before: The striker hurt his left knee during a friendly match in Leeds.
After:  The striker hurt his left knee. This was during a friendly match in Leeds.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR, NO_EVENTS, follows_duration
from plainpress.tasks.languages.en.verbs import lemma
from plainpress.tasks.languages.shared.clauses import main_clause, may_resume, split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_OCCASIONS = words("""
    ceremony meeting conference summit hearing festival awards championships olympics games trials auction event rally
    launch premiere briefing weekend
""")
_TIMES = phrases(r"""
    during, ahead of, (?:on|last|early on|late on) (?:mon|tues|wednes|thurs|fri|satur|sun)day, on \d\d? (?-i:[A-Z])\w+,
    in (?:january|february|march|april|may|june|july|august|september|october|november|december|[12]\d{3}),
    earlier this, (?:just |only |less than )?(?:\w+ )(?:minutes|hours|days?|weeks?|months?|years?) (?:after|before),
    in the (?:\w+ )?(?:minute|half|wake of|run-up to), after
""")
_CAUSES = phrases(
    "(?:largely|mainly|partly|mostly|in part) (?:because|due to|thanks to|as a result of), as a result of"
)
# With these, the phrase limits what is claimed: "won only twice during the season".
_LIMITS = phrases(r"""
    only, first, last, most, least, best, worst, (?!west|test|interest|protest|arrest|contest)\w+est, record, all,
    every, any, than, from, between, since, until, again, twice
""")
_PLANS = phrases(r"""
    (?:announc|propos|predict|forecast|promis|threat|call|order|recall|describ|condemn|critici[sz]|deni|admitt|discuss
    |report|prais|blam|defend|investigat|cancel|postpon|ban|plan|reveal|confirm)\w*
""")
_STATES = words("live stay remain stand last hold keep work serve spend total reach face expect plan set schedule see")
_MEETINGS = phrases("meetings?, talks, interview, row, dispute, clash, collision, negotiations")
_LEAST_WORDS = 3


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = main_clause(sentence)
    if main is None or (main.head.pos_ != "VERB" and not _CAUSES.search(sentence.doc.text)):
        return
    doc = main.doc
    for opener in doc[main.head.i + 1 : end_of(doc) - _LEAST_WORDS + 1]:
        between, rest = doc[main.head.i + 1 : opener.i], doc[opener.i : end_of(doc)]
        if any(token.pos_ in ("VERB", "AUX", "CCONJ") and token.dep_ != "amod" for token in between):
            return  # the phrase may belong to that part
        if any(map(is_pause, between[:-1])) or may_resume(GRAMMAR, opener):
            return
        is_fact = main.finite.tag_ != "MD" and not CUES.reporting.fullmatch(main.head.text)  # not "expects a rise"
        if _CAUSES.match(rest.text) and is_fact and opener.nbor(-1).pos_ != "ADV" and between:
            yield split_before(opener, ("this", "was" if main.finite.tag_ == "VBD" else "is", rest))
            return
        if _is_setting(main, between, rest) and (be := _be(main, opener)):
            yield split_before(opener, ("this", be, rest))
            return


def _be(main: MainClause, opener: Token) -> Part | None:
    if main.finite.lower_ == "will":
        return (main.finite, "be")
    if opener.lower_ == "after" and GRAMMAR.is_past(main.finite) and main.finite.lower_ != "had":
        return "came"
    return "was" if main.finite.tag_ == "VBD" and main.finite.lower_ != "had" else None


def _is_setting(main: MainClause, between: Span, rest: Span) -> bool:
    opener, verb = rest[0], lemma(main.head.lower_)
    is_occasion = opener.lower_ == "at" and len(rest) > 4 and has_word(opener.children, _OCCASIONS)
    if not (is_occasion or _TIMES.match(rest.text)) or sum(not token.is_punct for token in rest) < _LEAST_WORDS:
        return False
    if not between or main.head.lower_ in NO_EVENTS or verb in _STATES or _LIMITS.search(between.text):
        return False
    if between[-1].pos_ in ("ADV", "ADJ", "DET", "SCONJ") or between[-1].tag_ == "IN":
        return False
    if opener.lower_ == "after" and (follows_duration(opener) or rest[1].tag_ == "VBG"):
        return False
    is_plain = not any(is_pause(token) or GRAMMAR.is_finite(token) for token in rest)
    # A later "with" may tell how the deed was done. After "a meeting" and the like, it names who took part.
    is_plain &= all(_MEETINGS.fullmatch(token.nbor(-1).text) for token in rest if token.lower_ in ("with", "without"))
    # An infinitive may be the main verb's aim, unless it completes a noun: "after a bid to save it".
    is_plain &= all(token.head.dep_ == "acl" and token.head.head in rest for token in rest if token.tag_ == "TO")
    # An "and" must join things inside the phrase.
    joints = [token for token in rest if token.tag_ == "CC"]
    is_plain &= not joints or (opener.lower_ == "after" and all(joint.head in rest[1:] for joint in joints))
    has_participle = any(token.tag_ == "VBG" and token.dep_ != "amod" for token in rest)
    return is_plain and not has_participle and _dates_the_verb(main, between, rest)


def _dates_the_verb(main: MainClause, between: Span, rest: Span) -> bool:
    if rest.root.dep_ not in ("prep", "npadvmod", "advmod"):
        return False
    # In "announced a strike on 3 May" or "a prize for her role in 1999", it may date the noun, whatever the parse.
    has_topic = has_word(between, ("for", "about", "over")) or _PLANS.search(main.doc[main.head.i : rest.start].text)
    is_period = has_word(between, ("%", "percent")) or has_word(rest, ("compared", "for", "from"))  # of a figure
    if has_topic or is_period:
        return False
    return rest.root.head == main.head or (rest[0].lower_ in ("after", "during") and not has_word(between, ("of",)))
