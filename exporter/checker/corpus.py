"""Reads articles with a free rewrite and its variants. docs/checks.md describes the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from plainpress.tasks.checks.meaning.layout import FAULTS
from plainpress.tasks.errors import PlainpressError

CORPUS = Path(__file__).with_name("corpus")

FIGURES = ("number", "sign", "unit", "date")  # the checker has one fault for these

_KINDS, _REMOVALS = {"faithful", *FAULTS, *FIGURES}, {"faithful", "omission"}
_SOURCE = re.compile(r"S\d+ (.+)")
_OPERATIONS: dict[str, Literal["add", "remove"]] = {"+": "add", "-": "remove"}


@dataclass(frozen=True)
class Variant:
    """One change to the rewrite."""

    kind: str  # of its fault, or "faithful"
    operation: Literal["replace", "add", "remove"]  # `add` puts a sentence after the one at `places[0]`
    places: tuple[int, ...]
    text: str

    def applied(self, sentences: list[str]) -> list[str]:
        if self.operation == "remove":
            return [sentence for at, sentence in enumerate(sentences) if at not in self.places]
        return [*sentences[: self.position], self.text, *sentences[self.places[0] + 1 :]]

    @property
    def position(self) -> int:
        """Of its own sentence in the changed rewrite."""
        return self.places[0] + (self.operation == "add")


@dataclass(frozen=True)
class Story:
    id: str
    source: list[str] = field(default_factory=list)
    rewrite: list[str] = field(default_factory=list)
    origins: list[list[int]] = field(default_factory=list)  # the source sentences of each sentence of the rewrite
    variants: list[Variant] = field(default_factory=list)


def read_stories(path: Path) -> list[Story]:
    stories: list[Story] = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        try:
            if line.startswith("#"):
                stories.append(Story(line[1:].strip()))
            elif line.strip():
                _add(line.strip(), stories[-1])
        except (ValueError, IndexError) as error:
            raise PlainpressError(f"{path}, line {number}: this is no sentence and no variant of a story") from error
    return stories


def _add(line: str, story: Story) -> None:
    if source := _SOURCE.fullmatch(line):
        story.source.append(source[1])
        return
    head, numbers, text = (part.strip() for part in line.split("|", 2))
    places = [abs(int(number)) - 1 for number in numbers.split(",")]
    if head.isdigit():
        _require(places, story.source)
        story.rewrite.append(text)
        story.origins.append(places)
    else:
        _require(places, story.rewrite)
        kind = "faithful" if head == "=" else head.removeprefix("!").strip()
        if kind not in (_REMOVALS if numbers[0] == "-" else _KINDS):
            raise ValueError(kind)
        story.variants.append(Variant(kind, _OPERATIONS.get(numbers[0], "replace"), tuple(places), text))


def _require(places: list[int], sentences: list[str]) -> None:
    if not all(0 <= at < len(sentences) for at in places):
        raise IndexError(places)
