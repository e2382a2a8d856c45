"""The desk and `publish` on a large job, whose results are copies of real ones under new ids.

python benchmarks/desk.py RESULTS.jsonl [COUNT]      100,000 by default, and a tenth of that to compare
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import httpx2
from shared import COMMAND, measure

VIEWS = {
    "queue": "",
    "last page": "?page=9999999",
    "filter": "?flag=level-not-reached&lang=de",
    "rare word": "?q=Kyoto",
    "commonest word": "?q=the",
    "three words": "?q=government+said+that",
    "no match": "?q=xyzzyx",
    "next": "next",
    "audit": "audit",
}
TARGETS = ("site/", "edition.jsonl", "edition.rss", "edition.xml")
CHANGES = 100


def write_out(samples, count, changed=0):
    with Path("new").open("w", encoding="utf-8") as file:
        for number, sample in enumerate(islice(cycle(samples), count)):
            is_changed = changed and number % (count // changed) == 0
            title = f"{'Corrected: ' if is_changed else ''}Story {number}"
            print(
                json.dumps(sample | {"id": str(number), "title": title, "status": "ok"}, ensure_ascii=False), file=file
            )
    Path("new").replace("out.jsonl")


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def desk():
    """Its start, the median and the slowest of five answers to each view, and its peak memory."""
    started = time.perf_counter()
    with subprocess.Popen(
        [COMMAND, "review", "out.jsonl", "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as process:
        url = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
        editor = httpx2.Client(base_url=url, cookies={"plainpress_name": "kim"}, trust_env=False, timeout=60)
        editor.get("").raise_for_status()
        figures = {"start s": time.perf_counter() - started}
        for name, view in VIEWS.items():
            times = [seconds(editor.get, view) for _ in range(5)]
            figures[f"{name} s"] = statistics.median(times), max(times)
        figures["peak MB"] = (
            int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024
        )
        process.terminate()
    return figures


def decide(count):
    rows = (json.dumps({"id": str(number), "decision": "approve", "by": "kim"}) for number in range(0, count, 5))
    Path("rows.jsonl").write_text("\n".join(rows))
    return measure(COMMAND, "decide", "out.jsonl", "rows.jsonl")


def show(what, figures):
    print(what, json.dumps(json.loads(json.dumps(figures), parse_float=lambda text: round(float(text), 3))), flush=True)


def main(results, count="100000"):
    samples = [json.loads(line) for line in Path(results).read_bytes().splitlines()]
    for size in (int(count) // 10, int(count)):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["PLAINPRESS_CACHE_DIR"] = "cache"
            write_out(samples, size)
            print(f"{size:,} results, {Path('out.jsonl').stat().st_size / 1e6:,.0f} MB")
            show("first start", desk())
            show("deciding a fifth: s, MB", decide(size))
            show("restart", desk())
            print(f"index: {sum(path.stat().st_size for path in Path('cache').rglob('*')) / 1e6:,.0f} MB")
            for target in TARGETS if size == int(count) else ():
                shutil.rmtree("cache")
                write_out(samples, size)
                command = [COMMAND, "publish", "out.jsonl", "-o", target, "--include", "ok", "--decisions", "none"]
                first = measure(*command)
                write_out(samples, size, CHANGES)
                again = measure(*command)
                show(target, {"first s, MB": first, "changes s, MB": again, "ratio": again[0] / first[0]})


if __name__ == "__main__":
    main(*sys.argv[1:])
