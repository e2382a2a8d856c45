"""One job through one failover. It must end unaided, with exactly one result for each article."""

from pathlib import Path

from conftest import newsroom, write_jsonl
from harness import Switch, local_results
from servers import until

import plainpress


def kill(pair):
    pair.old.kill()
    pair.promote()


def demote(pair):
    """Open connections still reach the old primary."""
    pair.promote()
    pair.demote()


def survive(fleet, pair, *, job, loses, fail_over, workers=1):
    """`job` is "file to file", "file to stream" or "stream to stream".

    The replica `loses` "nothing", "the latest writes" or "the whole job".
    """
    early, late = Switch(fleet.folder / "early"), Switch(fleet.folder / "late")
    rows = newsroom(160)
    early.arm(rows[0], "wait"), late.arm(rows[130], "wait")
    source, out = write_jsonl("in.jsonl", rows), "out.jsonl" if job.endswith("file") else pair.stream("easy")
    if job.startswith("stream"):
        source = pair.stream("articles")
        for row in rows:
            pair.old.client.xadd("articles", row)

    running = [fleet.worker("--redis-url", pair.url) for _ in range(workers)]
    if loses == "the whole job":
        pair.lag()
    plainpress.submit(source, out, redis_url=pair.url)  # and nobody waits who could submit it again
    early.reached()
    if loses == "the latest writes":
        until(lambda: pair.old.client.exists("plainpress:cpu-standard", "plainpress:cpu-express") or workers > 1)
        pair.lag()
    early.off()
    late.reached()
    until(lambda: sum(len(worker.logged("Finished a batch")) for worker in running) >= 3)
    if loses == "nothing":
        pair.catch_up()
    else:
        assert pair.new.client.exists("plainpress:jobs") == (loses == "the latest writes")
        until(lambda: job.endswith("file") or pair.new.client.xlen("easy") < pair.old.client.xlen("easy"))

    fail_over(pair)
    late.off()
    until(lambda: '"state": "done"' in "".join(map(pair.new.client.get, pair.new.client.keys("plainpress:job:*"))))
    if job.endswith("file"):
        assert Path(out).read_bytes() == local_results(rows)
        assert not list(Path("out.jsonl.parts").glob(".plainpress-scratch-*"))
        assert not [worker for worker in running if "is that shared" in worker.text()]
    else:
        results = [fields["result"] for _, fields in pair.new.client.xrange("easy")]
        assert sorted(results) == sorted(local_results(rows).decode().splitlines())
    assert not [worker for worker in running if "Traceback" in worker.text()]
