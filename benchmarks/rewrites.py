"""What the checks catch in free rewrites, and how often they doubt a faithful one.

    python benchmarks/rewrites.py STORIES.en.txt STORIES.de.txt ...

docs/checks.md describes the files. Do not give it the stories that the checker was tuned on.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import plainpress
from plainpress.exporter.checker.corpus import Story, read_stories
from plainpress.exporter.parallel import language_in_name
from plainpress.tasks.models.checker import Checker
from plainpress.tasks.result import REVIEW_FROM, Comparison, Flag, risk_of

EXACT = ("name", "number", "sign", "date", "quotation")


class Trial(NamedTuple):
    """One sentence of a rewrite, or one removal."""

    kind: str  # of its fault, or "faithful"
    text: str
    flags: list[Flag]

    @property
    def is_flagged(self) -> bool:
        return risk_of(self.flags) >= REVIEW_FROM


def joined(sentences: Sequence[str]) -> str:
    """A line without a final mark is a heading."""
    return "".join(each + (" " if each.rstrip("\"'”“’»«)")[-1:] in ".!?" else "\n\n") for each in sentences)


def flags_on(found: Comparison, sentences: Sequence[str], at: int) -> list[Flag]:
    start = len(joined(sentences[:at]))
    end = start + len(sentences[at])
    own = (flag for flag in found.flags if flag.kind != "omission")
    return [flag for flag in own if any(first < end and start < last for first, last in flag.output or ())]


def lost(found: Comparison) -> set[tuple[int, int]]:
    return {span for flag in found.flags if flag.kind == "omission" for span in flag.source or ()}


def try_story(story: Story, lang: str) -> Iterator[tuple[Trial, Comparison]]:
    """First the sentences of the faithful rewrite, and then each variant."""
    source = joined(story.source)
    base = plainpress.check(source, joined(story.rewrite), lang=lang)
    for at, text in enumerate(story.rewrite):
        yield Trial("faithful", text, flags_on(base, story.rewrite, at)), base
    for variant in story.variants:
        changed = variant.applied(story.rewrite)
        found = plainpress.check(source, joined(changed), lang=lang)
        if variant.operation == "remove":
            flags = [flag for flag in found.flags if flag.kind == "omission" and lost(found) - lost(base)]
            yield Trial(variant.kind, " ".join(story.rewrite[at] for at in variant.places), flags), found
        else:
            yield Trial(variant.kind, variant.text, flags_on(found, changed, variant.position)), found


def tally(trials: Sequence[tuple[Trial, Comparison]]) -> Iterator[tuple[str, bool]]:
    is_ok = trials[0][1].status == "ok"
    yield "faithful articles that are ok", is_ok
    for trial, found in trials:
        yield f"to review: {trial.kind}", trial.is_flagged
        if trial.kind != "faithful":
            yield "to review: all errors", trial.is_flagged
            if is_ok:
                yield "ok articles that one error sends to review", found.status == "review"
        if trial.kind in EXACT:
            yield f"to review: {', '.join(EXACT)}", trial.is_flagged


def print_table(counts: dict[str, dict[str, list[bool]]]) -> None:
    for name, by_language in sorted(counts.items()):
        columns = {"all": [each for own in by_language.values() for each in own], **by_language}
        cells = (f"{lang} {sum(own):3}/{len(own):<4}{sum(own) / len(own):6.1%}" for lang, own in columns.items())
        print(f"{name:48}", *cells, sep="   ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    # A variant shares most of its windows with the faithful rewrite.
    read = cache(Checker.read)
    Checker.read = lambda checker, tokens: read(checker, tuple(tokens))
    counts: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for path in parser.parse_args().files:
        lang = language_in_name(path)
        for story in read_stories(path):
            for name, holds in tally(list(try_story(story, lang))):
                counts[name][lang].append(holds)
            read.cache_clear()
    print_table(counts)


if __name__ == "__main__":
    main()
