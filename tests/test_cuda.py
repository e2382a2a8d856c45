"""What can be known of the GPU path without a GPU: where ONNX Runtime puts each node, and which libraries it needs."""

import itertools
import tomllib
from importlib.metadata import requires, version

import cuda_stand_in
import pytest
from conftest import ROOT
from packaging.requirements import Requirement
from tiny import model, write_checker

from plainpress.tasks.models.checker import GRAPH
from plainpress.tasks.models.folders import SHIPPED_SPLITTER

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not cuda_stand_in.PROVIDER.exists(), reason="this build of ONNX Runtime has no CUDA provider"),
]

DRIVER = "libcuda.so.1"
WHEELS = {
    "libcublas": "nvidia-cublas",
    "libcublasLt": "nvidia-cublas",
    "libcudart": "nvidia-cuda-runtime",
    "libcudnn": "nvidia-cudnn-cu13",
    "libcufft": "nvidia-cufft",
    "libcurand": "nvidia-curand",
    "libnvrtc": "nvidia-cuda-nvrtc",
}


@pytest.fixture(scope="module")
def gpu(tmp_path_factory):
    return cuda_stand_in.build(tmp_path_factory.mktemp("cuda"))


def assert_on_gpu(graphs, gpu, *, traced=False):
    """A traced graph computes its shapes, which ONNX Runtime does on the CPU. That costs no copy and no wait."""
    assert graphs
    for graph, placed in zip(graphs, cuda_stand_in.placements(graphs, gpu), strict=True):
        assert placed.on_gpu, graph
        assert not placed.fallen_back, f"{graph} falls back to the CPU"
        assert traced or not placed.shape_arithmetic, graph
        assert not placed.copies, graph


@pytest.mark.parametrize("family", ["bart", "mbart"])
def test_the_generator_stays_on_the_gpu(gpu, stock, tmp_path, family):
    from plainpress.exporter.generator.checkpoint import Checkpoint
    from plainpress.exporter.generator.graphs import write_graphs

    shape = ("--vocab", "all", "--window", 8, "--positions", 100, "--tags", "en_A1")
    model("build", stock / family, "-o", tmp_path / "built", *shape)
    for precision, is_hidden in itertools.product(["fp32", "fp16"], [False, True]):
        (folder := tmp_path / f"{precision}-{is_hidden}").mkdir()
        write_graphs(Checkpoint.load(tmp_path / "built", hidden_global_token=is_hidden), precision, folder)
    assert_on_gpu(sorted(tmp_path.glob("fp*/*.onnx")), gpu)


def test_the_splitter_stays_on_the_gpu(gpu):
    assert_on_gpu(sorted(SHIPPED_SPLITTER.glob("*.onnx")), gpu, traced=True)


def test_a_filler_stays_on_the_gpu(gpu, tmp_path, monkeypatch):
    import transformers

    from plainpress.exporter.filler import add_filler

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "bridge"]
    (tmp_path / "vocab.txt").write_text("\n".join(words))
    transformers.BertTokenizerFast(tmp_path / "vocab.txt").save_pretrained(tmp_path / "bert")
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 128}
    transformers.BertForMaskedLM(transformers.BertConfig(len(words), **sizes)).save_pretrained(tmp_path / "bert")
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(tmp_path / "models"))
    assert_on_gpu(sorted(add_filler(str(tmp_path / "bert"), "en").glob("*.onnx")), gpu, traced=True)


def test_the_checker_stays_on_the_gpu(gpu, tmp_path):
    assert_on_gpu([write_checker(tmp_path / precision, precision) / GRAPH for precision in ("fp32", "fp16")], gpu)


def test_an_int8_graph_does_not(gpu, tmp_path):
    with pytest.raises(AssertionError, match="falls back to the CPU"):
        assert_on_gpu([write_checker(tmp_path, "int8") / GRAPH], gpu)


def test_a_type_without_a_kernel_is_seen_too(gpu, tmp_path):
    from plainpress.exporter.graph import Graph, WeightFile

    for dtype in ("float32", "int32"):
        graph = Graph(WeightFile(tmp_path))
        given, least = graph.input("given", dtype, ["length"]), graph.input("least", dtype, [])
        graph.output("clipped", graph("Clip", given, least), dtype)
        graph.save(tmp_path / dtype)
    placed = cuda_stand_in.placements([tmp_path / "float32", tmp_path / "int32"], gpu)
    assert [each.fallen_back for each in placed] == [[], ["Clip"]]


def test_the_checker_takes_the_gpu_that_it_is_offered(gpu, tmp_path):
    write_checker(tmp_path, "fp16")
    program = """
from plainpress.tasks.models.checker import load_checker
print(*(load_checker(device)._session.get_providers()[0] for device in ("cpu", "auto", "cuda")))
"""
    done = cuda_stand_in.run(program, environment=gpu | {"PLAINPRESS_MODELS_DIR": str(tmp_path)})
    assert done.stdout.replace("ExecutionProvider", "").split() == ["CPU", "CUDA", "CUDA"]


def test_the_cuda_extra_asks_for_each_library_in_the_major_version_that_is_loaded():
    """Not through another wheel's dependencies: cuDNN's takes any cuBLAS, and so would take the next CUDA's."""
    import onnxruntime

    extra = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]["cuda"]
    wanted = {each.name: each for each in map(Requirement, extra)}
    runtime = wanted["onnxruntime-gpu"]
    assert version(runtime.name) in runtime.specifier
    for each in map(Requirement, requires(runtime.name)):
        if each.marker and any(each.marker.evaluate({"extra": name}) for name in runtime.extras):
            wanted[each.name] = each

    preloaded = [path[-1] for path in onnxruntime._get_nvidia_dll_paths(is_windows=False)]
    for library in {*cuda_stand_in.linked_libraries(), *preloaded, cuda_stand_in.CUDNN} - {DRIVER}:
        name, major = library.split(".so.")
        offered = [f"{int(major) + step}.99" for step in (-1, 0, 1)]
        assert list(wanted[WHEELS[name]].specifier.filter(offered)) == [f"{major}.99"], library
