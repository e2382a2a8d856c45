"""What the checker costs on one core: for a free rewrite, and for the edit engine, which should not notice it.

    python benchmarks/checking.py STORIES.en.txt

It needs `plainpress model add checker`, and stories whose rewrites have 5,000 words in all.
"""

import argparse
import os
import resource
import statistics
import tempfile
import time
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path

from rewrites import joined
from shared import cpu_name

import plainpress
from plainpress.exporter.checker.corpus import read_stories
from plainpress.exporter.parallel import language_in_name
from plainpress.tasks.models.folders import added_models
from plainpress.tasks.models.sessions import THREADS_VARIABLE


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def runs(stories, words):
    """Source and rewrite of whole stories, one after another, with about that many words in each rewrite."""
    starts = accumulate((len(" ".join(story.rewrite).split()) for story in stories), initial=0)
    for _, run in groupby(zip(stories, starts, strict=False), lambda each: each[1] // words):
        chosen = [story for story, _ in run]
        yield ["\n\n".join(joined(getattr(story, side)) for story in chosen) for side in ("source", "rewrite")]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    os.environ[THREADS_VARIABLE] = "1"
    stories, lang = read_stories(path), language_in_name(path)
    check = partial(plainpress.check, lang=lang)
    check(*next(runs(stories, 1)))
    print(cpu_name())

    [whole, *_] = runs(stories, 5000)
    used = [story for story in stories if joined(story.rewrite) in whole[1]]
    alone, short, long = (sum(seconds(partial(check, *pair)) for pair in runs(used, words)) for words in (1, 500, 5000))
    for name, text in zip(("source", "rewrite"), whole, strict=True):
        print(f"story by story, 500 words of {name} take {500 * alone / len(text.split()):.2f} s")
    print(f"joined into rewrites of 500 words: {short / alone:.2f} times that; of 5,000 words: {long / alone:.2f}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")

    def edit(models):
        os.environ["PLAINPRESS_MODELS_DIR"] = str(models)
        texts = (joined(story.source) for story in stories)
        return seconds(lambda: list(plainpress.stream(texts, plainpress.Settings(level="A2", lang=lang))))

    with tempfile.TemporaryDirectory() as empty:
        edit(installed := added_models())
        ratios = [edit(installed) / edit(empty) for _ in range(3)]
    print(f"the edit engine with the checker installed: {statistics.median(ratios):.2f} times its time without")


if __name__ == "__main__":
    main()
