"""Whether the GRU and BERT split the same on CUDA as on the CPU: python benchmarks/gpu_parity.py ARTICLES [DEVICE]

The generator is compared with torch as it is exported, by generation.py.
"""

import sys
import time

from shared import read_texts

import plainpress

LEAST_SAME = 0.95  # another order of additions may tip a close choice


def main(articles, device="cuda"):
    for style, count in (("safe", 100), ("paper", 20)):  # the second uses BERT, if one was added
        texts, outputs, seconds = read_texts(articles)[:count], {}, {}
        for each in ("cpu", device):
            settings = plainpress.Settings(task="split", split_style=style, device=each)
            list(plainpress.stream(texts[:1], settings))
            started = time.perf_counter()
            outputs[each] = [result.text for result in plainpress.stream(texts, settings)]
            seconds[each] = time.perf_counter() - started
        same = sum(map(str.__eq__, outputs["cpu"], outputs[device]))
        print(f"{style}: {same} of {len(texts)} are the same; {seconds['cpu'] / seconds[device]:.2f} times the speed")
        if same < LEAST_SAME * len(texts):
            raise SystemExit(f"{device} does not agree with the CPU")


if __name__ == "__main__":
    main(*sys.argv[1:])
