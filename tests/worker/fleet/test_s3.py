import gzip
import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from conftest import HISTORY, newsroom, snapshot, write_jsonl
from harness import local_results
from proxy import bad_network
from servers import free_port
from shelf import entries, parquet, zipped


def as_bytes(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()


def test_s3_to_s3_gives_the_bytes_of_a_run_on_files_and_a_rerun_mirrors_the_input(cli, bucket):
    rows = newsroom(60)
    files = {"a/1 +ä.jsonl": as_bytes(rows[:20]), "b.jsonl.gz": gzip.compress(as_bytes(rows[20:])), "c.txt": b""}
    Path("in/a").mkdir(parents=True)
    for name, data in files.items():
        Path("in", name).write_bytes(data)
        bucket.put(f"in/{name}", data)
    bucket.put("in/empty/", b"")
    bucket.put("in-tray/other.jsonl", as_bytes(newsroom(1, seed=9)))
    job = ("run", bucket.url("in"), "-o", bucket.url("in/easy/"))

    def stored():
        names = (key.removeprefix("in/easy/") for key in bucket.keys("in/easy/"))
        return {name: bucket.get(f"in/easy/{name}") for name in names if not name.startswith(HISTORY)}

    cli(*job)
    cli("run", "in", "-o", "local/")
    assert stored() | {".plainpress-lock": b""} == snapshot("local")

    bucket.put("in/a/1 +ä.jsonl", corrected := as_bytes(rows[1:20]))
    Path("in/a/1 +ä.jsonl").write_bytes(corrected)
    assert "results reused" in cli(*job).stderr
    cli("run", "in", "-o", "local/")
    assert stored() | {".plainpress-lock": b""} == snapshot("local")


def test_a_listing_of_several_pages_loses_nothing(cli, bucket):
    names = [f"{number:04}.txt" for number in range(1100)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda name: bucket.put(f"in/{name}", b"1"), names))
    lines = cli("run", bucket.url("in/*.txt"), "-o", "-").stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == names


def test_a_large_file_of_results_is_uploaded_whole(cli, bucket):
    write_jsonl("in.jsonl", rows := newsroom(30, padding=400_000))
    cli("run", "in.jsonl", "-o", bucket.url("easy/out.jsonl"))
    assert bucket.get("easy/out.jsonl") == local_results(rows)


@pytest.mark.parametrize("name", ["in.jsonl", "in.jsonl.gz"])
def test_a_connection_breaks_halfway_through_an_object_and_s3_throttles(fleet, bucket, s3_server, name):
    rows = newsroom(40, padding=40_000)
    bucket.put(name, gzip.compress(as_bytes(rows), compresslevel=0) if name.endswith(".gz") else as_bytes(rows))
    ranges, requests = [], count()

    def trouble(method, path, headers):
        if method == "GET" and path.endswith(name):
            ranges.append(headers["Range"])
            return "cut" if len(ranges) % 3 else None
        return "throttle" if next(requests) % 5 == 4 else None

    with bad_network(s3_server.port, trouble) as endpoint:
        fleet.worker(env={"AWS_ENDPOINT_URL": endpoint})
        fleet.submit(bucket.url(name), "-o", bucket.url("out.jsonl")).wait(120)
    assert bucket.get("out.jsonl") == local_results(rows)
    assert ranges[0] == "bytes=0-" != ranges[1]


def test_a_missing_bucket_wrong_keys_and_a_dead_endpoint_are_named(cli, bucket):
    source, out = bucket.put("in.jsonl", as_bytes(newsroom(1))), bucket.url("out/")
    assert "bucket does not exist" in cli("run", "s3://no-such-bucket/in/", "-o", out, status=2).stderr
    assert "bucket does not exist" in cli("run", source, "-o", "s3://no-such-bucket/out.jsonl", status=2).stderr
    assert "no such object" in cli("run", bucket.url("typo.jsonl"), "-o", out, status=2).stderr
    wrong = cli("run", source, "-o", out, status=2, env={"AWS_SECRET_ACCESS_KEY": "wr0ng"}).stderr
    assert "refuses the credentials" in wrong
    assert "wr0ng" not in wrong
    dead = {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{free_port()}"}
    assert "Could not connect" in cli("run", source, "-o", out, status=2, env=dead).stderr
    assert bucket.keys() == ["in.jsonl"]


def test_submit_is_refused_when_no_worker_has_the_right_keys(fleet, cli, bucket):
    job = ("submit", bucket.put("in.jsonl", as_bytes(rows := newsroom(40))), "-o", bucket.url("out.jsonl"))
    fleet.worker(env={"AWS_SECRET_ACCESS_KEY": "wr0ng"})
    assert "refuses the credentials" in cli(*job, status=2).stderr
    fleet.worker()
    cli(*job, "--wait")
    assert bucket.get("out.jsonl") == local_results(rows)


def test_workers_read_archives_from_s3_with_the_jobs_input_options_and_write_parquet(fleet, cli, bucket):
    rows = [{"Nr": row["id"], "Words": row["text"], "noise": os.urandom(200_000).hex()} for row in newsroom(9)]
    bucket.put("in/a.parquet", parquet(rows[:4]))
    bucket.put("in/b.zip", zipped({"b.json": json.dumps(rows[4:])}))
    job = ("submit", bucket.url("in"), "-o", bucket.url("out.parquet"), "--lang", "en", "--wait")
    assert "the fields are Nr, Words, noise" in cli(*job, status=2).stderr
    fleet.worker()
    cli(*job, "--text-field", "words", "--id-field", "nr", "--limit", 8)
    written = entries(bucket.get("out.parquet"), "out.parquet", text_field="original")
    assert [(each.id, each.text) for each in written] == [(row["Nr"], row["Words"]) for row in rows[:8]]
