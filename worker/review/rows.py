"""An article in rows: some of the source on one side, and what became of it on the other."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.result import Result, Span
from plainpress.tasks.text.sentences import find_sentences
from plainpress.worker.edition.lines import Line, lines_of


@dataclass(frozen=True)
class Row:
    source: tuple[Span, ...]
    gap: str  # the white space before its text
    text: str  # empty if its source was left out


def rows_of(result: Result) -> list[Row]:
    """In the order of the result. Source sentences that it lacks stand after the one that they followed."""
    spans = _source_sentences(result)
    groups = _groups(lines_of(result), spans)
    left_out = set(range(len(spans))).difference(*(numbers for numbers, _ in groups))

    def dropped_from(number: int) -> Iterator[Row]:
        while number in left_out:
            left_out.remove(number)
            before = result.original[spans[number - 1][1] : spans[number][0]] if number else ""
            yield Row((spans[number],), "\n" * min(2, before.count("\n")) or " ", "")
            number += 1

    rows = list(dropped_from(0))
    for numbers, lines in groups:
        text = result.text[lines[0].span[0] : lines[-1].span[1]]
        rows.append(Row(tuple(spans[number] for number in sorted(numbers)), lines[0].gap or " ", text))
        rows += [row for number in sorted(numbers) for row in dropped_from(number + 1)]
    return rows


def joined(rows: Sequence[Row]) -> tuple[str, list[Span]]:
    """The rows' text, and where each stands in it. A paragraph that loses its first row still begins."""
    parts, spans, size, gap = [], [], 0, ""
    for row in rows:
        gap = max(gap or " ", row.gap, key=lambda each: each.count("\n"))
        if text := row.text.strip():
            parts += [gap if size else "", text]
            size, gap = size + len(parts[-2]) + len(text), ""
        spans.append((size - len(text), size))
    return "".join(parts), spans


def cut_to(result: Result, most: int) -> Result:
    return replace(result, original=result.original[:most], text=result.text[:most])


def _source_sentences(result: Result) -> list[Span]:
    """Between them they hold all of the source but its white space."""
    text = result.original
    rules = get_language(str(result.lang)).sentence_rules if result.lang in supported_codes() else None
    starts = [sentence.passage.span[0] for sentence in find_sentences(text, rules)] if rules else []
    starts[:1] = [0] * bool(text)
    ends = [*starts[1:], len(text)]
    return [(start, start + len(text[start:end].rstrip())) for start, end in zip(starts, ends, strict=False)]


def _groups(lines: list[Line], spans: list[Span]) -> list[tuple[set[int], list[Line]]]:
    """Runs of lines, each with the numbers of the source sentences that they come from."""
    starts, groups = [start for start, _ in spans], list[tuple[set[int], list[Line]]]()
    for line in lines:
        within = (span for span in line.sentence.source if spans and span[0] < spans[-1][1])
        numbers = {
            n for start, end in within for n in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
        }
        if groups and numbers and groups[-1][0] and (numbers <= groups[-1][0] or numbers >= groups[-1][0]):
            groups[-1][0].update(numbers)
            groups[-1][1].append(line)
        else:
            groups.append((numbers, [line]))
    return groups
