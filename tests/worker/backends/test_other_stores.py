"""The lease on OUT, on S3 servers that treat conditional writes wrongly or refuse a request."""

import time
from pathlib import Path

import pytest
from conftest import newsroom, write_jsonl
from other_stores import DENIED, REFUSED, STORES, OtherStore
from servers import until

from plainpress import PlainpressError
from plainpress.cli.config import load_config
from plainpress.cli.doctor import examine
from plainpress.worker.backends import bucket as bucket_module
from plainpress.worker.backends import s3
from plainpress.worker.backends.conditions import Conditions, find_conditions
from plainpress.worker.output import open_store
from plainpress.worker.output.lease import LeaseLostError

LEASE = "out/.plainpress-lease.json"
FOUND = {
    "exact": Conditions(True, "quoted"),
    "ceph": Conditions(True, "bare"),
    "ceph with versions": Conditions(False, None),
    "ignores both": Conditions(False, None),
    "ignores If-Match": Conditions(True, None),
    "answers 501": Conditions(False, None),
    "answers 400": Conditions(False, None),
    "always 412 to If-Match": Conditions(True, None),
    "always 412 to If-None-Match": Conditions(False, "quoted"),
}


@pytest.fixture(scope="module")
def proxy(s3_server):
    with OtherStore(s3_server.port) as proxy:
        s3._client.cache_clear()
        yield proxy
        s3._client.cache_clear()


@pytest.fixture
def store(proxy, bucket, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", proxy.endpoint)
    monkeypatch.setattr(bucket_module, "_SETTLING_S", 0)
    proxy.quirk, proxy.requests = STORES["exact"], []
    return proxy


@pytest.fixture
def job(store, bucket):
    return lambda lease_s=30: open_store(bucket.url("out/"), lease_s)


def on_the_lease(wanted, error):
    return lambda method, path, headers: error if method == wanted and path.endswith(LEASE) else None


def later(monkeypatch, job, seconds):
    now = job.backend.now() + seconds
    monkeypatch.setattr(job.backend, "now", lambda: now)
    return job


@pytest.mark.parametrize("kind", STORES)
def test_the_trial_finds_what_works_and_leaves_nothing(store, bucket, kind):
    store.quirk = STORES[kind]
    assert find_conditions(s3.S3Url(bucket.name, "out/")) == FOUND[kind]
    assert bucket.keys() == []
    assert len(store.requests) <= (7 if FOUND[kind].are_complete else 16)


def test_a_trial_that_another_job_sweeps_away_is_repeated(store, bucket, job):
    def sweep_once(method, path, headers):
        if len(store.requests) == 2:
            bucket.client.delete_object(Bucket=bucket.name, Key=bucket.keys()[0])

    store.quirk = sweep_once
    assert find_conditions(s3.S3Url(bucket.name, "out/")) == FOUND["exact"]


@pytest.mark.parametrize("kind", STORES)
def test_a_lease_excludes_is_renewed_is_taken_over_and_is_released(store, bucket, job, monkeypatch, caplog, kind):
    store.quirk = STORES[kind]
    first, second = job(), job()
    assert first.lease.take()
    taken = bucket.get(LEASE)
    assert first.lease.take()
    assert bucket.get(LEASE) != taken
    assert not second.lease.take()
    assert caplog.text.count("does not honour") == (not FOUND[kind].are_complete)

    assert later(monkeypatch, second, 31).lease.take()
    with pytest.raises(LeaseLostError):
        first.lease.check()
    first.lease.release()
    assert bucket.keys() == [LEASE]
    second.lease.release()
    assert bucket.keys() == []


@pytest.mark.parametrize("kind", ["exact", "ceph"])
@pytest.mark.parametrize("old", [None, b"expired"])
def test_a_rival_that_writes_between_the_read_and_the_write_wins(store, bucket, job, kind, old):
    def rival_first(method, path, headers):
        if method == "PUT" and path.endswith(LEASE):
            bucket.put(LEASE, b"rival")
        return STORES[kind](method, path, headers)

    if old:
        bucket.put(LEASE, old)
    store.quirk = rival_first
    assert not job().backend.swap(Path(LEASE).name, old, b"ours")
    assert bucket.get(LEASE) == b"rival"


def test_without_conditions_a_rival_that_writes_just_after_is_noticed(store, bucket, job):
    def rival_next(method, path, headers):
        if method == "GET" and LEASE in bucket.keys():  # noqa: SIM118
            bucket.put(LEASE, b"rival")
        return STORES["ignores both"](method, path, headers)

    store.quirk = rival_next
    assert not job().backend.swap(Path(LEASE).name, None, b"ours")


def test_a_server_that_passes_the_trial_and_then_refuses_locks_nobody_out(store, job, caplog):
    def refuse(method, path, headers):
        return REFUSED if path.endswith(LEASE) and ("If-Match" in headers or "If-None-Match" in headers) else None

    store.quirk, lease = refuse, job().lease
    assert lease.take()
    assert lease.take()
    assert caplog.text.count("whose condition holds") == 1


def test_a_lease_that_cannot_be_deleted_is_free_at_once(store, job, caplog):
    store.quirk = on_the_lease("DELETE", DENIED)
    with job().held():
        pass
    assert "marked as free" in caplog.text
    assert job().lease.take()


def test_a_lease_that_cannot_be_released_hides_no_error_and_expires(store, job, monkeypatch, caplog):
    with pytest.raises(ZeroDivisionError), job().held():
        store.quirk = lambda method, path, headers: DENIED
        raise ZeroDivisionError
    assert "Could not release the lease" in caplog.text
    store.quirk = STORES["exact"]
    assert not job().lease.take()
    assert later(monkeypatch, job(), 31).lease.take()


def test_a_job_that_cannot_renew_stops_with_the_cause(store, job):
    holder = job(0.2)
    with pytest.raises(PlainpressError, match=r"lease\.json: access is denied"), holder.held():
        store.quirk = on_the_lease("PUT", DENIED)
        until(holder.check_held)
    store.quirk = STORES["exact"]
    with job(0.2).held():
        pass


def test_a_job_that_was_frozen_renews_before_it_goes_on_or_finds_that_it_is_too_late(bucket, job):
    frozen = job(0.01)
    assert frozen.lease.take()
    taken = bucket.get(LEASE)
    time.sleep(0.02)
    frozen.check_held()
    assert bucket.get(LEASE) != taken
    time.sleep(0.02)
    assert job().lease.take()
    with pytest.raises(LeaseLostError):
        frozen.check_held()


def test_an_expiry_from_a_wrong_clock_lasts_one_lease_of_its_holder_after_the_last_renewal(job, monkeypatch):
    ahead, waiting = later(monkeypatch, job(100), 1e9), later(monkeypatch, job(), 0)
    assert ahead.lease.take()
    assert not waiting.lease.take()
    assert not later(monkeypatch, waiting, 99).lease.take()
    assert later(monkeypatch, ahead, 25).lease.take()
    assert not later(monkeypatch, waiting, 2).lease.take()
    assert later(monkeypatch, waiting, 101).lease.take()


@pytest.mark.parametrize("kind", ["ceph", "answers 400"])
def test_run_takes_over_from_a_killed_job_with_a_wrong_clock(store, bucket, job, run, tmp_path, monkeypatch, kind):
    store.quirk = STORES[kind]
    assert later(monkeypatch, job(0.3), 1e9).lease.take()
    assert run(write_jsonl(tmp_path / "in.jsonl", newsroom(3)), bucket.url("out/")).done == 3
    assert not [key for key in bucket.keys() if "lease" in key or "scratch" in key]  # noqa: SIM118


def test_the_fleet_on_ceph_takes_over_from_a_killed_job_with_a_wrong_clock(store, bucket, job, fleet, monkeypatch):
    store.quirk = STORES["ceph"]
    assert later(monkeypatch, job(0.3), 1e9).lease.take()
    worker = fleet.worker()
    fleet.submit(write_jsonl("in.jsonl", newsroom(3)), "-o", bucket.url("out/"), "--task", "split").wait(120)
    assert bucket.keys("out/summary") and not bucket.keys(LEASE)
    assert '"warning"' not in worker.text()


@pytest.mark.parametrize(
    ("quirk", "verdict", "words"),
    [
        (STORES["ceph"], "ok", "conditional writes work, with ETags unquoted"),
        (STORES["ignores If-Match"], "note", "does not honour If-Match on writes"),
        (lambda method, path, headers: DENIED if method == "PUT" else None, "note", "cannot be an OUT"),
    ],
)
def test_doctor_tries_the_places_that_may_be_an_out(store, bucket, tmp_path, monkeypatch, quirk, verdict, words):
    for slow in ("_splitter", "_gpu", "_fleet"):
        monkeypatch.setattr(f"plainpress.cli.doctor.{slow}", lambda *_, **__: "")
    store.quirk, config = quirk, tmp_path / "plainpress.toml"
    config.write_text(f'[[schedule]]\nevery = 60\ninput = "{bucket.url("in/")}"\nout = "{bucket.url("out.jsonl")}"\n')
    *_, last = examine(load_config(config), [], fetch=False)
    assert last.verdict == verdict
    assert words in last.text
    assert all("/out.jsonl.parts/" in path for method, path in store.requests if method == "PUT")
    assert bucket.keys() == []
