import pytest
from servers import until

from plainpress.worker.output import open_part_store
from plainpress.worker.output.lease import OutputLease

LEASE = ".plainpress-lease.json"


@pytest.fixture(params=["directory", "s3"])
def backend(request, tmp_path):
    out = f"{tmp_path}/" if request.param == "directory" else request.getfixturevalue("bucket").url("out/")
    return open_part_store(out).backend


@pytest.mark.parametrize("damage", [lambda whole: whole[:20], lambda whole: whole.replace(b'"until": ', b'"until": 9')])
def test_a_damaged_lease_is_named_and_taken_over_once_it_is_stale(backend, monkeypatch, caplog, damage):
    assert OutputLease(backend, "killed", 30).take()
    backend.write(LEASE, [damage(backend.read(LEASE))])
    lease, now = OutputLease(backend, "next", 30), backend.now()
    for seconds, is_stale in ((0, False), (29, False), (31, True)):
        monkeypatch.setattr(backend, "now", lambda seconds=seconds: now + seconds)
        assert lease.take() == is_stale
    assert caplog.text.count(f"{LEASE} is damaged") == 1


def test_a_living_holder_mends_its_lease(backend):
    holder = OutputLease(backend, "alive", 0.2)
    assert holder.take()
    backend.write(LEASE, [b"{"])
    with holder.kept_alive():
        until(lambda: b'"alive"' in backend.read(LEASE))
    assert not holder.is_lost
