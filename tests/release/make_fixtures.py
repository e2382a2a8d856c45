"""Makes the files that pin a release, with that release's own command.

    python tests/release/make_fixtures.py PATH/TO/bin/plainpress tests/release/v2

It reads the invented articles in v1/input/. A folder that a release has been pinned in never changes afterwards.
"""

import base64
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("fleet", "generator")]

import redis
import tiny
import workers
from pinned import ARCHIVE, FORMATS, NEWS, OPTIONS, packed, replaced
from servers import PASSWORD, Redis, until

LONG_AGO = 1_700_000_000  # stored times are moved here, so that leases have run out by any machine's clock


def release(*arguments, status=0):
    done = subprocess.run([workers.COMMAND, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout.strip()


def readable(stored):
    def body(fields):
        is_message = "headers" in fields and "body" in fields
        return fields | {"body": {"base64": json.loads(base64.b64decode(fields["body"]))}} if is_message else fields

    if stored.startswith(b"x\x9c"):
        value = {"zlib": zlib.decompress(stored).decode()}
    else:
        value = json.loads(stored, object_hook=body)
    assert packed(value) == stored
    return value


def contents(server):
    """Every key that would outlive a pause."""
    client = redis.Redis.from_url(server.url, protocol=2)
    readers = {
        "string": lambda key: readable(client.get(key)),
        "hash": lambda key: {name.decode(): readable(value) for name, value in client.hgetall(key).items()},
        "list": lambda key: list(map(readable, client.lrange(key, 0, -1))),
        "set": lambda key: sorted(server.client.smembers(key)),
        "zset": lambda key: {name: repr(at) for name, at in server.client.zrange(key, 0, -1, withscores=True)},
        "stream": lambda key: [fields for _, fields in server.client.xrange(key)],
    }
    kinds = {key: server.client.type(key) for key in sorted(server.client.keys()) if not 0 <= client.ttl(key) < 60}
    return {key: {kind: readers[kind](key)} for key, kind in kinds.items()}


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def make_neutral(folder, placeholders):
    shift = int(time.time()) - LONG_AGO
    for path in folder.rglob("*.json"):
        text = replaced(path.read_text(encoding="utf-8"), placeholders)
        text = re.sub(r"\b\d{10}(?=\.\d)", lambda found: str(int(found[0]) - shift), text)
        path.write_text(text, encoding="utf-8")


def make_results(target, server):
    for name in FORMATS:
        release("run", NEWS, "-o", target / "results" / name, *OPTIONS, "--html", "--jobs", 1, status=1)
    release("run", NEWS, "-o", server.stream("easy"), *OPTIONS, "--html", "--jobs", 1, status=1)
    write_json(target / "stream.json", contents(server))
    server.client.flushall()


def make_job(target):
    """The archive's first two batches are German. The job is killed while it loads the English pipeline."""
    run = workers.Running(["run", ARCHIVE, "-o", "out/", *OPTIONS, "--jobs", 1], "run.log")
    try:
        until(lambda: len(list(Path("out").glob("part-*"))) >= 2)
    finally:
        run.kill()
    assert [b'"lang": "de"' in part.read_bytes() for part in Path("out").glob("part-*")] == [True, True]
    make_neutral(shutil.copytree("out", target / "job"), {str(Path.cwd()): ""})


def make_fleet_job(target, server):
    """It goes on from the killed job. The worker's process is frozen, so two batches are in hand and one waits."""
    worker = workers.Running(["worker", "--concurrency", 1, "--redis-url", server.url], "worker.log")
    try:
        worker.says("takes cpu jobs")
        job = release("submit", ARCHIVE, "-o", "out/", *OPTIONS, "--redis-url", server.url)
        os.kill(until(worker.children)[0], signal.SIGSTOP)
        until(lambda: json.loads(server.client.get(f"plainpress:job:{job}"))["progress"]["reused_parts"] == 2)
        until(lambda: server.client.llen("plainpress:cpu-express") == 1 and len(worker.logged("Starting")) == 2)
    finally:
        worker.kill()
    keys = contents(server)
    record = keys[f"plainpress:job:{job}"]["string"]
    shutil.copytree("out", target / "fleet" / "out")
    write_json(target / "fleet" / "redis.json", keys)
    paths = {str(ARCHIVE.parent): "{input}", str(Path("out").absolute()): "{out}"}
    names = {record["planner"]: "worker-1", f"@{socket.gethostname()}": "@host"}
    make_neutral(target / "fleet", paths | names | {job: "{job}", record["ticket"]: "{ticket}"})


def write_masked_model(folder):
    import transformers

    folder.mkdir()
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *tiny.THINGS]
    (folder / "vocab.txt").write_text("\n".join(words))
    transformers.BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(folder)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    transformers.BertForMaskedLM(transformers.BertConfig(len(words), **sizes)).save_pretrained(folder)
    return folder


def make_manifests(target):
    stories = tiny.stories()[20:]
    Path("splits.tsv").write_text(
        "".join(f"{source}\t{each['B1'].replace('. ', '. <::::> ')}\n" for source, each in stories[:40])
    )
    release("model", "train-splitter", "splits.tsv", "-o", "splitter", "--hidden-size", 8, "--epochs", 1)
    release("model", "add", "en", write_masked_model(Path("small-bert")))
    # As the `untrained` fixture is built, so that these manifests fit its files.
    pairs = [
        {"lang": "en", "level": level, "source": source, "target": text}
        for source, texts in stories
        for level, text in texts.items()
    ]
    Path("pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    base = tiny.write_stock(Path("stock"), "mbart", init_std=0.05)
    shape = ("--window", 8, "--positions", 48, "--tags", "en_A1,en_A2,en_B1")
    release("model", "build", base, "-o", "checkpoint", "--corpus", "pairs.jsonl", *shape)
    release("model", "export", "checkpoint", "-o", "generator", "--device", "cpu")
    for name in ("splitter", "filler-en", "checkpoint", "generator"):
        (target / "models" / name).mkdir(parents=True)
        shutil.copy(Path(name, "manifest.json"), target / "models" / name)


def main(command, target):
    workers.COMMAND, target = str(Path(command).absolute()), Path(target).absolute()
    assert not (target / "results").exists(), f"{target} pins a release already"
    for name in [name for name in os.environ if name.startswith("PLAINPRESS_") and name != "PLAINPRESS_CACHE_DIR"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as scratch, Redis(Path(scratch, "redis")) as server:
        os.chdir(scratch)
        os.environ.update(PLAINPRESS_MODELS_DIR=scratch, PLAINPRESS_LEASE_SECONDS="3")
        make_results(target, server)
        make_job(target)
        make_fleet_job(target, server)
        make_manifests(target)
    host = socket.gethostname()
    private = [scratch, str(Path(__file__).parent), f"@{host}", f'"{host}-', PASSWORD]
    for path in filter(Path.is_file, target.rglob("*")):
        assert not [each for each in private if each.encode() in path.read_bytes()], f"{path} names this machine"


if __name__ == "__main__":
    main(*sys.argv[1:])
