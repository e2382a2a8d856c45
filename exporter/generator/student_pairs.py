"""Writes the pairs for the English student: `python -m plainpress.exporter.generator.student_pairs DATA FOLDER`.

docs/student.md has the recipe. A small model copies the habits of its pairs, so it gets only rewrites that add nothing
and pass the exact checks.
"""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from wordfreq import zipf_frequency

from plainpress.exporter.parallel import Row, read_rows
from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.article import Article
from plainpress.tasks.checks import run_checks
from plainpress.tasks.checks.alignment import align
from plainpress.tasks.engines.edit import EditEngine
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.languages import get_language
from plainpress.tasks.settings import Settings
from plainpress.tasks.text.passage import LETTERS, count_words
from plainpress.tasks.text.sentences import find_sentences

_SECTION_WORDS = (30, 110)  # each section aims at a random length between these
_MOST_MERGED = 3  # source sentences in one rewrite. More are a sign of a wrong alignment
_LENGTHS = (0.45, 1.5)  # of a rewrite, against its source
_MOST_NEW = 0.5  # the share of a rewrite's words that its source lacks
_COMMON = 3.3  # the Zipf frequency that a new word needs. The corpus has broken words, such as "rst" for "first"
_NEEDS_CHECKER = ("unsupported", "unchecked")  # without it, any new word gets one of these flags
_UNCHANGED = 0.35  # the share of unchanged sentences that stays. With all of them, the student would only copy
_TYPEWRITER = str.maketrans("“”‘’–", "\"\"''-")
_JOINING = {"it", "they", "this", "is", "are", "was", "were", "the"}  # all that a split may add
_LINK = r"\b(and|which|who)\b"

ENGLISH = get_language("en")


@dataclass(frozen=True)
class Rewrite:
    source: str
    targets: dict[str, str]  # by level


def rewrites_of(versions: Sequence[Row]) -> Iterator[Rewrite]:
    """The runs of a story's sentences that are soundly rewritten at one of its levels or both."""
    [article] = analyse([Article(versions[0].source)], ENGLISH)
    written = {str(row.level): _aligned(article, row.references[0][0]) for row in versions}
    for run in _runs(numbers for own in written.values() for _, numbers, _ in own):
        source, targets = " ".join(article.sentences[number].passage.text for number in run), {}
        for level, own in written.items():
            mine = [(text, numbers, kinds) for text, numbers, kinds in own if numbers[0] in run]
            target, kinds = " ".join(text for text, _, _ in mine), {kind for _, _, kinds in mine for kind in kinds}
            is_whole = {number for _, numbers, _ in mine for number in numbers} == set(run)
            if "quotation" in kinds:  # the editors reword quotations, which the student must not
                targets[level] = source
            elif is_whole and not kinds and _is_close(source, target):
                targets[level] = target
        if targets and len(run) <= _MOST_MERGED:
            yield Rewrite(source, targets)


def _aligned(article: Analysis, target: str) -> list[tuple[str, list[int], set[str]]]:
    """Each sentence of the target, with its source sentences and the kinds of its flags."""
    given = [sentence.passage for sentence in article.sentences]
    made = [sentence.passage for sentence in find_sentences(target, ENGLISH.sentence_rules)]
    alignment = align(article, given, made)
    [found] = run_checks([AlignedPair(article, given, made, alignment, is_free_rewrite=True)], with_checker=False)
    flags = [flag for flag in found.flags if flag.kind not in (*_NEEDS_CHECKER, "omission")]
    return [
        (
            each.text,
            numbers,
            {flag.kind for flag in flags for start, _ in flag.output or () if start in range(*each.span)},
        )
        for each, numbers in zip(made, alignment, strict=True)
    ]


def _runs(cited: Iterable[Sequence[int]]) -> list[range]:
    runs: list[range] = []
    for first, last in sorted(
        (numbers[0], numbers[-1]) for numbers in cited if numbers[-1] - numbers[0] < _MOST_MERGED
    ):
        if runs and first in runs[-1]:
            runs[-1] = range(runs[-1].start, max(runs[-1].stop, last + 1))
        else:
            runs.append(range(first, last + 1))
    return runs


def _words(text: str) -> list[str]:
    return LETTERS.findall(text.lower())


def _is_close(source: str, target: str) -> bool:
    given, made = _words(source), _words(target)
    new = [word for word in made if word not in given]
    return (
        _LENGTHS[0] * len(given) <= len(made) <= _LENGTHS[1] * len(given)
        and len(new) <= _MOST_NEW * len(made)
        and all(zipf_frequency(word, "en") >= _COMMON for word in new)
    )


def eased(texts: Sequence[str]) -> list[str]:
    """With the edit engine's splits and words for A2, as the corpus's easiest texts are still harder than that.

    A list, or a statement set off from its speaker, needs line ends, which the student cannot write.
    """
    engine, easier = EditEngine(Settings(level="A2", keep=1)), []
    for outcome in engine.rewrite(analyse(list(map(Article, texts)), ENGLISH), ENGLISH.profiles["A2"]):
        assert isinstance(outcome, Candidate)
        lines = [line for line in outcome.lines if line.piece]
        is_running = all(line.layout == "text" for line in lines)
        easier.append(" ".join(line.sentence.text for line in lines) if is_running else outcome.source.article.text)
    return easier


def news(file: Path, chance: random.Random) -> Iterator[tuple[str, list[Rewrite]]]:
    stories = defaultdict(list)
    for row in read_rows(file, "en"):
        stories[str(row.title)].append(row)
    for title, versions in stories.items():
        rewrites = list(rewrites_of(versions))
        easiest = [each.targets for each in rewrites if "A2" in each.targets]
        for targets, easier in zip(easiest, eased([each["A2"] for each in easiest]) if easiest else (), strict=True):
            targets["A2"] = easier
        kept = [each for each in rewrites if {*each.targets.values()} != {each.source} or chance.random() < _UNCHANGED]
        for levels in ({"A2", "B1"}, {"A2"}, {"B1"}):
            yield title, [each for each in kept if each.targets.keys() == levels]


def splits(file: Path) -> Iterator[Rewrite]:
    """WikiSplit's plain splits, as A2. They also bring many names, which teach the student to copy."""
    for row in read_rows(file, "en"):
        source, target = row.source, " ".join(row.references[0])
        given, made = set(_words(source)), set(_words(target))
        # A split that has lost no such link has mostly cut off a fragment.
        has_lost_link = len(re.findall(_LINK, source)) > len(re.findall(_LINK, target))
        is_plain = has_lost_link and made - given <= _JOINING and all(re.match(_LINK, each) for each in given - made)
        if is_plain and re.fullmatch(r"[\w ,.-]+", re.sub("'s ", "", source + target)) and " - " not in source:
            yield Rewrite(_untokenised(source), {"A2": _untokenised(target)})


def _untokenised(text: str) -> str:
    return re.sub(r" (?=[,.]|'s\b)", "", text)


def as_pairs(story: str, rewrites: Iterable[Rewrite], chance: random.Random) -> Iterator[str]:
    """Sections of several rewrites. Half of them get a typewriter's quotation marks and dashes, as much news has."""
    number, room, numbered = 0, 0, []
    for rewrite in rewrites:
        if room <= 0:
            number, room = number + 1, chance.randint(*_SECTION_WORDS)
        room -= count_words(rewrite.source)
        numbered.append((number, rewrite))
    for _, own in groupby(numbered, lambda each: each[0]):
        section, marks = [rewrite for _, rewrite in own], chance.choice([_TYPEWRITER, {}])
        source = "\n".join(each.source for each in section).translate(marks)
        for level in section[0].targets:
            target = "\n".join(each.targets[level] for each in section).translate(marks)
            pair = {"story": story, "lang": "en", "level": level, "source": source, "target": target}
            yield json.dumps(pair, ensure_ascii=False) + "\n"


def main(data: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(0)
    for part in ("dev", "train"):
        stories = list(news(data / f"documents/onestopenglish.en.{part}.jsonl.gz", chance))
        if part == "train":
            plain = [each for name in ("train", "dev") for each in splits(data / f"split/wikisplit.en.{name}.jsonl.gz")]
            stories.append(("WikiSplit", chance.sample(plain, len(plain))))
        lines = [line for story, rewrites in stories for line in as_pairs(story, rewrites, chance)]
        (folder / f"{part}.jsonl").write_text("".join(lines), encoding="utf-8")
        print(f"{folder / part}.jsonl: {len(lines):,} pairs")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
