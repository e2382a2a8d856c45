import shutil
from pathlib import Path

from conftest import write_jsonl
from harness import local_results
from tiny import stories


def test_a_worker_generates_with_its_own_copy_of_the_bundle_and_without_torch(fleet, cli, bundle):
    rows = [{"text": source, "lang": "en", "level": level} for source, levels in stories()[:8] for level in levels]
    write_jsonl("in.jsonl", rows)
    job = fleet.submit("in.jsonl", "-o", "out.jsonl", "--model", shutil.copytree(bundle, "clients"), "--beams", 2)
    shutil.rmtree("clients")
    without = fleet.worker("--device", "cpu").says("it lacks the job's models")
    worker = fleet.worker("--model", bundle, "--device", "cpu")
    assert job.wait(120).counts["ok"] == 16
    assert Path("out.jsonl").read_bytes() == local_results(rows, model=bundle, beams=2)
    assert not without.logged("Starting a batch")
    [child] = worker.children()
    assert "libtorch" not in Path(f"/proc/{child}/maps").read_text()
    assert "is not a model folder" in cli("worker", "--model", "nowhere", status=2).stderr
