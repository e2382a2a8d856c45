"""A worker with a GPU that also serves the cpu queues. No GPU is used: the worker is only made to think it has one."""

from pathlib import Path

from conftest import write_jsonl
from harness import local_results
from tiny import model, stories

import plainpress
from plainpress import Settings

PRETEND_GPU = """
from plainpress.tasks.models import sessions
sessions.open_session = lambda graph, cuda=False, real=sessions.open_session, **options: real(graph, **options)
"""


def test_it_does_an_int8_job_on_its_cpu(fleet, untrained, tmp_path):
    model("export", untrained / "built", "-o", int8 := tmp_path / "int8", "--precision", "int8")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(PRETEND_GPU)
    write_jsonl("in.jsonl", rows := [{"text": source, "lang": "en"} for source, _ in stories()[:2]])
    arguments = ("worker", "--concurrency", 1, "--device", "cuda", "--queues", "cpu,gpu", "--model", int8)
    fleet.start(*arguments, env={"PYTHONPATH": str(tmp_path / "site")}).says("processes on the cuda")
    plainpress.submit("in.jsonl", "out.jsonl", Settings(model=int8)).wait(120)
    assert Path("out.jsonl").read_bytes() == local_results(rows, model=int8)
