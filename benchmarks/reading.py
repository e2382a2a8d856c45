"""Whether reading takes flat memory, and work takes time in proportion: python benchmarks/reading.py ARTICLES [MB]

It writes files of that size (1000 by default) into the temporary folder, one at a time.
`--rate FILE...` only gives the speed of reading those files of JSON Lines, which may be in gzip.
"""

import csv
import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from html import escape
from itertools import cycle
from pathlib import Path
from statistics import median

import plainpress
from plainpress.worker.input.sources import Archive
from plainpress.worker.jobs.batches import plan_batches

WORDPRESS = (
    '<rss xmlns:wp="http://wordpress.org/export/1.2/" xmlns:c="http://purl.org/rss/1.0/modules/content/"><channel>'
)


def read(path):
    return iter(Archive([str(path)], None, lambda location: False))


def write(path, texts, megabytes):
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        file.write({".jsonl": "", ".csv": "id,text\n", ".xml": WORDPRESS}[path.suffix])
        for number, text in enumerate(cycle(texts)):
            if path.suffix == ".csv":
                table.writerow([number, text])
            elif path.suffix == ".jsonl":
                file.write(json.dumps({"id": number, "text": text}) + "\n")
            else:
                body = "".join(f"<!-- wp:paragraph --><p>{escape(line)}</p>\n" for line in text.split("\n"))
                file.write(f"<item><wp:post_id>{number}</wp:post_id><c:encoded><![CDATA[{body}]]></c:encoded></item>\n")
            if number % 100 == 0 and file.tell() > megabytes * 1e6:
                break
        file.write("</channel></rss>" if path.suffix == ".xml" else "")
    return number + 1


def plan(path):
    """All that a job's parent process does with its input."""
    started = time.perf_counter()
    batches = plan_batches(Archive([str(path)], None, lambda location: False).read(), "")
    count = sum(isinstance(entry, plainpress.Article) for batch in batches for _, entry, _ in batch.entries)
    print(count, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, time.perf_counter() - started)


def rates(paths):
    """In processor time, beside the least that any reader must do."""

    def seconds(entries):
        started = time.process_time()
        assert sum(1 for _ in entries)
        return time.process_time() - started

    def opened(path):
        return (gzip.open if path.endswith(".gz") else open)(path, "rb")

    for path in paths:
        with opened(path) as file:
            megabytes = sum(map(len, file)) / 1e6
        rounds = []
        for _ in range(9):
            with opened(path) as file:
                rounds.append((seconds(read(path)), seconds(map(json.loads, file))))
        rate, slower = median(megabytes / own for own, _ in rounds), median(own / bare for own, bare in rounds)
        print(f"{Path(path).name}: {rate:.1f} MB a second, {slower:.2f} times as long as json.loads alone")


def compare_sizes(texts, megabytes):
    for suffix in (".jsonl", ".csv", ".xml"):
        peaks = []
        for size in (megabytes / 100, megabytes):
            with tempfile.TemporaryDirectory() as folder:
                written = write(path := Path(folder, f"archive{suffix}"), texts, size)
                count, peak, seconds = subprocess.check_output([sys.executable, __file__, "--plan", path]).split()
            assert int(count) == written
            peaks.append(float(peak))
        print(
            f"{suffix}: {written:,} articles at {megabytes / float(seconds):.0f} MB a second; "
            f"peak memory {peaks[1]:.0f} MB, {peaks[1] / peaks[0]:.2f} times that for a hundredth",
            flush=True,
        )


def compare_lengths(texts):
    def seconds(articles):
        started = time.process_time()
        assert all(result.status != "failed" for result in plainpress.stream(articles, settings))
        return time.process_time() - started

    usual, joined = texts[:100], ["\n".join(texts[start : start + 10]) for start in range(0, 100, 10)]
    endless = " ".join("".join(filter(lambda each: each not in ".!?", " ".join(texts))).split())
    for task in ("split", "simplify"):
        settings = plainpress.Settings(task=task, lang="en")
        seconds(texts[100:105])
        print(
            f"{task}: articles of ten times the length take {seconds(joined) / seconds(usual):.2f} times as long a word"
        )
        ratio = seconds([endless[:900_000]]) / seconds([endless[start : start + 90_000] for start in range(10)])
        print(f"{task}: with no sentence end, 900,000 characters take {ratio:.2f} times as long a word as 90,000")


if __name__ == "__main__":
    if sys.argv[1] == "--plan":
        plan(sys.argv[2])
    elif sys.argv[1] == "--rate":
        rates(sys.argv[2:])
    else:
        news = [entry.text for _, entry in read(sys.argv[1])]
        compare_sizes(news, float(sys.argv[2]) if sys.argv[2:] else 1000)
        compare_lengths(news)
