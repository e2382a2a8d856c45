"""Where a worker that has a GPU does a job. tests/large/test_int8_on_a_gpu_worker.py runs such a worker."""

from conftest import ROOT

from plainpress import Settings
from plainpress.worker.fleet.batch_handler import on_device


def test_only_a_job_that_asks_for_the_gpu_or_gains_from_it_gets_it(tmp_path):
    fp32, int8 = ROOT / "tests/release/v1/models/generator", tmp_path
    (int8 / "manifest.json").write_text((fp32 / "manifest.json").read_text().replace('"fp32"', '"int8"'))
    for_gpu = [Settings(device="cuda"), Settings(model=fp32)]
    for_cpu = [Settings(model=int8), Settings(model=fp32, device="cpu"), Settings()]
    assert [on_device(job, "cuda").device for job in for_gpu + for_cpu] == ["cuda"] * 2 + ["cpu"] * 3
    assert on_device(Settings(model=fp32), "cpu").device == "cpu"
