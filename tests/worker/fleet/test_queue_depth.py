"""A queue's length is the number of batches that wait: the autoscaler reads it."""

import base64
import json

from conftest import newsroom, write_jsonl
from servers import until

import plainpress
from plainpress.worker.fleet.broker import Broker, Message
from plainpress.worker.fleet.job_store import JobStore


def queued(client):
    messages = client.lrange("plainpress:cpu-standard", 0, -1)
    return [json.loads(base64.b64decode(json.loads(each)["body"]))[0][0]["batch"] for each in messages]


def held(client):
    [claims] = client.keys("plainpress:claims:*")
    return {batch for batch, claim in client.hgetall(claims).items() if json.loads(claim)["owner"]}


def test_a_batch_is_queued_once_and_not_while_a_worker_has_it(fleet, switch):
    rows, client = newsroom(200), fleet.redis.client
    for row in rows:
        switch.arm(row, "wait")
    write_jsonl("in.jsonl", rows)
    fleet.worker()
    plainpress.submit("in.jsonl", "out/")
    switch.reached()
    until(lambda: len(held(client)) == 2 and len(queued(client)) >= 4)
    until(lambda: not client.exists("plainpress:unacked_index"), what="Celery's visibility timeout")
    assert len(waiting := queued(client)) == 4
    assert len(set(waiting) | held(client)) == 6


def test_a_message_that_another_has_overtaken_does_not_count_as_lost(redis):
    broker = Broker(JobStore(redis.url), lease_s=30)
    for sent in (100.2, 100.1):
        broker.send(Message(job="job", ticket="ticket", batch=str(sent), staged="name"), "cpu-standard", sent)
    assert [broker.may_hold("cpu-standard", sent) for sent in (100.1, 100.2, 50)] == [True, True, False]
