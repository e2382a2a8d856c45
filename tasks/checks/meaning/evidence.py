"""Chooses the source sentences that the checker reads beside each changed output sentence."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from plainpress.tasks.analysis.extras import statements
from plainpress.tasks.analysis.replies import find_possible_replies
from plainpress.tasks.checks.alignment import SourceIndex
from plainpress.tasks.checks.exact.article_pair import normalised_terms
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.checks.meaning.windows import Evidence
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.text.passage import LONGEST_SENTENCE

TITLE = -1  # in place of a source sentence's number: a free rewrite may draw on the headline

_ALIKE = 0.3  # a source sentence that holds this share of an output sentence is needed, wherever it stands
_MOST_UNUSED = 3  # for each output sentence


def find_evidence(pair: AlignedPair) -> dict[int, Evidence]:
    """By output sentence. A copy of a source sentence needs none, and is not judged."""
    index = SourceIndex(pair.source, pair.edited_source)
    changed = {
        at: sentence
        for at, passage in enumerate(pair.output)
        if pair.alignment[at] and len(passage.text) <= LONGEST_SENTENCE
        if not index.copies(sentence := normalised_terms(passage, pair.source))
    }
    unused = _unused(pair, list(changed))
    has_title = bool(pair.source.article.title)
    return {
        at: _evidence(sentence, pair.alignment[at], unused[at], index, has_title) for at, sentence in changed.items()
    }


def _evidence(
    sentence: TermSequence, numbers: Sequence[int], unused: list[int], index: SourceIndex, has_title: bool
) -> Evidence:
    likeness, first, last = index.likeness(sentence), numbers[0], numbers[-1]
    likest = [number for number in list(likeness)[:1] if likeness[number] >= _ALIKE]
    before = [first - 1] if first and index.sentences[first].find(sentence.language.cohesion.leans_back) else []
    around = (first - 1, last + 1, *likeness, 0, first - 2)
    further = [TITLE] * has_title + [number for number in around if 0 <= number < len(index.sentences)]
    return Evidence([*numbers, *likest, *unused], [*before, *_naming(sentence, numbers, index)], further)


def _naming(sentence: TermSequence, numbers: Sequence[int], index: SourceIndex) -> Iterator[int]:
    """Where the source has the names and figures that the sentence's own source sentences lack."""
    known = set().union(*(index.sentences[number].content for number in numbers))
    for term in sentence.terms:
        is_telling = term.is_capitalised or term.kind in ("number", "date")
        if is_telling and term.key not in known and (holders := index.holders(term.key)):
            yield holders[0]
            known |= index.sentences[holders[0]].content


def _unused(pair: AlignedPair, changed: Sequence[int]) -> dict[int, list[int]]:
    """A source sentence that seems unused may be told in quite other words, or be a lost reply.

    It goes with the output sentence that comes from just before it. Possible replies come first.
    """
    last_from = {pair.alignment[at][0]: at for at in changed}
    used, places = {number for numbers in pair.alignment for number in numbers}, sorted(last_from)
    sentences = statements(pair.source.sentences, pair.source.language)
    unused = [each.number for each in sentences if each.number not in used]
    found: dict[int, list[int]] = {at: [] for at in changed}
    if not unused or not places:
        return found
    replies = {reply.number for reply in find_possible_replies(sentences, pair.source.language)}
    for number in sorted(unused, key=lambda number: number not in replies):
        at = last_from[places[max(0, bisect(places, number) - 1)]]
        if len(found[at]) < _MOST_UNUSED and (number in replies or number - 1 in used or number + 1 in used):
            found[at].append(number)
    return found
