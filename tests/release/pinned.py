"""What release 0.1.0 stored, laid out for a test. Its formulas are written out, so that a change to them shows."""

import base64
import hashlib
import json
import re
import shutil
import zlib
from contextlib import contextmanager
from pathlib import Path

from servers import Redis, free_port
from typer.testing import CliRunner
from workers import Running

import plainpress
from plainpress.cli import app
from plainpress.tasks.signature import signature as job_signature

V1 = Path(__file__).with_name("v1")
NEWS, ARCHIVE, GLOSSARY = (V1 / "input" / name for name in ("news.jsonl", "archive.jsonl", "glossary.csv"))
FORMATS = ["easy.jsonl", "easy.jsonl.gz", "easy.jsonl.bz2", "easy.jsonl.zst", "easy.csv", "easy.parquet", "easy"]
OPTIONS = ("--level", "A2", "--glossary", GLOSSARY)  # the jobs on NEWS have --html as well
STATE, LEASE = ".plainpress-job.json", ".plainpress-lease.json"
UNREADABLE = "expected a JSON object, found a list"
FOREVER = 1e11


def command(*arguments, status=0, env=None):
    """The command line in this process, which saves a second each time. Gives what it said."""
    done = CliRunner().invoke(app, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def load(path):
    return json.loads(Path(path).read_bytes())


def stamps(paths):
    """A file that is written again gets another stamp, even with the same bytes."""
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns, path.read_bytes()) for path in paths}


def results_in(folder):
    parts = (folder / name for name in load(folder / "summary.json")["parts"])
    return [plainpress.Result.from_json(line) for part in parts for line in part.read_bytes().splitlines()]


def stored_signature(source):
    return load(V1 / ("results/easy" if source == NEWS else "job") / STATE)["signature"]


def present_settings(source):
    return plainpress.Settings(level="A2", glossary=GLOSSARY, html=source == NEWS)


def present_signature(source):
    return job_signature(present_settings(source))


def entries(source):
    """Each line of an input, with the fields that version 1 hashes."""
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        if isinstance(row := json.loads(line), dict):
            own = {name: row.pop(name) for name in ("text", "id", "title", "lang") if name in row}
            yield own | ({"meta": row} if row else {})
        else:
            flags = {"ends_source": False, "lacks_body": False}
            yield {"reason": UNREADABLE, "line": number, "text": line, "id": ""} | flags


def ids_in(source):
    return [entry["id"] or f"{source.name}:{entry['line']}" for entry in entries(source)]


def batch_keys(source, signature):
    """Version 1's formula, for an input without two equal batches."""
    batches, size = [b""], 0
    for entry in entries(source):
        written = json.dumps([source.name, entry], ensure_ascii=False)
        digest = hashlib.sha256(written.encode()).digest()
        batches[-1] += digest
        size += len(written)
        if size >= 256_000 or (size >= 4000 and int.from_bytes(digest[:8]) % 64_000 < len(written)):
            batches, size = [*batches, b""], 0
    contents = [hashlib.sha256(batch).hexdigest() for batch in batches if batch]
    return [hashlib.sha256(f"{signature} {each} 1".encode()).hexdigest()[:32] for each in contents]


def job_id(source, out, signature):
    """Version 1's formula, for a job without --follow and without options of reading."""
    return hashlib.sha256(json.dumps([str(source), f"{out}/", signature, False]).encode()).hexdigest()[:12]


def signed_as(source, signature):
    """The replacements that make stored work look as if it had been done under this signature."""
    stored = stored_signature(source)
    return {stored: signature} | dict(zip(batch_keys(source, stored), batch_keys(source, signature), strict=True))


def replaced(text, replacements):
    return re.sub("|".join(map(re.escape, replacements)), lambda found: replacements[found[0]], text)


def lay_out(stored, folder, replacements):
    for path in filter(Path.is_file, stored.rglob("*")):
        copy, data = folder / replaced(str(path.relative_to(stored)), replacements), path.read_bytes()
        copy.parent.mkdir(parents=True, exist_ok=True)
        is_text = path.suffix in (".json", ".jsonl", ".csv")
        copy.write_bytes(replaced(data.decode(), replacements).encode() if is_text else data)
    return folder


def stored_results(folder):
    """A copy of every finished OUT."""
    return shutil.copytree(V1 / "results", folder, dirs_exist_ok=True)


def assert_is_finished(out, source):
    assert [result.id for result in results_in(out)] == ids_in(source)
    assert sorted(part.name for part in out.glob("part-*")) == sorted(load(out / "summary.json")["parts"])


def signatures_in(out):
    return [result.signature for result in results_in(out)]


def packed(value):
    """The bytes in Redis of a value that a fixture holds in readable form."""

    def body(wrapped):
        return base64.b64encode(packed(wrapped["base64"])).decode() if list(wrapped) == ["base64"] else wrapped

    if isinstance(value, str):
        return value.encode()
    if list(value) == ["zlib"]:
        return zlib.compress(value["zlib"].encode())
    return json.dumps(json.loads(json.dumps(value), object_hook=body)).encode()


def fill(client, keys):
    """All at once, because a worker may be looking."""
    with client.pipeline() as writes:
        for key, typed in keys.items():
            match typed:
                case {"string": value}:
                    writes.set(key, packed(value))
                case {"hash": fields}:
                    writes.hset(key, mapping={name: packed(value) for name, value in fields.items()})
                case {"list": values}:
                    writes.rpush(key, *map(packed, values))
                case {"set": members}:
                    writes.sadd(key, *members)
                case {"zset": scores}:
                    writes.zadd(key, scores)
                case {"stream": added}:
                    for fields in added:
                        writes.xadd(key, fields)
        writes.execute()


class FleetJob:
    """The job whose worker was killed: its OUT, and the `keys` that a test may change before it fills Redis."""

    def __init__(self, folder, signature):
        self.out, self.id = folder / "out", job_id(ARCHIVE, folder / "out", signature)
        self.ticket = self.id[:8]  # workers tell jobs apart by it
        places = {"{input}": str(ARCHIVE.parent), "{out}": str(self.out), "{job}": self.id, "{ticket}": self.ticket}
        replacements = signed_as(ARCHIVE, signature) | places
        lay_out(V1 / "fleet" / "out", self.out, replacements)
        self.keys = json.loads(replaced((V1 / "fleet" / "redis.json").read_text(encoding="utf-8"), replacements))
        self.key = f"plainpress:job:{self.id}"
        self.record = self.keys[self.key]["string"]
        self.claims = self.keys[f"plainpress:claims:{self.id}:{self.ticket}"]["hash"]
        [self.worker] = self.keys["plainpress:workers"]["hash"].values()
        [queued] = self.keys["plainpress:cpu-express"]["list"]
        [self.message], *_ = queued["body"]["base64"]
        self.queued_part = self.out / f"part-{self.message['batch']}.jsonl"

    def lose_its_planner(self, client):
        client.set(self.key, json.dumps(json.loads(client.get(self.key)) | {"planner_until": 0}))


@contextmanager
def one_worker(folder):
    """Gives a Redis, and the port of its worker's metrics."""
    with Redis(folder / "redis") as redis:
        port = free_port()
        settings = {"REDIS_URL": redis.url, "LEASE_SECONDS": "3", "CONCURRENCY": "1", "METRICS": str(port)}
        worker = Running(["worker"], folder / "log", {f"PLAINPRESS_{name}": each for name, each in settings.items()})
        try:
            worker.says("takes cpu jobs")
            yield redis, port
        finally:
            worker.kill()
            print(worker.text()[-6000:])


def extend(*records):
    """As a later release may, within the same format."""
    for record in records:
        record["added_later"] = {"count": 1, "names": ["a"]}


def extended_result(line):
    record = json.loads(line)
    extend(record, *record["sentences"], *record["flags"])
    return json.dumps(record, ensure_ascii=False)


@contextmanager
def editing(path):
    record = load(path)
    yield record
    path.write_text(json.dumps(record))
