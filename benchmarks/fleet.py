"""The fleet on this machine (Linux), with the tests' Redis and S3 servers.

python benchmarks/fleet.py kills 100000           short articles through two workers that are killed in turn
python benchmarks/fleet.py throughput FILE...     real news, beside `plainpress run` on the same cores
python benchmarks/fleet.py recovery               from a kill to its batch running elsewhere, with default settings
"""

import argparse
import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from servers import S3, S3_KEYS, Redis, until
from workers import Running

from plainpress.tasks.models.sessions import usable_cores

KILL_EVERY_S = 45
THINGS = ["bridge", "library", "school", "harbour", "station", "market"]

_numbers = count()


def start(*arguments):
    return Running(arguments, f"{next(_numbers)}.log")


def worker(processes=1):
    return start("worker", "--concurrency", processes).says("takes cpu jobs")


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024 if "VmHWM" in status else 0


def write_short_articles(size):
    chance = random.Random(0)
    with Path("in.jsonl").open("w") as file:
        for number in range(size):
            first, second = chance.sample(THINGS, 2)
            text = f"The {first} was opened after {number + 2} days of repairs, but the {second} is still closed."
            print(json.dumps({"id": number, "lang": "en", "text": text}), file=file)


def kills(redis, size):
    write_short_articles(size)
    workers, peaks = [worker(), worker()], Counter()
    client = start("submit", "in.jsonl", "-o", "out/", "--wait")
    started, killed = time.monotonic(), 0
    try:
        while client.process.poll() is None:
            peaks["client"] = max(peaks["client"], peak_megabytes(client.pid))
            peaks["worker"] = max(peaks["worker"], *(peak_megabytes(each.pid) for each in workers))
            if time.monotonic() - started > (killed + 1) * KILL_EVERY_S:
                workers.pop(0).kill()
                workers.append(worker())
                killed += 1
            time.sleep(0.5)
    finally:
        for each in (client, *workers):
            each.kill()
    client.ends(0)
    found = Counter(json.loads(line)["id"] for part in Path("out").glob("part-*") for line in part.open())
    return {
        "articles": size,
        "kills": killed,
        "seconds": round(time.monotonic() - started),
        "lost": sum(str(number) not in found for number in range(size)),
        "doubled": sum(times > 1 for times in found.values()),
        "peak MB of Redis, its data": round(redis.client.info()["used_memory_peak"] / 2**20, 1),
        "peak MB of Redis, its process": round(peak_megabytes(redis.process.pid)),
        "peak MB of the client": round(peaks["client"]),
        "peak MB of a worker's main process": round(peaks["worker"]),
    }


def throughput(files, rounds):
    """Each job has new workers, so that both sides load their models within the time that is taken."""

    def timed(*arguments):
        started = time.perf_counter()
        start(*arguments).ends(0)
        return time.perf_counter() - started

    def on_fleet(source, out):
        workers = [worker() for _ in range(usable_cores())]
        try:
            seconds = timed("submit", *source, "-o", out, "--wait")
            memory.append(max(peak_megabytes(child) for each in workers for child in each.children()))
            return seconds
        finally:
            for each in workers:
                each.process.terminate()
                each.ends(0)

    seconds, memory = {"run": [], "fleet": [], "fleet on S3": []}, []
    with S3("s3") as s3:
        os.environ.update(S3_KEYS, AWS_ENDPOINT_URL=s3.endpoint, AWS_EC2_METADATA_DISABLED="true")
        bucket = s3.new_bucket()
        objects = [bucket.put(f"in/{file.name}", file.read_bytes()) for file in files]
        for turn in range(rounds):
            seconds["run"].append(timed("run", *files, "-o", f"run-{turn}/"))
            seconds["fleet"].append(on_fleet(files, f"fleet-{turn}/"))
            seconds["fleet on S3"].append(on_fleet(objects, bucket.url(f"out-{turn}/")))
    summary, local = json.loads(Path("run-0/summary.json").read_text()), statistics.median(seconds["run"])
    return {
        "articles": summary["articles"],
        "words": sum(sides["before"]["words"] for sides in summary["languages"].values()),
        "parts": len(summary["parts"]),
        "MB of results": round(sum(part.stat().st_size for part in Path("run-0").glob("part-*")) / 1e6, 1),
        "cores": usable_cores(),
        "seconds": {name: [round(each, 1) for each in times] for name, times in seconds.items()},
        "throughput / run's": {name: round(local / statistics.median(times), 3) for name, times in seconds.items()},
        "peak MB of a process with the models": round(max(memory)),
    }


def recovery():
    """The worst case: the killed worker was the job's planner too."""
    write_short_articles(5000)
    first = worker()
    start("submit", "in.jsonl", "-o", "out/").ends(0)
    second = worker()
    first.says("Finished a batch").kill()
    killed = time.monotonic()
    begun, ended = ({line["batch"] for line in first.logged(step)} for step in ("Starting a", "Finished a"))
    try:
        until(lambda: begun - ended <= {line["batch"] for line in second.logged("Starting a")})
        return {"batches in hand": len(begun - ended), "seconds": round(time.monotonic() - killed, 1)}
    finally:
        second.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("kills").add_argument("articles", type=int)
    timing = commands.add_parser("throughput")
    timing.add_argument("files", nargs="+", type=lambda name: Path(name).resolve())
    timing.add_argument("--rounds", type=int, default=3)
    commands.add_parser("recovery")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, Redis(Path(scratch, "redis")) as redis:
        os.chdir(scratch)
        os.environ["PLAINPRESS_REDIS_URL"] = redis.url
        runs = {
            "kills": lambda: kills(redis, arguments.articles),
            "throughput": lambda: throughput(arguments.files, arguments.rounds),
            "recovery": recovery,
        }
        print(json.dumps(runs[arguments.command](), indent=2))


if __name__ == "__main__":
    main()
