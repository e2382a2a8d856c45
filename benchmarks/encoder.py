"""How the encoder's time and working memory grow with the length: python benchmarks/encoder.py BUNDLE...

Working memory is what a fresh process holds at its peak, over what it held once the model was loaded.
"""

import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from shared import cpu_name, print_table, spread

from plainpress.tasks.engines.generate.generator import Generator
from plainpress.tasks.engines.generate.network import Batch

LENGTHS, ROUNDS = (1024, 4096), 3


def megabytes(name):
    return int(re.search(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def serve(bundle, length):
    network = Generator(Path(bundle)).network
    Batch(network, [[5, 6, 7]])
    loaded = megabytes("VmRSS")
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    for _ in sys.stdin:
        started = time.perf_counter()
        Batch(network, [[4 + number % 300 for number in range(int(length))]])
        print(json.dumps([time.perf_counter() - started, loaded, megabytes("VmHWM") - loaded]), flush=True)


def rows_of(bundle):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    commands = [[sys.executable, __file__, "--serve", bundle, str(length)] for length in LENGTHS]
    processes = [subprocess.Popen(command, **pipes) for command in commands]

    def ask(process):
        print(file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    _, *rounds = [list(map(ask, processes)) for _ in range(1 + ROUNDS)]
    for process in processes:
        process.communicate()
    for at, length in enumerate(LENGTHS):
        yield {
            "bundle": Path(bundle).name,
            "MB on disk": round(sum(file.stat().st_size for file in Path(bundle).iterdir()) / 1e6),
            "MB loaded": round(rounds[0][at][1]),
            "tokens": length,
            "seconds": round(statistics.median(each[at][0] for each in rounds), 1),
            "times the first": spread([each[at][0] / each[0][0] for each in rounds]),
            "working MB": round(rounds[-1][at][2]),
            "times the first's": round(rounds[-1][at][2] / rounds[-1][0][2], 2),
        }


if __name__ == "__main__":
    if sys.argv[1] == "--serve":
        serve(*sys.argv[2:])
    else:
        rows = [row for bundle in sys.argv[1:] for row in rows_of(bundle)]
        print_table(rows, {"processor": cpu_name()}, Path("build/bench/encoder.json"))
