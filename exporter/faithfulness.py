"""Scores the fact checks on outputs that are labelled as faithful or not."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from plainpress.exporter.parallel import is_json_lines, language_in_name, read_lines
from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS
from plainpress.tasks.checks.comparison import compare
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import language_code, supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.result import REVIEW_FROM

_WORD = re.compile(r"\w+")
_STEM = 5  # letters


@dataclass(frozen=True)
class Labelled:
    source: str
    output: str
    is_faithful: bool
    lang: str
    system: str | None


@dataclass(frozen=True)
class Scored:
    """One measure's values, where more means less faithful. Both lists are sorted."""

    faithful: list[float]
    wrong: list[float]

    @classmethod
    def of(cls, rows: Sequence[Labelled], values: Sequence[float]) -> "Scored":
        pairs = sorted(zip(values, (row.is_faithful for row in rows), strict=True))
        return cls(*([value for value, is_faithful in pairs if is_faithful == side] for side in (True, False)))

    def figures(self, threshold: float) -> dict[str, float]:
        caught, flagged = (100 - 100 * bisect_left(side, threshold) / len(side) for side in (self.wrong, self.faithful))
        balanced = (caught + 100 - flagged) / 2
        return {"balanced": balanced, "caught": caught, "alarms": flagged, "AUC": self._auc(), "from": threshold}

    def best_threshold(self) -> float:
        def gain(threshold: float) -> float:
            passed, missed = (bisect_left(side, threshold) / len(side) for side in (self.faithful, self.wrong))
            return passed - missed

        return max(self.wrong, key=gain)

    def _auc(self) -> float:
        below = sum(bisect_left(self.faithful, value) + bisect_right(self.faithful, value) for value in self.wrong)
        return 50 * below / (len(self.faithful) * len(self.wrong))


def is_labelled_set(path: Path) -> bool:
    first = next(read_lines(path, json.loads), None) if is_json_lines(path) else None
    return isinstance(first, dict) and "faithful" in first


def read_labelled(path: Path, default_lang: str | None) -> list[Labelled]:
    def decode(line: str) -> Labelled:
        match row := json.loads(line):
            case {"source": str(source), "output": str(output), "faithful": True | False | 0 | 1 as is_faithful}:
                given = row.get("lang") or language_in_name(path) or default_lang or detect_language(source)
            case _:
                raise ValueError("expected `source`, `output` and `faithful` (true or false)")
        if (lang := language_code(str(given))) not in supported_codes():
            raise ValueError(f"the language {lang!r} is not one of {', '.join(supported_codes())}")
        if max(len(source), len(output)) > MAX_ARTICLE_CHARACTERS:
            raise ValueError(f"a text may have at most {MAX_ARTICLE_CHARACTERS:,} characters")
        return Labelled(source, output, bool(is_faithful), lang, row.get("system"))

    rows = list(read_lines(path, decode))
    if not _has_both(rows):
        raise PlainpressError(f"{path} must hold both faithful and unfaithful rows")
    return rows


def score_checks(
    rows: Sequence[Labelled], dev: Sequence[Labelled], tick: Callable[[], None]
) -> dict[str, dict[str, float]]:
    """At the threshold that plainpress uses and, if there are `dev` rows, at the one that is best on those."""

    def risks(given: Sequence[Labelled]) -> Iterator[float]:
        for row in given:
            yield _risk(row)
            tick()

    values = list(risks(rows))
    own = Scored.of(rows, values)
    scores = {"checks": own.figures(REVIEW_FROM)}
    threshold = REVIEW_FROM
    if dev:
        threshold = Scored.of(dev, list(risks(dev))).best_threshold()
        floor, dev_floor = (Scored.of(each, list(map(_new_words, each))) for each in (rows, dev))
        scores["checks, dev threshold"] = own.figures(threshold)
        scores["word overlap, dev threshold"] = floor.figures(dev_floor.best_threshold())
    for system in sorted({str(row.system) for row in rows if row.system}):
        places = [at for at, row in enumerate(rows) if str(row.system) == system]
        if _has_both(part := [rows[at] for at in places]):
            scores[f"checks on {system}"] = Scored.of(part, [values[at] for at in places]).figures(threshold)
    return {name: {key: round(value, 4) for key, value in figures.items()} for name, figures in scores.items()}


def _risk(row: Labelled) -> float:
    """A label says whether the output adds or changes something, and not whether it leaves something out."""
    return compare(row.source, row.output, "", get_language(row.lang), ignoring=("omission",)).risk


def _new_words(row: Labelled) -> float:
    """The floor that a check must beat: the share of the output's words that the source lacks."""
    known, words = ([word[:_STEM] for word in _WORD.findall(text.lower())] for text in (row.source, row.output))
    stems = set(known)
    return sum(word not in stems for word in words) / max(1, len(words))


def _has_both(rows: Sequence[Labelled]) -> bool:
    return len({row.is_faithful for row in rows}) == 2
