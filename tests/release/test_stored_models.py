"""The manifests of models that release 0.1.0 made, with other weights standing in, and one whole bundle of it."""

import hashlib
import json
import shutil
import tarfile
from pathlib import Path

import pytest
from pinned import V1, command, load

import plainpress
from plainpress import PlainpressError, Settings
from plainpress.tasks.engines.generate.generator import Generator, Request

MODELS = V1 / "models"
TEXT = "The bridge was opened on Monday after two weeks of repairs, but the market is still closed."


def lay_over(folder, kind):
    manifest = load(MODELS / kind / "manifest.json")
    checksums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in manifest["checksums"]}
    (folder / "manifest.json").write_text(json.dumps(manifest | {"checksums": checksums}))
    return folder


def test_a_stored_splitter_splits(tmp_path):
    shipped = Path(command("model", "list").splitlines()[0].partition("shipped")[2].strip())
    folder = lay_over(shutil.copytree(shipped, tmp_path / "splitter"), "splitter")
    [result] = plainpress.stream([TEXT], Settings(task="split", lang="en", splitter=folder))
    assert (result.status, result.sentences[-1].text) == ("ok", "But the market is still closed.")


def test_a_stored_filler_is_listed_and_its_weights_are_looked_for(monkeypatch):
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(MODELS))
    assert {"filler", "en", "small-bert"} <= set(command("model", "list").splitlines()[-1].split())
    with pytest.raises(PlainpressError, match=r"filler-en/model\.onnx is missing"):
        plainpress.split(TEXT, lang="en", split_style="paper")


def test_a_stored_generator_still_knows_its_levels():
    with pytest.raises(PlainpressError, match="It writes en at A1, A2, B1"):
        next(plainpress.stream([TEXT], Settings(model=MODELS / "generator", lang="de")))


def test_a_stored_checkpoint_is_exported_and_a_stored_generator_writes(untrained, tmp_path, monkeypatch):
    import onnxruntime

    checkpoint = lay_over(shutil.copytree(untrained / "built", tmp_path / "checkpoint"), "checkpoint")
    command("model", "export", checkpoint, "-o", tmp_path / "generator", "--device", "cpu")
    bundle = lay_over(tmp_path / "generator", "generator")

    threads, session = [], onnxruntime.InferenceSession
    monkeypatch.setenv("PLAINPRESS_MODEL_THREADS", "3")  # here, because only a large model heeds it

    def noting(graph, options, *more, **named):
        threads.append(options.intra_op_num_threads)
        return session(graph, options, *more, **named)

    monkeypatch.setattr(onnxruntime, "InferenceSession", noting)
    [result] = plainpress.stream([TEXT], Settings(model=bundle, lang="en", beams=1, fallback="none", device="cpu"))
    assert (result.engine, result.status) == ("generate", "review")  # an untrained model writes nonsense
    assert 3 in threads


@pytest.mark.parametrize("beams", [1, 6])
def test_a_stored_bundle_writes_the_tokens_that_its_release_did(tmp_path, beams):
    """Its weights are random. The release exported it, and wrote `written.json` with it."""
    with tarfile.open(V1.with_name("v1-generator.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    written = load(tmp_path / "written.json")
    requests = [Request(*each) for each in written["requests"]]
    assert Generator(tmp_path / "bundle").generate(requests, beams) == written[str(beams)]
