"""The host's time for a step of 64 sources with 6 beams: python benchmarks/host.py BUNDLE ARTICLES

That is all of a step but the graph's own run. A GPU would stand idle for so long.
"""

import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

from shared import read_texts

from plainpress.tasks.engines.generate.generator import Generator, Request

SOURCES, BEAMS, STEPS, LONGEST = 64, 6, 64, 500


class Timed:
    """A session that notes the time from the end of each run to the start of the next."""

    def __init__(self, session):
        self.session, self.gaps, self.ended = session, [], None

    def __getattr__(self, name):
        return getattr(self.session, name)

    def run_with_iobinding(self, binding):
        if self.ended:
            self.gaps.append(time.thread_time() - self.ended)
        self.session.run_with_iobinding(binding)
        self.ended = time.thread_time()


def main(bundle, articles):
    generator = Generator(Path(bundle))
    config, decoder = generator.config, generator.network.decoder
    generator.token_budget = sys.maxsize
    pieces = [generator.tokenizer.encode(" ".join(text.split())).ids for text in read_texts(articles)[:SOURCES]]
    prompt = next(iter(config.prompts["en"].values()))
    requests = [Request(config.framed(each[:LONGEST], "en"), prompt) for each in pieces]
    for size in (0, 3):
        generator.network.decoder = timed = Timed(decoder)
        search = replace(config.search, min_length=STEPS, max_length=STEPS + 1, no_repeat_ngram_size=size)
        generator.generate(requests, BEAMS, search)
        print(f"no_repeat_ngram_size {size}: {1000 * statistics.median(timed.gaps):.2f} ms a step")


if __name__ == "__main__":
    main(*sys.argv[1:])
