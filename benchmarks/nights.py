"""What a rerun costs beside a full run, at A2, start-up included.

python benchmarks/nights.py changes FILE...     3,000 articles of these files: corrections, levels and processes
python benchmarks/nights.py large FILE...       100,000 articles with nothing changed, and --update

A full run of 100,000 articles takes hours. So `large` copies the 3,000 under new ids, which gives a real OUT without
doing them again, and scales the time of the 3,000.
"""

import json
import os
import random
import shutil
import statistics
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from shared import COMMAND, cpu_name, measure, read_texts

COUNT, FILES, UPDATED = 3000, 100, 100
NO_MODELS = {"PLAINPRESS_CACHE_DIR": "/dev/null/nothing"}  # loading a pipeline then fails the job


def write(folder, rows, files):
    shutil.rmtree(folder, ignore_errors=True)
    Path(folder).mkdir()
    size = len(rows) // files
    for number in range(files):
        with Path(folder, f"{number:03}.jsonl").open("w", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows[number * size :][:size])


def run(given, out, *options, level="A2", jobs=2, env=None):
    return measure(COMMAND, "run", given, "-o", f"{out}/", "--level", level, "--jobs", jobs, *options, env=env)


def corrected(row, mark):
    return row | {"text": f"{row['text']}\n\n{mark}."}


def results(out):
    lines = (line for part in Path(out).glob("part-*") for line in part.read_bytes().splitlines())
    return {(each["id"], each["level"]): each | {"checksum": None} for each in map(json.loads, lines)}


def show(work, seconds, full, **more):
    print(
        json.dumps({"work": work, "seconds": round(seconds, 2), "ratio": round(seconds / full, 5), **more}), flush=True
    )


def changes(rows, full):
    first = results("out")
    Path("terms.csv").write_text("term,replacement\nzeppelin hangar,airship shed\n")
    show("a glossary row that matches nothing", run("in", "out", "--glossary", "terms.csv", env=NO_MODELS)[0], full)
    for path in list(Path("in").iterdir()):
        path.rename(path.with_name(f"renamed-{path.name}"))
    show("renamed files", run("in", "out", env=NO_MODELS)[0], full, is_same=results("out") == first)

    write("later", [row if at % 20 else corrected(row, "Reuters") for at, row in enumerate(rows)], 10)
    seconds, _ = run("later", "out")
    listed = {json.loads(line)["id"] for line in Path("out/changes/000002.jsonl").read_text().splitlines()}
    differing = {key[0] for key, result in results("out").items() if result != first[key]}
    show("every twentieth changed", seconds, full, is_exact=listed == differing == {row["id"] for row in rows[::20]})

    both, _ = run("in", "both", level="A2,B1")
    other, _ = run("in", "other", level="B1")
    show("--level B1", other, full)
    show("--level A2,B1", both, full, is_same=results("both") == first | results("other"))
    show("--jobs 1", run("in", "alone", jobs=1)[0], full)


def large(rows, full):
    measured = {}
    for size in (10_000, 100_000):
        write(f"in-{size}", [row | {"id": f"copy-{at}"} for at, row in enumerate(islice(cycle(rows), size))], FILES)
        shutil.copytree("out", f"out-{size}")
        run(f"in-{size}", f"out-{size}", "--overwrite", env=NO_MODELS)
    scaled = full * 100_000 / COUNT
    seconds = statistics.median(run("in-100000", "out-100000")[0] for _ in range(3))
    stored = {
        name: sum(path.stat().st_size for path in Path("out-100000").glob(name)) for name in ("part-*", ".*index")
    }
    show("nothing changed", seconds, scaled, bytes=stored)
    Path("in-100000/050.jsonl").touch()
    seconds, megabytes = run("in-100000", "out-100000")
    show("one file of a hundred has a new time", seconds, scaled, megabytes=round(megabytes))
    for turn in range(3):
        for size in (10_000, 100_000):
            ids = random.Random(turn).sample(range(size), UPDATED)
            write("night", [corrected(row, turn) | {"id": f"copy-{at}"} for at, row in zip(ids, rows, strict=False)], 1)
            measured.setdefault(size, []).append(run("night", f"out-{size}", "--update"))
    small, big = ([statistics.median(each) for each in zip(*own, strict=True)] for own in measured.values())
    show("--update into 100,000, against 10,000", big[0], small[0], megabytes=[round(big[1]), round(small[1])])
    parents = [run("night", f"out-{size}", "--update")[1] for size in reversed(measured)]
    print("peak MB of the job's own process, which has no model:", *map(round, parents))


def main(work, files):
    texts = list(dict.fromkeys(text for file in files for text in read_texts(file)))
    rows = [{"id": f"a-{at}", "text": text} for at, text in enumerate(texts[:COUNT])]
    print(cpu_name(), sum(len(row["text"].split()) for row in rows) // COUNT, "words an article")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        write("in", rows, 10)
        full, _ = run("in", "out")
        show("a full run", full, full)
        {"changes": changes, "large": large}[work](rows, full)


if __name__ == "__main__":
    main(sys.argv[1], [Path(name).resolve() for name in sys.argv[2:]])
