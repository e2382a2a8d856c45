"""A comparison after a figure.

Before: The firm sold 900 cars last year, up from 700 the year before.
After:  The firm sold 900 cars last year. This was up from 700 the year before.
"""

from __future__ import annotations

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Word
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, main_clause, split_before
from plainpress.tasks.languages.word_lists import phrases

_COMPARISON = phrases(r"""
    (?:well |slightly |sharply )?(?:up|down) (?:from|by|on|[\d£$€]\S*),
    (?:well|far|just|slightly) (?:above|below|ahead of|short of),
    \d\S*% (?:higher|lower|more|less), an? (?:rise|fall|drop|increase|decrease|gain|decline) of,
    (?:far |much |slightly )?(?:higher|lower|faster|slower|better|worse) than, equivalent to, the equivalent of,
    (?:broadly )?in line with
""")
_FIGURES = ("MONEY", "PERCENT", "CARDINAL", "QUANTITY")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    yield from _compared_with(sentence)
    for main, opener, _ in closing_parts(sentence):
        doc, rest = main.doc, main.doc[opener.i :]
        if not _COMPARISON.match(rest.text) or main.finite.tag_ == "MD" or GRAMMAR.verbs_between(main, len(doc)):
            continue
        before = doc[main.head.i : opener.i - 1]
        is_simple = not any(is_pause(token) or token.tag_ == "TO" for token in (*before, *rest))
        is_change = has_word(before, ("by",)) and rest[0].lower_ in ("up", "down")  # "rose by 5%, up 40" is one rise
        if is_simple and not is_change and any(token.like_num for token in before):
            yield split_before(opener, ("this", "was" if main.finite.tag_ == "VBD" else "is", rest))


def _compared_with(sentence: ParsedSentence) -> Iterator[Edit]:
    """ "… 900 cars, compared with 700 in May" sets one figure beside another."""
    main = main_clause(sentence)
    if main is None or main.finite.tag_ == "MD" or GRAMMAR.verbs_between(main, len(main.doc)):
        return
    for verb in main.doc[main.head.i + 2 : -4]:
        if verb.lower_ != "compared" or verb.nbor().lower_ not in ("with", "to"):
            continue
        before, rest = main.doc[main.head.i : verb.i], main.doc[verb.i + 2 :]
        # In "rose 5% compared with 2003", the phrase is the base of the rise.
        has_figure = any(token.ent_type_ in _FIGURES and token.like_num for token in rest[:3])
        if has_figure and any(token.ent_type_ in _FIGURES for token in before) and not any(map(is_pause, rest)):
            yield split_before(verb, ("this", Word("compares", verb), main.doc[verb.i + 1 :]))
