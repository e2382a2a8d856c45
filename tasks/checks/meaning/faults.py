"""Turns the checker's verdicts into flags, and weighs the exact checks' doubts by them."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace

from plainpress.tasks.checks.exact.article_pair import article_pair
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.risk import chance
from plainpress.tasks.interfaces.check import AlignedPair, Verdict
from plainpress.tasks.result import Flag

# By the checker's fault: the flag's kind and message.
_FLAGS = {
    "name": ("name", "this may name another person, place or body than the source does"),
    "figure": ("number", "a figure, its direction or a date may differ from the source's"),
    "quotation": ("quotation", "the quoted words may differ from the source's"),
    "roles": ("roles", "who does what to whom may be the other way round in the source"),
    "certainty": ("hedge", "this may tell as a fact what the source gives as a suspicion, plan, demand or possibility"),
    "speaker": ("attribution", "this claim may have lost its speaker, or have another speaker than in the source"),
    "noun": ("noun", "this may speak of another thing than the source does"),
    "opposite": ("negation", "this may say the opposite of the source"),
    "invention": ("unsupported", "the source does not seem to say this"),
}
_MOST_NAMED = 5  # words
# Kinds that the checker does not tell apart. A lost "police suspect" is both a lost hedge and a lost speaker.
_LIKE = {"unit": "number", "date": "number", "attribution": "hedge"}
_UNWEIGHED = ("omission", "repetition", "unchecked", "wrong-language")  # they stand, whatever the checker thinks

# These are added to the checker's log odds. docs/checks.md says how they were chosen.
_BY_FAULT = {"name": 1.0, "figure": 0.7, "quotation": 1.0, "opposite": 0.8, "speaker": 0.3, "noun": -0.5}
_SAME_FAULT, _OTHER_FAULT = 1.0, -2.0  # for a rule's doubt, by what the checker finds in its sentence
_FIGURE_DOUBT = 2.0  # rules doubt a faithful figure more seldom than anything else
_RESTATED = -3.0  # the checker takes "about 12,000" for a change of 11,870, so a new figure is left to the rules
_REWORDED_RISK = 0.02  # the least for a sentence with a new word, since the checker misses some errors outright


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return [list(_faults(pair)) for pair in pairs]


def _faults(pair: AlignedPair) -> Iterator[Flag]:
    for at, verdict in pair.entailment.verdicts.items() if pair.entailment else ():
        (kind, message), sentence = _FLAGS[verdict.fault], article_pair(pair).sentence(at)
        yield Flag(
            kind,
            message + _new_words(sentence),
            source=tuple(pair.source.sentences[number].passage.span for number in pair.alignment[at]),
            output=(pair.output[at].span,),
            risk=_risk(verdict, sentence),
        )


def weighed(flags: Sequence[Flag], pair: AlignedPair) -> list[Flag]:
    """The checker has the say on a doubt that rests on words alone, since other words may mean the same."""
    if not pair.entailment:
        return list(flags)
    starts, verdicts = [sentence.span[0] for sentence in pair.output], pair.entailment.verdicts

    def weigh(flag: Flag) -> Flag:
        if flag.severity != "doubt" or flag.risk or flag.kind in _UNWEIGHED or not flag.output:
            return flag
        first, last = (bisect(starts, offset) - 1 for offset in (flag.output[0][0], flag.output[-1][1] - 1))
        own = [at for at in range(first, last + 1) if at in verdicts and (first == last or _is_from(flag, at, pair))]
        if not own:
            return flag
        risk, at = max((_risk(verdicts[at], article_pair(pair).sentence(at), flag), at) for at in own)
        # A doubt about all that was made of one source sentence now points at the likeliest part.
        return replace(flag, risk=risk, output=flag.output if first == last else (pair.output[at].span,))

    return list(map(weigh, flags))


def _is_from(flag: Flag, at: int, pair: AlignedPair) -> bool:
    """Whether the output sentence came from source text that the flag marks."""
    origins = [pair.source.sentences[number].passage.span for number in pair.alignment[at]]
    return any(start < stop and begin < end for start, end in origins for begin, stop in flag.source or origins)


def _risk(verdict: Verdict, sentence: SentencePair, doubt: Flag | None = None) -> float:
    """Words that the article lacks are no finding, but they leave more room for an error."""
    new = list(filter(sentence.is_new, sentence.output.terms))
    odds = verdict.odds + math.log1p(len(new)) + _BY_FAULT.get(verdict.fault, 0)
    if doubt:
        found, doubted = (_LIKE.get(kind, kind) for kind in (_FLAGS[verdict.fault][0], doubt.kind))
        odds += (_SAME_FAULT if found == doubted else _OTHER_FAULT) + _FIGURE_DOUBT * (doubted == "number")
    elif verdict.fault == "figure" and any(term.kind in ("number", "date") for term in new):
        odds += _RESTATED
    return max(chance(odds), _REWORDED_RISK * bool(new))


def _new_words(pair: SentencePair) -> str:
    """Where few words differ, they show the editor where to look."""
    words = list(dict.fromkeys(pair.output.words(run) for run in pair.reworded))
    if not words or len(" ".join(words).split()) > _MOST_NAMED:
        return ""
    return f". Its source does not have {' or '.join(f'“{each}”' for each in words)}"
