"""Turning pairs into symbols and actions, and building the vocabulary from them."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from plainpress.tasks.analysis.parsing import Parser, load_spacy
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.languages import get_language
from plainpress.tasks.steps.splitting import symbols
from plainpress.tasks.steps.splitting.symbols import SPECIAL_ACTIONS, Integers, Setup, Vocabulary
from plainpress.tasks.text.passage import Passage

_, _END, _BREAK, _GAP = SPECIAL_ACTIONS
_MOST_GAPS = 0.2  # of a target's tokens: beyond it the pair is a rewrite, and teaches nothing about splitting
_LEAST_COPIED = 0.6  # of the source's tokens, for the same reason
_LEAST_FEATURE_COUNT = 5
_MOST_FUNCTION_WORDS = 96

Step = int | str  # a source position, or the name of an action


@dataclass(frozen=True)
class Pair:
    source: str
    pieces: tuple[str, ...]
    lang: str
    setup: Setup


@dataclass(frozen=True)
class Aligned:
    group: tuple[str, Setup]  # its language and setup
    features: list[tuple[str, ...]]
    steps: list[Step]


@dataclass(frozen=True)
class Example:
    group: tuple[str, Setup]
    features: Integers  # (tokens, features)
    actions: Integers  # (steps,)


def align_pairs(pairs: Iterable[Pair]) -> Iterator[Aligned | None]:
    """One result per pair, in a different order. None for a pair that is too long or too heavily reworded."""
    remaining = iter(pairs)
    while chunk := list(islice(remaining, 500)):
        for code in sorted({pair.lang for pair in chunk}):
            yield from _align_chunk([pair for pair in chunk if pair.lang == code], get_language(code))


def _align_chunk(pairs: list[Pair], language: Language) -> Iterator[Aligned | None]:
    tokenise = load_spacy(language).make_doc
    sources = Parser(language).parse([Passage.cut_from(pair.source, (0, len(pair.source))) for pair in pairs])
    for pair, source in zip(pairs, sources, strict=True):
        pieces = [[token.lower_ for token in tokenise(piece)] for piece in pair.pieces]
        steps = align([token.lower_ for token in source.doc], pieces, language)
        copied = {step for step in steps if isinstance(step, int)}
        if (
            not 0 < len(source.doc) <= symbols.MAX_TOKENS
            or len(steps) > 2 * symbols.MAX_TOKENS
            or steps.count(_GAP) > _MOST_GAPS * len(steps)
            or len(copied) < _LEAST_COPIED * len(source.doc)
        ):
            yield None
            continue
        lost = [token for token in source.doc if token.i not in copied and not token.is_punct]
        is_free = sum(token.lower_ not in language.function_words for token in lost) > 1
        rows = symbols.describe(source.doc, language, pair.setup, is_free=is_free)
        yield Aligned((language.code, pair.setup), [tuple(map(sys.intern, row)) for row in rows], steps)


def align(source: Sequence[str], pieces: Sequence[Sequence[str]], language: Language) -> list[Step]:
    """The actions that write the pieces: copies where the source has the words, else function words and gaps."""
    steps: list[Step] = []
    last = furthest = -1
    for piece in pieces:
        target = piece[:-1] if piece and piece[-1] in ".!?" else piece
        for index, word in enumerate(target):
            runs = {at: _common_run(source[at:], target[index:]) for at, other in enumerate(source) if other == word}
            is_small = word in language.function_words or not any(map(str.isalnum, word))
            if is_small:  # a lone "the" or comma far away is a new word, not a copy
                runs = {at: run for at, run in runs.items() if run > 1 or at == last + 1 or 0 < at - furthest <= 3}
            if runs:
                last = max(runs, key=lambda at: (runs[at], at == last + 1, -abs(at - furthest - 1)))
                furthest = max(furthest, last)
                steps.append(last)
            else:
                steps.append(symbols.function_symbol(word, language) if is_small else _GAP)
        steps.append(_BREAK)
    return [*steps[:-1], _END]


def _common_run(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = zip(first, second, strict=False)
    return next((length for length, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))


def build_vocabulary(aligned: Sequence[Aligned]) -> Vocabulary:
    features = Counter(feature for pair in aligned for row in pair.features for feature in row)
    inserted = Counter(
        step for pair in aligned for step in pair.steps if isinstance(step, str) and step not in SPECIAL_ACTIONS
    )
    return Vocabulary(
        features=["<unknown>", *sorted(name for name, count in features.items() if count >= _LEAST_FEATURE_COUNT)],
        actions=[*SPECIAL_ACTIONS, *sorted(word for word, _ in inserted.most_common(_MOST_FUNCTION_WORDS))],
    )


def encode(pair: Aligned, vocabulary: Vocabulary) -> Example:
    actions = [
        vocabulary.copy_action(step) if isinstance(step, int) else vocabulary.action_ids.get(step, symbols.GAP)
        for step in pair.steps
    ]
    return Example(pair.group, vocabulary.encode(pair.features), np.array(actions, dtype=np.int64))
