"""The checker's precisions and devices, on random weights. tests/test_cuda.py has what needs a stand-in for a GPU."""

import numpy as np
import pytest
from tiny import write_checker

from plainpress.tasks import checks
from plainpress.tasks.errors import NoGpuError
from plainpress.tasks.models import checker
from plainpress.tasks.models.checker import Checker, load_checker
from plainpress.tasks.models.sessions import finds_gpu


@pytest.fixture
def models(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(tmp_path))
    checker._say_once.cache_clear()
    return tmp_path


@pytest.mark.parametrize("length", [1, 13, 300])  # the last has distances that share a bucket
def test_all_heads_at_once_in_fp16_give_what_one_at_a_time_gives_in_fp32(tmp_path, length):
    tokens = np.random.default_rng(0).integers(100, size=length)
    half, full = (Checker(write_checker(tmp_path / each, each)).read(tokens) for each in ("fp16", "fp32"))
    np.testing.assert_allclose(half, full, atol=0.03)


def test_an_overflow_is_not_taken_for_a_verdict(tmp_path):
    folder = write_checker(tmp_path, "fp16")
    with (folder / "weights.bin").open("r+b") as weights:
        weights.write(np.float16("inf").tobytes())  # the first token's embedding
    with pytest.raises(FloatingPointError, match="--precision fp32"):
        Checker(folder).read([0, 1])


def test_int8_stays_on_the_cpu_and_says_so_once(models, caplog):
    write_checker(models, "int8")
    on_cpu = load_checker()
    assert load_checker("auto") is on_cpu
    assert not caplog.messages
    assert load_checker("cuda") is load_checker("cuda") is on_cpu
    [notice] = caplog.messages
    assert "model add checker --precision fp16" in notice


def test_without_a_gpu_auto_takes_the_cpu_and_cuda_fails(models):
    if finds_gpu():
        pytest.skip("there is a GPU")
    write_checker(models, "fp16")
    assert load_checker("auto") is load_checker("cpu")
    with pytest.raises(NoGpuError, match=r"^--device cuda"):  # and not "the checker is damaged"
        load_checker("cuda")


def test_a_drafts_text_and_headline_are_checked_on_the_jobs_device(models, chat, rewrite, monkeypatch):
    write_checker(models, "fp16")
    monkeypatch.setattr(checks, "load_checker", (devices := []).append)
    chat.extra = {"headline": {"from": [1], "text": "A new bridge for Northam"}}
    assert rewrite("The new bridge in Northam will open on Monday.", "Bridge to open", device="auto").engine == "llm"
    assert len(devices) >= 2
    assert set(devices) == {"auto"}
