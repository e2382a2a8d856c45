"""A closing clause with "where" after a place, or with "when" after a date.

Before: The team flew to Madrid, where the final will be played.
After:  The team flew to Madrid. There, the final will be played.
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.word_lists import phrases, words

_PLACES = words("city town village country region area island hospital prison school home house camp centre hotel")
# After these, "where" gives a direction, and "There, he had gone" is no sentence.
_MOTION = phrases(r"""
    go(?:es|ne|ing)?, went, (?:head|mov|travell?|return|emigrat|relocat|transferr?|deport)(?:e?s|e?d|ing|e)?,
    fle[de]\w*, fl(?:y|ies|ew|own|ying), sent, taken, brought, bound
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for _, opener, verb in closing_parts(sentence):
        if verb is None:
            continue
        last, rest, finite = opener.nbor(-2), opener.doc[opener.i + 1 :], GRAMMAR.finite_of(verb) or verb
        if opener.lower_ == "where" and GRAMMAR.subject_of(verb) is not None and not has_word(rest, ("there", "who")):
            is_place = last.ent_type_ in ("GPE", "LOC", "FAC") or last.lower_ in _PLACES
            if is_place and not _MOTION.fullmatch(verb.text):
                yield split_before(opener, ("there ,", rest))
        elif opener.lower_ == "when" and last.ent_type_ == "DATE" and finite.tag_ == "VBD":
            yield split_before(opener, ("at that time ,", rest))
