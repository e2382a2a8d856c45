"""`plainpress pairs`: the edition as pairs to train a generator on. A long article gives one for each section."""

import bisect
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.languages import get_language
from plainpress.tasks.result import Result, Sentence, Span, as_line
from plainpress.tasks.text.passage import count_words
from plainpress.tasks.text.sentences import find_sentences
from plainpress.worker.revisions import hash_of

FORMAT = 1

_BEGINNING = re.compile(rb'(\{"format": \d, "id")?')
_STRETCH = 1.5  # a section may grow by so much, to keep the pieces of one source sentence together


@dataclass
class _Section:
    numbers: set[int] = field(default_factory=set)  # of its source sentences
    written: list[str] = field(default_factory=list)
    source_words: int = 0
    target_words: int = 0


def check_is_no_other_file(path: Path) -> None:
    if path.suffix.lower() != ".jsonl":
        raise PlainpressError(f"the pairs are JSON Lines, so their file's name must end with .jsonl, unlike {path}")
    if path.exists():
        with path.open("rb") as file:
            if not _BEGINNING.fullmatch(file.read(len(b'{"format": 1, "id"'))):
                raise PlainpressError(f"{path} was not written by `plainpress pairs`: move it, or choose another")


def pair_lines(results: Iterable[Result], words: int, counts: Counter[str]) -> Iterator[bytes]:
    """`counts` gets the pairs, and the results by what became of them."""
    for result in results:
        if reason := _why_left_out(result):
            counts[reason] += 1
            continue
        counts["articles"] += 1
        # By its text, so that a story which an archive has under several ids is still one story.
        story = hash_of(result.original.split())
        for number, (source, target) in enumerate(sections(result, words), 1):
            counts["pairs"] += 1
            named = {"format": FORMAT, "id": f"{result.id}/{result.level}/{number}", "story": story}
            pair = {"lang": result.lang, "level": result.level, "source": source, "target": target}
            yield f"{as_line(named | pair)}\n".encode()


def sections(result: Result, words: int) -> list[tuple[str, str]]:
    """Runs of the result's sentences, each with the source sentences that they come from, of about so many words."""
    source = [each.passage for each in find_sentences(result.original, get_language(str(result.lang)).sentence_rules)]
    spans, sizes, made = [each.span for each in source], [each.words for each in source], [_Section()]
    for sentence in _without_explanations(result):
        section, cited, own = made[-1], _cited(sentence, spans), count_words(sentence.text)
        added = sum(sizes[number] for number in cited - section.numbers)
        room = words * (_STRETCH if not cited or cited & section.numbers else 1)
        if section.numbers and max(section.source_words + added, section.target_words + own) > room:
            made.append(section := _Section())
            added = sum(sizes[number] for number in cited)
        section.numbers |= cited
        section.written.append(sentence.text)
        section.source_words += added
        section.target_words += own
    _add_dropped(made, sizes, words * _STRETCH)
    return [
        ("\n".join(source[number].text for number in sorted(each.numbers)), "\n".join(each.written))
        for each in made
        if each.numbers
    ]


def _why_left_out(result: Result) -> str | None:
    if any(flag.kind == "fallback" for flag in result.flags):
        return "with a fall-back"
    return None if result.level else "only split"


def _without_explanations(result: Result) -> Iterator[Sentence]:
    """A glossary's sentences have no source, and would teach a model to make things up."""
    explained = {each.text.rstrip(".") for each in result.explanations}
    return (sentence for sentence in result.sentences if sentence.text.rstrip(".") not in explained)


def _cited(sentence: Sentence, spans: Sequence[Span]) -> set[int]:
    numbers: set[int] = set()
    for start, end in sentence.source:
        first = bisect.bisect_right(spans, start, key=lambda span: span[1])
        numbers.update(range(first, bisect.bisect_left(spans, end, key=lambda span: span[0])))
    return numbers


def _add_dropped(made: Sequence[_Section], sizes: Sequence[int], room: float) -> None:
    """A sentence that was left out joins the one before it while there is room, so that a model learns to drop it."""
    owners, section = {number: each for each in made for number in each.numbers}, made[0]
    for number, size in enumerate(sizes):
        section = owners.get(number, section)
        if number not in owners and section.written and section.source_words + size <= room:
            section.numbers.add(number)
            section.source_words += size
