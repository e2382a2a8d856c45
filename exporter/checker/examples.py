"""Training windows, drawn anew from the stories on each pass, so that few are seen twice."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from plainpress.exporter.checker.corpus import FIGURES, Story, Variant
from plainpress.tasks.checks.meaning.layout import FAULTS, Encoded, encode
from plainpress.tasks.checks.meaning.windows import WINDOW_TOKENS, Evidence, Window, plan_windows

FAITHFUL, UNKNOWN = len(FAULTS), -1  # beside the index of a fault

Tokenise = Callable[[str], list[int]]

_WRONG_SHARES = (0, 0.2, 0.3, 0.4, 0.5)  # of the sentences that have a wrong variant
_REWORDED, _SHORTENED, _OMITTING, _REVERSED = 0.5, 0.3, 0.25, 0.1
_SMALL_WINDOWS, _FOREIGN_SOURCE, _MISSING_SOURCE = 0.3, 0.1, 0.1


@dataclass(frozen=True)
class Example:
    encoded: Encoded
    faults: list[int]  # for each output sentence
    losses: list[int]  # for each source sentence: 1 if it is a reply that this window's output lacks
    links: list[list[int]]  # for each output and source sentence: 1 if the one came from the other


@dataclass(frozen=True)
class _Sentence:
    text: str
    fault: int
    place: int  # in the story's own rewrite
    origins: Sequence[int]
    is_added: bool = False


def draw_examples(story: Story, other: Story, tokenise: Tokenise, chance: random.Random) -> Iterator[Example]:
    """The windows of one random mix of the story's variants. `other` lends unrelated sentences."""
    output = _mixed(story, chance)
    foreign = chance.sample(other.source, 2) if chance.random() < _FOREIGN_SOURCE else []
    source_tokens = [tokenise(text) for text in (*story.source, *foreign)]
    output_tokens = [tokenise(sentence.text) for sentence in output]
    numbers = range(len(source_tokens))
    evidence = {
        at: Evidence(each.origins, chance.sample(numbers, chance.randrange(3))) for at, each in enumerate(output)
    }
    for number in sorted(set(numbers).difference(*(each.origins for each in output))):
        at = min(evidence, key=lambda at: abs(output[at].origins[0] - number))
        evidence[at] = replace(evidence[at], needed=[*evidence[at].needed, number])
    size = chance.randrange(40, WINDOW_TOKENS) if chance.random() < _SMALL_WINDOWS else WINDOW_TOKENS
    windows = list(plan_windows([*map(len, source_tokens)], [*map(len, output_tokens)], evidence, size))
    for window in chance.sample(windows, min(len(windows), 3)):
        window = _varied(window, chance)
        sentences = [output[at] for at in window.output]
        yield Example(
            encode(window, source_tokens, output_tokens),
            [_fault(output[at], window, at in window.judged) for at in window.output],
            [_loss(number, story, sentences) for number in window.source],
            [[_link(each, number) for number in window.source] for each in sentences],
        )


def _mixed(story: Story, chance: random.Random) -> list[_Sentence]:
    by_place: dict[int, list[Variant]] = defaultdict(list)
    removed: set[int] = set()
    for variant in story.variants:
        if variant.operation != "remove":
            by_place[variant.places[0]].append(variant)
        elif chance.random() < (_SHORTENED if variant.kind == "faithful" else _OMITTING):
            removed.update(variant.places)
    output, share = [], chance.choice(_WRONG_SHARES)
    for at, (text, origins) in enumerate(zip(story.rewrite, story.origins, strict=True)):
        if at in removed and len(removed) < len(story.rewrite):
            continue
        right = [variant.text for variant in by_place[at] if variant.kind == "faithful"]
        wrong = [variant for variant in by_place[at] if variant.kind != "faithful"]
        text = chance.choice(right) if right and chance.random() < _REWORDED else text
        own = [_Sentence(text, FAITHFUL, at, origins)]
        if wrong and chance.random() < share * len(wrong):
            variant = chance.choice(wrong)
            fault, is_added = "figure" if variant.kind in FIGURES else variant.kind, variant.operation == "add"
            own = [*own[:is_added], _Sentence(variant.text, FAULTS.index(fault), at, origins, is_added)]
        output += own
    return output


def _varied(window: Window, chance: random.Random) -> Window:
    """Teaches that a true-looking sentence needs its source, and that the two texts need not run in step."""
    source = list(window.source)
    if len(source) > 1 and chance.random() < _MISSING_SOURCE:
        source.remove(chance.choice(source))
    if chance.random() < _REVERSED:
        cut = chance.randrange(len(source))
        source = source[cut:] + source[:cut]
    return replace(window, source=tuple(source))


def _fault(sentence: _Sentence, window: Window, is_judged: bool) -> int:
    found = sum(number in window.source for number in sentence.origins)
    if not is_judged or 0 < found < len(sentence.origins):
        return UNKNOWN
    return sentence.fault if found else FAULTS.index("invention")


def _loss(number: int, story: Story, sentences: Sequence[_Sentence]) -> int:
    shown = {each.place for each in sentences}
    for variant in story.variants:
        if variant.kind == "omission" and any(number in story.origins[at] for at in variant.places):
            if shown.isdisjoint(variant.places):
                return 1
            own = {at for at in variant.places if number in story.origins[at]}
            if not own <= {each.place for each in sentences if each.fault == FAITHFUL}:
                return UNKNOWN
    return 0


def _link(sentence: _Sentence, number: int) -> int:
    return UNKNOWN if sentence.is_added else int(number in sentence.origins)
