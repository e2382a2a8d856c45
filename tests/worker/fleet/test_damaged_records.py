"""A damaged record is named, and costs no result, no worker and no other job."""

import base64
import json
from pathlib import Path

import pytest
from conftest import newsroom, write_jsonl
from harness import local_results
from servers import until

import plainpress
from plainpress import Article, PlainpressError
from plainpress.worker.jobs.pending_batch import PendingBatch


def test_a_job_outlasts_damage_to_all_that_the_fleet_stores(fleet, switch):
    rows, client = newsroom(120), fleet.redis.client
    switch.arm(rows[0], "wait")
    write_jsonl("in.jsonl", rows)
    client.set("plainpress:job:other", '{"format": 1, "id"')
    client.zadd("plainpress:jobs", {"other": "+inf"})
    client.hset("plainpress:unacked", "tag", '[{"body')
    client.zadd("plainpress:unacked_index", {"tag": 1})
    client.lpush("plainpress:cpu-express", '{"body": "W1t7', "{}")
    worker = fleet.worker()
    job = plainpress.submit("in.jsonl", "out.jsonl")
    switch.reached()

    def waiting():
        return [json.loads(each) for each in client.lrange("plainpress:cpu-standard", 0, -1)]

    until(lambda: len(waiting()) >= 4)
    message, *others = waiting()
    staged, claimed = (json.loads(base64.b64decode(each["body"]))[0][0] for each in others[:2])
    message["body"] = base64.b64encode(base64.b64decode(message["body"]).replace(b"scratch", b"scrutch")).decode()
    client.lset("plainpress:cpu-standard", 0, json.dumps(message))
    batch = Path("out.jsonl.parts", staged["staged"])
    batch.write_bytes(batch.read_bytes().replace(b"Monday", b"Friday"))
    [claims] = client.keys("plainpress:claims:*")
    client.hset(claims, claimed["batch"], '{"format": 1, "se')
    Path("out.jsonl.parts/.plainpress-lease.json").write_text('{"format": 1, "ho')
    client.hset("plainpress:workers", "gone", '{"format": 1, "na')
    worker.says("lease.json is damaged").says("worker gone is damaged")
    switch.off()
    job.wait(120)
    assert Path("out.jsonl").read_bytes() == local_results(rows)
    for name in ("the job other", "A message in Redis", claims):
        assert [line for line in worker.logged() if name in line["message"] and "is damaged" in line["message"]]
    until(lambda: not client.hexists("plainpress:unacked", "tag"))

    # A waiting client submits its job again when the record is damaged, and hears where an edited file went.
    Path("out.jsonl").write_bytes(edited := local_results(rows[:1]))
    client.set(key := f"plainpress:job:{job.id}", client.get(key).replace("out.jsonl", "our.jsonl"))
    [note] = job.wait(120).notes
    assert Path(note.rpartition("kept as ")[2]).read_bytes() == edited
    assert Path("out.jsonl").read_bytes() == local_results(rows)

    # The input loses an article after the count, and before the planner has read so far again.
    switch.arm(rows[0], "wait")
    write_jsonl("in.jsonl", more := [*rows, *newsroom(200, seed=1)])
    visits, job = len(switch.visitors()), plainpress.submit("in.jsonl", "other/")
    switch.reached(visits + 1)
    with Path("in.jsonl").open("r+b") as file:
        file.truncate(sum(len(json.dumps(row)) + 1 for row in more[:-1]))
    switch.off()
    with pytest.raises(PlainpressError, match=r"in\.jsonl was cut short"):
        job.wait(120)
    assert "Traceback" not in worker.text()


def test_a_staged_batch_that_is_altered_cut_or_misplaced_is_named():
    pending = PendingBatch([Article("It opened on Monday.")])
    staged = pending.to_json("key")
    assert PendingBatch.from_json(staged, "key", "batch.json") == pending
    for damaged, key in ((staged.replace(b"Monday", b"Friday"), "key"), (staged[:-9], "key"), (staged, "other")):
        with pytest.raises(PlainpressError, match=r"batch\.json is damaged"):
            PendingBatch.from_json(damaged, key, "batch.json")


def test_a_damaged_job_is_named_by_status_and_removed_by_cancel(redis, cli):
    write_jsonl("in.jsonl", newsroom(1))
    damaged, whole = plainpress.submit("in.jsonl", "one/"), plainpress.submit("in.jsonl", "two/")
    redis.client.set(f"plainpress:job:{damaged.id}", "")
    shown = cli("status")
    assert (whole.id in shown.stdout, f"{damaged.id} is damaged" in shown.stderr) == (True, True)
    with pytest.raises(PlainpressError, match="is damaged: submit it again"):
        damaged.status()
    damaged.cancel()
    assert redis.client.zrange("plainpress:jobs", 0, -1) == [whole.id]
