"""Jobs and their lease on Debian's Ceph, in plain buckets and in those that keep versions."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from botocore.exceptions import ClientError
from ceph_server import real_ceph
from conftest import newsroom, write_jsonl
from harness import local_results
from servers import until

from plainpress.worker.backends import s3
from plainpress.worker.output import open_store

LEASE = "out.jsonl.parts/.plainpress-lease.json"


@pytest.fixture(scope="module")
def s3_server(tmp_path_factory):
    s3._client.cache_clear()
    with real_ceph(tmp_path_factory.mktemp("ceph")) as gateway:
        yield gateway
    s3._client.cache_clear()


@pytest.fixture(params=[None, "Enabled", "Suspended"])
def versioning(bucket, request):
    if request.param:
        bucket.client.put_bucket_versioning(Bucket=bucket.name, VersioningConfiguration={"Status": request.param})
    return request.param


def leftovers(bucket):
    return [key for key in bucket.keys("") if "lease" in key or "scratch" in key]


def test_ceph_is_as_faulty_as_the_default_tests_assume(bucket, versioning):
    """See tests/support/other_stores.py. This fails on a release of Ceph that has mended a fault."""

    def accepts(**condition):
        try:
            return bool(bucket.client.put_object(Bucket=bucket.name, Key="a", Body=b"a", **condition))
        except ClientError as error:
            assert error.response["Error"]["Code"] == "PreconditionFailed"
            return False

    assert accepts(IfNoneMatch="*")
    etag = bucket.client.head_object(Bucket=bucket.name, Key="a")["ETag"]
    assert not accepts(IfMatch=etag)
    assert not accepts(IfMatch="0" * 32)
    assert accepts(IfMatch=etag.strip('"')) == (versioning != "Enabled")
    assert accepts(IfNoneMatch="*") == (versioning == "Enabled")
    bucket.client.delete_object(Bucket=bucket.name, Key="a")
    assert accepts(IfNoneMatch="*") == (versioning != "Suspended")


def test_doctor_says_whether_conditional_writes_work(cli, bucket, versioning):
    words = "does not honour If-None-Match or If-Match" if versioning == "Enabled" else "work, with ETags unquoted"
    assert words in cli("doctor", bucket.url("out/")).stdout
    assert bucket.keys() == []


def test_a_released_lease_can_be_taken_again(bucket, versioning, caplog):
    for _ in range(2):
        with open_store(bucket.url("out.jsonl"), 30).held():
            assert bucket.keys() == [LEASE]
    assert bucket.keys() == []
    assert caplog.text.count("may both write") == {None: 0, "Suspended": 1, "Enabled": 2}[versioning]


@pytest.mark.parametrize("earlier", ["released", "expired"])
def test_one_of_eight_jobs_that_start_together_gets_the_lease(bucket, earlier):
    with ThreadPoolExecutor(8) as threads:
        for _ in range(20):
            if earlier == "expired":
                bucket.put(LEASE, b'{"format": 1, "holder": "killed", "until": 1}')
            leases = [open_store(bucket.url("out.jsonl"), 300).lease for _ in range(8)]
            taken = list(threads.map(lambda lease: lease.take(), leases))
            assert sum(taken) == 1
            leases[taken.index(True)].release()
    assert bucket.keys() == []


def test_a_run_renews_its_lease_keeps_others_out_and_is_resumed_after_a_kill(fleet, cli, bucket, switch, versioning):
    rows = newsroom(40)
    switch.arm(rows[20], "wait")
    job = (
        "run",
        bucket.put("in.jsonl", Path(write_jsonl("in.jsonl", rows)).read_bytes()),
        "-o",
        bucket.url("out.jsonl"),
    )
    first = fleet.start(*job)
    switch.reached()
    expiry = json.loads(bucket.get(LEASE))["until"]
    until(lambda: json.loads(bucket.get(LEASE))["until"] > expiry, 30, "a renewal")
    assert "another plainpress job is writing" in cli(*job, status=2).stderr
    first.kill()
    switch.off()
    assert "Could not" not in first.text() + cli(*job).stderr
    assert bucket.get("out.jsonl") == local_results(rows)
    assert not leftovers(bucket)


def test_the_fleet_takes_over_an_expired_lease_and_uploads_a_large_file(fleet, bucket, versioning):
    rows = newsroom(30, padding=400_000)
    bucket.put(LEASE, b'{"format": 1, "holder": "killed", "until": 1}')
    source = bucket.put("in.jsonl", Path(write_jsonl("in.jsonl", rows)).read_bytes())
    worker = fleet.worker()
    fleet.submit(source, "-o", bucket.url("out.jsonl")).wait(120)
    assert bucket.get("out.jsonl") == local_results(rows)
    assert not leftovers(bucket)
    assert worker.text().count('"warning"') == (versioning == "Enabled")
