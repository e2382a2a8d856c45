"""A negation, a hedge or an attribution that is lost: the small words that decide whether a sentence is true."""

from collections import Counter
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import ArticlePair, for_each_article
from plainpress.tasks.checks.exact.cues import unmatched, unmatched_negation
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.speech import LEAST_CLAIM, attributions, opens_statement
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_article(pairs, _lost_qualifiers)


def _lost_qualifiers(article: ArticlePair) -> Iterator[Flag]:
    for pair in article.changed_sources:
        yield from _lost_negation_or_hedge(pair)
        if not pair.is_introduced:
            yield from _lost_attribution(pair)


def _lost_negation_or_hedge(pair: SentencePair) -> Iterator[Flag]:
    source, output, hedge = pair.source, pair.output, pair.source.language.facts.hedge
    if lost := unmatched_negation(source, output):
        yield pair.flag("negation", f"“{source.words(lost)}” is lost", lost)
    if lost := unmatched(source, source.find(hedge), output, output.find(hedge)):
        yield pair.flag("hedge", f"“{source.words(lost)}” is lost, so what was uncertain reads as certain", lost)


def _lost_attribution(pair: SentencePair) -> Iterator[Flag]:
    source, output = pair.source, pair.output
    claims = [cue for cue in attributions(source) if len(_claim(source, cue) & output.content) >= LEAST_CLAIM]
    kept = attributions(output) or (not pair.is_free_rewrite and opens_statement(output))
    fewer = Counter(source.keys) - Counter(output.keys)
    lost = [cue for cue in claims if any(source.keys[at] in fewer for at in cue)]
    stays = {cue.start for cue in attributions(source) if source.keys[cue.start] not in fewer}
    lost = [cue for cue in lost if cue.stop not in stays]  # "segundo informou" needs only its verb
    is_only_shortened = output.content <= source.content
    if lost and (not kept or is_only_shortened):
        yield pair.flag("attribution", f"“{source.words(lost[0])}” is lost, and with it who says so", lost[0])
    elif not kept and not output.find(source.language.facts.reported_mood):
        moods = source.find(source.language.facts.reported_mood)
        if moods and len(source.content & output.content) >= LEAST_CLAIM:
            yield pair.flag("attribution", "reported speech has become the publisher's own claim", moods[0])


def _claim(source: TermSequence, cue: range) -> set[str]:
    """The keys of what is attributed: all after the cue and, for a closing tag such as ", she said", all before."""
    cues, clause = source.language.grammar.cues, source.terms[cue.start].clause
    opening = next(at for at, term in enumerate(source.terms) if term.clause == clause)
    is_tag = source.terms[opening].text.lower() not in cues.coordinators | cues.relatives
    is_tag |= cue.stop == len(source.terms)
    covers_all = bool(cues.sourcing.match(source.passage.text, source.terms[cue.start].start))
    before = source.keys[: cue.start if covers_all else opening if is_tag else 0]
    return {*before, *source.keys[cue.stop :]} & source.content
