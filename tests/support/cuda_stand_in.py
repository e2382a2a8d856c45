"""Stand-ins for NVIDIA's libraries, on which ONNX Runtime's real CUDA provider opens sessions without a GPU.

It then optimises a graph, and gives each node to a provider, as it does on a GPU. No kernel computes anything.
"""

import os
import re
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import onnx

PROVIDER = Path(find_spec("onnxruntime").origin).parent / "capi" / "libonnxruntime_providers_cuda.so"
CUDNN = "libcudnn.so.9"  # not linked: the provider opens it when a kernel needs it

_OPEN = """
import sys, onnxruntime
from plainpress.tasks.models.sessions import open_session

for number, graph in enumerate(sys.argv[2:]):
    options = onnxruntime.capi.onnxruntime_pybind11_state.SessionOptions()
    options.log_severity_level, options.optimized_model_filepath = 0, f"{sys.argv[1]}/{number}.onnx"
    onnxruntime.SessionOptions = lambda: options
    open_session(graph, cuda=True)
"""


class Placement(NamedTuple):
    """The operators of a graph's nodes, after ONNX Runtime's optimisation."""

    on_gpu: list[str]
    fallen_back: list[str]  # on the CPU, for want of a CUDA kernel for their operator, version or types
    shape_arithmetic: list[str]  # on the CPU by ONNX Runtime's choice: their few numbers are there already
    copies: list[str]  # the nodes that it adds between the two


def linked_libraries():
    return re.findall(r"NEEDED.*\[(lib(?:cu|nv).*)\]", _readelf("--dynamic"))


def build(folder):
    """Gives the environment for a process that loads them. A call that the C file lacks succeeds and does nothing."""
    calls = re.findall(r" UND (_*cu\w+)", _readelf("--dyn-syms"))
    calls += re.findall(r"\]  (cudnn[A-Z]\w+)$", _readelf("--string-dump=.rodata"), re.M)
    source = folder / "idle.c"
    source.write_text("".join(f"__attribute__((weak)) int {call}() {{ return 0; }}\n" for call in set(calls)))
    subprocess.run(["cc", "-c", "-fPIC", source, Path(__file__).with_suffix(".c")], cwd=folder, check=True)
    for name in (*linked_libraries(), CUDNN):
        versioned = f"-Wl,-soname,{name},--default-symver"  # as NVIDIA's are
        subprocess.run(["cc", "-shared", versioned, "-o", name, *folder.glob("*.o")], cwd=folder, check=True)
    # Preloaded, so that they also win where the `cuda` extra is installed.
    return os.environ | {"LD_PRELOAD": " ".join(map(str, folder.glob("lib*")))}


def run(program, *arguments, environment):
    """Python in a process of its own: one that has failed to load the provider does not try again."""
    command = [sys.executable, "-c", program, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr[-3000:]
    return done


def placements(graphs, environment):
    """ONNX Runtime gives the final placement only in its log, and the final nodes only in a saved graph."""
    with tempfile.TemporaryDirectory() as folder:
        logs = run(_OPEN, folder, *graphs, environment=environment).stderr.split("Initializing session.")[1:]
        saved = [onnx.load(f"{folder}/{number}.onnx", load_external_data=False) for number in range(len(graphs))]
    return [_placement(model.graph.node, log) for model, log in zip(saved, logs, strict=True)]


def _placement(nodes, log):
    placed = re.findall(r"placed on \[(\w+)ExecutionProvider\]\. Number of nodes: (\d+)\n((?:.*\]   \w+ \(.*\n)*)", log)
    assert sum(int(count) for _, count, _ in placed) == len(nodes), "ONNX Runtime's log has changed"
    on_cpu = set()
    for provider, count, listed in placed:
        if provider != "CUDA":  # the nodes are not listed if one provider has them all
            on_cpu = set(re.findall(r"\]   \w+ \((.*)\)", listed)) or {node.name for node in nodes}
            assert len(on_cpu) == int(count)
    chosen = on_cpu & set(re.findall(r"Force fallback to CPU execution for node: (\S+)", log))
    return Placement(
        on_gpu=[node.op_type for node in nodes if node.name not in on_cpu],
        fallen_back=[node.op_type for node in nodes if node.name in on_cpu - chosen],
        shape_arithmetic=[node.op_type for node in nodes if node.name in chosen],
        copies=[f"{node.op_type} {node.input[0]}" for node in nodes if node.op_type.startswith("Memcpy")],
    )


def _readelf(option):
    return subprocess.check_output(["readelf", "--wide", option, PROVIDER], text=True, errors="replace")
