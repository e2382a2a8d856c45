"""Turns pairs of original and simplified documents into training examples for a generator."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.families import language_and_level
from plainpress.exporter.parallel import Row, read_rows
from plainpress.tasks.engines.generate.config import GeneratorConfig
from plainpress.tasks.engines.generate.sections import running_text
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.languages import get_language
from plainpress.tasks.text.sentences import find_sentences

log = logging.getLogger(__name__)

_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.05, 200  # of the stories


@dataclass(frozen=True)
class Example:
    source: list[int]
    prompt: list[int]
    target: list[int]
    story: str | None = None


def read_examples(files: Sequence[Path], checkpoint: Checkpoint) -> list[Example]:
    examples = [example for file in files for example in _examples(file, checkpoint)]
    if not examples:
        raise PlainpressError(f"{', '.join(map(str, files))} holds no pair that the model can take")
    return examples


def held_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Splits into training and validation sets. Those of one story or source stay together, to prevent leakage."""
    keys = [hashlib.sha256(repr(example.story or example.source).encode()).digest() for example in examples]
    sources = sorted(set(keys))
    if len(sources) < 2:
        raise PlainpressError("one source is too few to train on and to check with")
    dev = set(sources[: min(_MOST_HELD_OUT, max(1, round(len(sources) * _HELD_OUT_SHARE)))])
    keyed = list(zip(keys, examples, strict=True))
    return [each for key, each in keyed if key not in dev], [each for key, each in keyed if key in dev]


def _examples(file: Path, checkpoint: Checkpoint) -> Iterator[Example]:
    config, left_out = checkpoint.config, 0
    for number, row in enumerate(read_rows(file, next(iter(config.prompts)) if len(config.prompts) == 1 else None), 1):
        prompt, language = _prompt(row, config, f"{file}, pair {number}"), get_language(str(row.lang))
        texts = [
            running_text(find_sentences(text, language.sentence_rules))
            for text in (row.source, " ".join(row.references[0]))
        ]
        source, target = (encoding.ids for encoding in checkpoint.tokenizer.encode_batch_fast(texts))
        # A target whose source was cut short would teach the model to make facts up.
        if 0 < len(source) <= config.room(language.code) and 0 < len(target) < config.search.max_length - len(prompt):
            yield Example(config.framed(source, language.code), prompt, target, row.story)
        else:
            left_out += 1
    if left_out:
        limits = f"{config.input_tokens:,} tokens in or {config.search.max_length:,} out"
        log.warning("%s: leaving out %d pairs with an empty side, or with more than %s", file, left_out, limits)


def _prompt(row: Row, config: GeneratorConfig, where: str) -> list[int]:
    if not row.lang:
        raise PlainpressError(f"{where} needs a `lang`: the model has several languages")
    level = language_and_level(f"{row.lang}_{row.level or 'simple'}")[1] or str(row.level)
    if not (prompt := config.prompt(row.lang, level)):
        raise PlainpressError(f"{where}: {config.lacks(row.lang, level)}. `model build --tags` adds levels")
    return prompt
