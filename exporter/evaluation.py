"""`plainpress evaluate`: scores a system on a parallel set, with the unchanged input as a baseline."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

from plainpress.exporter import metrics
from plainpress.exporter.parallel import Row, is_json_lines, read_lines
from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.settings import Level
from plainpress.tasks.text.passage import count_words
from plainpress.tasks.text.sentences import find_sentences

_ROWS_AT_ONCE = 250


def with_languages(rows: Sequence[Row]) -> list[Row]:
    """Fills in missing languages with the one detected for the whole set: one sentence is too short for detection."""
    if not rows:
        raise PlainpressError("the set has no rows")
    if all(row.lang for row in rows):
        return list(rows)
    code = detect_language(" ".join(row.source for row in rows[:100]))
    if code not in supported_codes():
        raise PlainpressError(f"the set's language was detected as {code!r}, which is not supported; see --lang")
    return [replace(row, lang=row.lang or code) for row in rows]


def as_batches(rows: Sequence[Row], use_levels: bool) -> Iterator[list[Article]]:
    """The sources, for plainpress to work on. With `use_levels`, a row's level is the one to aim at."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        yield [
            Article(
                row.source,
                title=row.title,
                lang=row.lang,
                level=row.level if use_levels and row.level in get_args(Level) else None,
            )
            for row in rows[start : start + _ROWS_AT_ONCE]
        ]


def read_outputs(path: Path, rows: Sequence[Row]) -> list[str]:
    """Another system's outputs: JSON Lines with `output` or `text`, matched by `id` or in order, or plain lines."""
    if is_json_lines(path):
        found = list(read_lines(path, _output_from_json))
    else:
        found = [(None, line.replace("<::::>", " ")) for line in read_lines(path, str, skip_empty=False)]
    by_id = dict(found)
    if None not in by_id and len({row.id for row in rows} - {None}) == len(rows):
        if missing := [row.id for row in rows if row.id not in by_id]:
            raise PlainpressError(f"{path} has no output for {len(missing)} of the set's ids, such as {missing[0]!r}")
        return [by_id[row.id] for row in rows]
    while len(found) > len(rows) and not found[-1][1]:
        found.pop()
    if len(found) != len(rows):
        raise PlainpressError(f"{path} has {len(found)} outputs, and the set has {len(rows)} rows")
    return [output for _, output in found]


def _output_from_json(line: str) -> tuple[str | None, str]:
    match fields := json.loads(line):
        case {"output": str(output)} | {"text": str(output)}:
            return (None if fields.get("id") is None else str(fields["id"])), output
    raise ValueError("expected an object with an `output` or a `text`")


def compare(rows: Sequence[Row], name: str, outputs: Sequence[str]) -> dict[str, dict[str, Any]]:
    systems = {name: outputs, "unchanged input": [row.source for row in rows]}
    if all(row.is_document for row in rows):
        systems["lead sentences"] = [_lead(row, count_words(output)) for row, output in zip(rows, outputs, strict=True)]
    return {system: _scores(rows, texts) for system, texts in systems.items()}


def _sentences(text: str, row: Row) -> list[str]:
    return [sentence.passage.text for sentence in find_sentences(text, get_language(str(row.lang)).sentence_rules)]


def _lead(row: Row, words: int) -> str:
    """The lead baseline: the source's first sentences, as many as come closest to this word count."""
    sentences = _sentences(row.source, row)
    distances = [abs(total - words) for total in accumulate(map(count_words, sentences))]
    return " ".join(sentences[: distances.index(min(distances)) + 1]) if sentences else ""


def _scores(rows: Sequence[Row], outputs: Sequence[str]) -> dict[str, float]:
    sources = [row.source for row in rows]
    references = [[" ".join(answer) for answer in row.references] for row in rows]
    sentences = sum(len(_sentences(output, row)) for output, row in zip(outputs, rows, strict=True))
    same = [metrics.tokens(output) == metrics.tokens(source) for output, source in zip(outputs, sources, strict=True)]
    scores = {
        "BLEU": metrics.bleu(outputs, references),
        "SARI": metrics.sari(sources, outputs, references),
        "ROUGE-L": metrics.rouge_l(outputs, references),
        "#S/C": sentences / len(rows),
        "#T/S": sum(len(metrics.tokens(output)) for output in outputs) / max(sentences, 1),
        "%SAME": 100 * fmean(same),
    }
    return {metric: round(score, 2) for metric, score in scores.items()}
