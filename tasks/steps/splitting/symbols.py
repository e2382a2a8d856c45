"""The symbolic view of a sentence that the GRU reads, and the actions that it writes.

A token is its part of speech with a running count (`PROPN_1 AUX_1 VERB_1 PROPN_2`) and a few features of the parse.
No content word is in the vocabulary, so one model serves every language. The GRU writes a symbol of the source by
pointing at its position.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

import numpy as np
from numpy.typing import NDArray

from plainpress.tasks.stored import known_fields

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

    from plainpress.tasks.interfaces.language import Language

Integers = NDArray[np.int64]
Setup = Literal["one", "many"]  # the two published training setups: one split, or as many as there are

MAX_TOKENS = 120

# Actions: these four, then the function words, then one for each source position.
START, END, BREAK, GAP = range(4)
SPECIAL_ACTIONS = ("<start>", "<end>", "<break>", "<gap>")


def function_symbol(word: str, language: Language) -> str:
    """A function word's name in the vocabulary. `mas` and `aber` go by `en:but`, and so share what it has learnt."""
    word = word.lower()
    if not any(map(str.isalnum, word)):
        return word
    english = language.grammar.in_english.get(word)
    return f"en:{english}" if english else f"{language.code}:{word}"


def describe(doc: Doc, language: Language, setup: Setup, *, is_free: bool = False) -> list[list[str]]:
    """The features of each token, its symbol first.

    `is_free` marks a training pair that drops content. It is always False at inference, so the GRU can learn from such
    pairs without learning to drop content.
    """
    grammar = language.grammar
    root = doc[:].root
    subject = grammar.subject_of(root)
    in_subject = range(subject.left_edge.i, subject.right_edge.i + 1) if subject is not None else ()
    seen: Counter[str] = Counter()
    rows = []
    for token in doc:
        seen[token.pos_] += 1
        is_function_word = token.is_punct or token.lower_ in language.function_words
        opened = _widest_phrase_from(token)
        rows.append(
            [
                f"{token.pos_}_{seen[token.pos_]}",
                f"pos={token.pos_}",
                f"role={grammar.role(token)}",
                f"opens={grammar.role(opened)},{grammar.is_finite(opened)},{opened.head == root}",
                f"head={_rough(token.head.i - token.i)}",
                f"form={'Fin' if grammar.is_finite(token) else ''.join(token.morph.get('VerbForm', []))}",
                f"agrees={''.join(token.morph.get('Number', []) + token.morph.get('Gender', []))}",
                f"word={function_symbol(token.text, language) if is_function_word else ''}",
                f"name={token.ent_iob_}{token.ent_type_[:3]}",
                f"subject={token.i in in_subject},{token == subject}",
                f"left={_rough(len(doc) - token.i)}",
                f"tag={token.tag_}",
                f"label={language.code}:{token.dep_}",
                f"setup={setup}",
                f"free={is_free}",
            ]
        )
    return rows


def _widest_phrase_from(token: Token) -> Token:
    start = token.i
    while token.head != token and token.head.left_edge.i == start:
        token = token.head
    return token


def _rough(distance: int) -> int:
    """0, ±1, ±2 for 2 to 3, ±3 for 4 to 7, and so on."""
    return distance.bit_length() * (1 if distance > 0 else -1)


@dataclass(frozen=True)
class Vocabulary:
    features: list[str]  # the first stands for any that is not listed
    actions: list[str]

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**known_fields(cls, json.loads(path.read_bytes())))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), ensure_ascii=False), encoding="utf-8")

    @cached_property
    def _feature_ids(self) -> dict[str, int]:
        return {feature: number for number, feature in enumerate(self.features)}

    @cached_property
    def action_ids(self) -> dict[str, int]:
        return {action: number for number, action in enumerate(self.actions)}

    def encode(self, rows: Sequence[Sequence[str]]) -> Integers:
        return np.array([[self._feature_ids.get(feature, 0) for feature in row] for row in rows], dtype=np.int64)

    def copy_action(self, position: int) -> int:
        return len(self.actions) + position


def pad(rows: Sequence[Integers], length: int = 0) -> Integers:
    padded = np.zeros((len(rows), max(length, *map(len, rows)), *rows[0].shape[1:]), dtype=np.int64)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded


def decoder_inputs(previous: Integers, vocabulary: Vocabulary) -> dict[str, Integers]:
    """What the decoder is told at each step. `previous` and each value are (sentences, steps)."""
    copied = previous - len(vocabulary.actions)
    steps = np.arange(previous.shape[1])
    step_of_last_copy = np.maximum.accumulate(np.where(copied >= 0, steps, 0), axis=1)
    return {
        "previous": previous,
        "last": np.maximum(np.take_along_axis(copied, step_of_last_copy, axis=1), -1),
        "furthest": np.maximum(np.maximum.accumulate(copied, axis=1), -1),
        "breaks": np.minimum(np.cumsum(previous == BREAK, axis=1), 2),
    }
