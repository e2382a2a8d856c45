"""What the checker costs on one core: for a free rewrite, and for the edit engine, which should not notice it.

    python benchmarks/checking.py STORIES.en.txt

It needs `plainpress model add checker`, and stories whose rewrites have 5,000 words in all, or nearly.
"""

import argparse
import os
import resource
import statistics
import tempfile
import time
from functools import partial
from itertools import accumulate, cycle, islice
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


def pair_of(stories, words):
    """Whole stories, one after another, until their rewrites have that many words."""
    totals = accumulate(len(" ".join(story.rewrite).split()) for story in cycle(stories))
    chosen = list(islice(cycle(stories), next(count for count, total in enumerate(totals, 1) if total >= words)))
    return ["\n\n".join(joined(getattr(story, side)) for story in chosen) for side in ("source", "rewrite")]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    os.environ[THREADS_VARIABLE] = "1"
    stories, lang = read_stories(path), language_in_name(path)
    check = partial(plainpress.check, lang=lang)
    check(*pair_of(stories[-1:], 1))
    print(cpu_name())

    def cost(pairs):
        words = sum(len(output.split()) for _, output in pairs)
        return 500 * sum(seconds(partial(check, *pair)) for pair in pairs) / words

    short, long = cost([pair_of(stories[at:], 500) for at in range(0, 9, 3)]), cost([pair_of(stories, 5000)])
    print(f"500 words of rewrite: {short:.2f} s. In one of 5,000 words, they take {long / short:.2f} times that")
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
