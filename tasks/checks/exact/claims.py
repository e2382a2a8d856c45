"""Flags a claim that has lost its speaker, such as B when "She said that A and B" is split at "and"."""

import re
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.speech import LEAST_CLAIM, attributions, is_speech
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_BETWEEN_DASHES = re.compile(r" [-–—] .+ [-–—] ")


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _unattributed_claim)


def _unattributed_claim(pair: SentencePair) -> Iterator[Flag]:
    source, output = pair.source, pair.output
    verbs = source.find(source.language.facts.saying)
    if (
        not verbs
        or pair.is_introduced
        or is_speech(output)
        or attributions(output)
        or len(output.content) < LEAST_CLAIM
        or _is_aside(pair)
    ):
        return
    for verb in verbs:
        if output.content.isdisjoint(source.keys[verb.start : verb.stop]):
            after = range(verb.stop, len(source.terms))
            if output.content <= {source.keys[at] for at in after}:
                said = {source.keys[at] for at in after if _is_in_complement(source, at, verb.start)}
                if output.content <= said:
                    yield pair.flag("attribution", f"this has left the scope of “{source.words(verb)}”", verb)
                    return


def _is_aside(pair: SentencePair) -> bool:
    """Whether it was a relative clause between dashes, which is the writer's background."""
    source, aside = pair.source, _BETWEEN_DASHES.search(pair.source.passage.text)
    return aside is not None and any(
        aside.start() < term.start < aside.end() and term.key in pair.output.content and role.role == "relative"
        for term, role in zip(source.terms, source.roles, strict=True)
    )


def _is_in_complement(source: TermSequence, at: int, verb: int) -> bool:
    for _ in source.terms:  # bounded, because multi-token terms can create cycles
        if (role := source.roles[at]).head in (verb, -1):
            return role.head == verb and role.role == "complement"
        at = role.head
    return False
