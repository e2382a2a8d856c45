"""Ratios of time and memory for `plainpress run`, all from one run on one machine (Linux).

python benchmarks/runner.py news.jsonl      the file needs 800 articles or more
"""

import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("plainpress"))


def measure(*arguments):
    """Seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    process = subprocess.Popen([COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"plainpress {' '.join(map(str, arguments))} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main(articles):
    with (gzip.open if articles.suffix == ".gz" else open)(articles, "rb") as file:
        lines = file.readlines()
    with tempfile.TemporaryDirectory() as scratch:

        def run(count, out, jobs):
            source = Path(scratch, f"{count}.jsonl")
            source.write_bytes(b"".join(lines[:count]))
            return measure("run", source, "-o", f"{scratch}/{out}/", "--task", "split", "--jobs", jobs)

        run(1, "warm-up", 1)
        first, again = run(300, "rerun", 2)[0], run(300, "rerun", 2)[0]
        (_, small), (one, large), (two, _) = run(80, "small", 1), run(800, "large", 1), run(800, "parallel", 2)
    figures = {
        "rerun of 300 articles / first run": f"{again / first:.2f} ({again:.1f} s / {first:.1f} s)",
        "peak memory, 800 articles / 80": f"{large / small:.2f} ({large:.0f} MB / {small:.0f} MB)",
        "speed, two processes / one": f"{one / two:.2f} ({800 / two:.1f} / {800 / one:.1f} articles a second)",
        "--help, median of 9": f"{statistics.median(measure('--help')[0] for _ in range(9)):.2f} s",
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
