"""Submitting, following and steering jobs."""

import json
import shutil
import signal
from pathlib import Path

import pytest
from conftest import newsroom, read_jsonl, snapshot, write_jsonl
from harness import local_results
from servers import PASSWORD, until

import plainpress
from plainpress.tasks.models.folders import SHIPPED_SPLITTER


def test_the_fleet_writes_the_same_bytes_as_a_local_run(fleet, cli, samples):
    write_jsonl("in.jsonl", samples + newsroom(60))
    with Path("in.jsonl").open("a") as file:
        file.write("no article\n")
    workers = [fleet.worker(), fleet.worker()]
    done = cli("submit", "in.jsonl", "-o", "fleet/", "--level", "A2", "--wait", status=1)
    cli("run", "in.jsonl", "-o", "local/", "--level", "A2", status=1)
    assert snapshot("fleet") == snapshot("local")
    assert "64 articles" in done.stderr
    assert "failed: in.jsonl, line 64" in done.stderr

    job = done.stdout.strip()
    shown = fleet.status(job)
    assert [(each["state"], each["done"], each["total"]) for each in shown["jobs"]] == [("done", 64, 64)]
    assert len(shown["workers"]) == 2
    table = cli("status").stdout
    assert all(words in table for words in (job, "64/64", "line 64", str(workers[0].pid)))
    batches = [line for worker in workers for line in worker.logged("Finished a batch")]
    assert {line["job"] for line in batches} == {job}
    assert all(Path("fleet", f"part-{line['batch']}.jsonl").exists() for line in batches)
    assert {key for key in fleet.redis.client.scan_iter() if "_kombu" not in key and "unacked" not in key} == {
        "plainpress:jobs",
        "plainpress:workers",
        f"plainpress:job:{job}",
    }


def test_the_python_api_submits_and_waits(fleet, tmp_path):
    source = write_jsonl(tmp_path / "in.jsonl", rows := newsroom(20))
    job = plainpress.submit(source, "out.jsonl", plainpress.Settings(task="split"))
    assert (job.status().state, job.status().workers) == ("waiting", 0)
    with pytest.raises(TimeoutError):
        job.wait(timeout=0)
    fleet.worker(cwd="/")
    assert plainpress.Job(job.id).wait().counts["ok"] == 20
    assert Path("out.jsonl").read_bytes() == local_results(rows, task="split")
    with pytest.raises(plainpress.PlainpressError, match="knows no job"):
        plainpress.Job("0123").status()


def test_waiting_says_that_no_worker_listens_and_the_job_outlives_its_client(fleet):
    write_jsonl("in.jsonl", rows := newsroom(20))
    client = fleet.start("submit", "in.jsonl", "-o", "out.jsonl", "--wait").says("no worker is listening")
    client.kill()
    fleet.worker()
    plainpress.Job(client.text().split()[0]).wait(120)
    assert Path("out.jsonl").read_bytes() == local_results(rows)


def test_a_job_submitted_twice_is_one_job_and_sees_what_changed_meanwhile(fleet, switch):
    rows = newsroom(60)
    switch.arm(rows[-1], "wait")
    Path("in").mkdir()
    write_jsonl("in/a.jsonl", rows)
    worker = fleet.worker()
    first = fleet.submit("in", "-o", "out.jsonl")
    switch.reached()
    write_jsonl("in/b.jsonl", late := newsroom(3, seed=1))
    second = fleet.submit("./in/", "-o", Path("out.jsonl").absolute())
    assert second.id == first.id
    switch.off()
    assert second.wait(120).done == 63
    assert Path("out.jsonl").read_bytes() == local_results(rows + late)
    batches = [line["batch"] for line in worker.logged("Starting a batch")]
    assert len(batches) == len(set(batches))


def test_another_job_waits_for_out_and_then_plans_afresh(fleet, cli, switch):
    rows = newsroom(40)
    switch.arm(rows[5], "wait")
    for folder in ("monday", "tuesday"):
        Path(folder).mkdir()
        write_jsonl(f"{folder}/in.jsonl", rows)
    fleet.worker()
    first = fleet.submit("monday", "-o", "out.jsonl")
    switch.reached()
    second = fleet.submit("tuesday", "-o", "out.jsonl")
    until(lambda: any("another job holds" in note for note in second.status().notes))
    assert "another plainpress job" in cli("run", "monday", "-o", "out.jsonl", status=2).stderr
    rows[30]["text"] = "A correction came in while the second job was waiting."
    write_jsonl("tuesday/in.jsonl", rows)
    switch.off()
    first.wait(120)
    assert 0 < second.wait(120).reused < 40
    assert Path("out.jsonl").read_bytes() == local_results(rows)


def test_cancel_keeps_what_is_stored_and_retry_goes_on(fleet, cli, switch):
    rows = newsroom(80)
    switch.arm(rows[50], "wait")
    write_jsonl("in.jsonl", rows)
    fleet.worker()
    client = fleet.start("submit", "in.jsonl", "-o", "out.jsonl", "--wait")
    switch.reached()
    job = client.text().split()[0]
    assert "still running" in cli("retry", job, status=2).stderr
    cli("cancel", job)
    assert "was cancelled" in client.ends(2).text()
    until(
        lambda: not list(Path("out.jsonl.parts").glob(".plainpress-[sl][ce]*")), what="the scratch and the lease to go"
    )
    assert not Path("out.jsonl").exists()
    switch.off()
    assert "results reused" in cli("retry", job, "--wait").stderr
    assert Path("out.jsonl").read_bytes() == local_results(rows)
    assert "ended already" in cli("cancel", job, status=2).stderr


def test_a_large_job_has_few_batches_in_flight_and_a_fresh_article_passes_them(fleet, switch):
    rows = newsroom(600)
    switch.arm(rows[0], "wait")
    write_jsonl("archive.jsonl", rows)
    write_jsonl("fresh.jsonl", newsroom(1, seed=1))
    worker = fleet.worker()
    archive = fleet.submit("archive.jsonl", "-o", "archive/")
    switch.reached()
    depth = lambda lane: fleet.redis.client.llen(f"plainpress:cpu-{lane}")  # noqa: E731
    until(lambda: depth("standard") == 4 and len(worker.logged("Start")) - len(worker.logged("Finish")) == 2)
    started = len(worker.logged("Starting a batch"))
    fresh = fleet.submit("fresh.jsonl", "-o", "fresh/")
    until(lambda: depth("express") == 1)
    assert len(list(Path("archive").glob(".plainpress-scratch-*.json"))) == 6
    message = json.loads(fleet.redis.client.lindex("plainpress:cpu-standard", 0))
    assert (message["content-type"], len(message["body"]) < 500) == ("application/json", True)
    switch.off()
    fresh.wait(120)
    assert archive.wait(120).parts > 30
    assert [line["job"] for line in worker.logged("Starting a batch")].index(fresh.id) <= started + 1


def test_a_worker_with_other_models_says_so_and_leaves_the_job_to_the_right_one(fleet, cli, tmp_path):
    shutil.copytree(SHIPPED_SPLITTER, added := tmp_path / "models" / "filler-en")
    manifest = json.loads((added / "manifest.json").read_text())
    (added / "manifest.json").write_text(json.dumps(manifest | {"kind": "filler"}))
    write_jsonl("in.jsonl", rows := newsroom(40))
    other = fleet.worker(env={"PLAINPRESS_MODELS_DIR": str(added.parent)})
    submitted = cli("submit", "in.jsonl", "-o", "out.jsonl", "--split-style", "paper")
    assert "differ from the job's" in submitted.stderr
    assert "differ from the job's" in cli("status").stdout
    fleet.worker()
    plainpress.Job(submitted.stdout.strip()).wait(120)
    assert Path("out.jsonl").read_bytes() == local_results(rows, split_style="paper")
    assert other.logged("Not taking the job")
    assert not other.logged("Starting a batch")


def test_a_job_for_the_gpu_is_not_given_to_a_cpu_worker(fleet, cli):
    write_jsonl("in.jsonl", newsroom(1))
    worker = fleet.worker()
    submitted = cli("submit", "in.jsonl", "-o", "gpu/", "--device", "cuda")
    assert "plainpress worker --device cuda" in submitted.stderr
    cli("submit", "in.jsonl", "-o", "cpu/", "--wait")
    assert submitted.stdout.strip() not in worker.text()
    assert "needs --device cuda" in cli("worker", "--queues", "gpu", status=2).stderr
    no_gpu = {"CUDA_VISIBLE_DEVICES": ""}
    assert "no usable GPU" in cli("worker", "--device", "cuda", status=2, env=no_gpu).stderr


def test_sigterm_stores_the_batches_in_hand_and_hands_the_job_on(fleet, switch):
    rows = newsroom(120)
    switch.arm(rows[30], "wait")
    write_jsonl("in.jsonl", rows)
    first = fleet.worker()
    job = fleet.submit("in.jsonl", "-o", "out.jsonl")
    switch.reached()
    first.process.send_signal(signal.SIGTERM)
    first.says("No longer planning")
    switch.off()
    first.ends(0)
    assert len(first.logged("Starting a batch")) == len(first.logged("Finished a batch"))
    assert not fleet.status()["workers"]
    fleet.worker()
    assert job.wait(120).reused_parts == len(first.logged("Finished a batch")) > 0
    assert Path("out.jsonl").read_bytes() == local_results(rows)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-", "-o", "out/"], "is a pipe"),
        (["in.jsonl", "-o", "-"], "standard output"),
        (["missing.jsonl", "-o", "out/"], "no such file"),
        (["in.jsonl", "-o", "out/", "--follow"], "needs a Redis stream"),
        (["in.jsonl", "-o", "in.jsonl"], "cannot be its input"),
    ],
)
def test_submit_refuses_what_cannot_work(fleet, cli, arguments, cause):
    write_jsonl("in.jsonl", newsroom(1))
    assert cause in cli("submit", *arguments, status=2).stderr
    assert fleet.status()["jobs"] == []


def test_submit_refuses_a_path_that_only_the_client_sees(fleet, cli):
    write_jsonl("in.jsonl", newsroom(1))
    fleet.worker(cwd="/")
    private = "/proc/self/cwd"  # another folder for each process, as a local disk is for each machine
    assert "no such file" in cli("submit", f"{private}/in.jsonl", "-o", "out/", status=2).stderr
    assert "must be shared" in cli("submit", "in.jsonl", "-o", f"{private}/private-out/", status=2).stderr


def test_other_options_and_a_shrunken_input_are_refused_as_in_a_local_run(fleet, cli):
    write_jsonl("in.jsonl", rows := newsroom(20))
    fleet.worker()
    cli("submit", "in.jsonl", "-o", "out.jsonl", "--wait")
    assert "--level was B1" in cli("submit", "in.jsonl", "-o", "out.jsonl", "--level", "A1", status=2).stderr
    write_jsonl("in.jsonl", rows[:5])
    assert "lacks 75%" in cli("submit", "in.jsonl", "-o", "out.jsonl", "--wait", status=2).stderr
    assert len(read_jsonl("out.jsonl")) == 20
    cli("submit", "in.jsonl", "-o", "out.jsonl", "--wait", "--overwrite")
    assert len(read_jsonl("out.jsonl")) == 5


@pytest.mark.parametrize("command", [["status"], ["worker"], ["submit", "in.jsonl", "-o", "out/"]])
def test_a_wrong_redis_is_named_without_its_password(redis, cli, command):
    write_jsonl("in.jsonl", newsroom(1))
    wrong = cli(*command, "--redis-url", redis.url.replace(PASSWORD, "wr0ng"), status=2).stderr
    assert "refuses the user name or password" in wrong
    assert "wr0ng" not in wrong
    malformed = cli(*command, "--redis-url", redis.url.replace(PASSWORD, "wr0ng/x#y"), status=2).stderr
    assert "%-encoded" in malformed
    assert "wr0ng" not in malformed
    redis.kill()
    gone = cli(*command, status=2).stderr
    assert "Connection refused" in gone
    assert PASSWORD not in gone
