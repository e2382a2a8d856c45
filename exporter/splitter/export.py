"""Writing the network as two ONNX graphs, and checking them against torch."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from plainpress.exporter.splitter.examples import Example
from plainpress.exporter.splitter.network import SplitterNetwork
from plainpress.exporter.splitter.training import network_inputs
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models.sessions import open_session
from plainpress.tasks.steps.splitting.gru import DECODER, ENCODER
from plainpress.tasks.steps.splitting.symbols import Vocabulary

TOLERANCE = 1e-4  # on any action's probability

_STEP_INPUTS = ("previous", "last", "furthest", "breaks")
_AXES = {
    "features": {0: "sentences", 1: "tokens"},
    "memory": {0: "sentences", 1: "tokens"},
    "lengths": {0: "sentences"},
    "state": {1: "sentences"},
    "next_state": {1: "sentences"},
    "scores": {0: "sentences", 1: "steps", 2: "actions"},
    **{name: {0: "sentences", 1: "steps"} for name in _STEP_INPUTS},
}


@torch.no_grad()
def export(network: SplitterNetwork, example: Example, vocabulary: Vocabulary, folder: Path) -> None:
    network.eval()
    given = {name: torch.from_numpy(array) for name, array in network_inputs([example], vocabulary).items()}
    given["memory"], given["state"] = network.encoder(given["features"], given["lengths"])
    graphs = [
        (network.encoder, ENCODER, ["features", "lengths"], ["memory", "state"]),
        (network.decoder, DECODER, ["memory", "lengths", "state", *_STEP_INPUTS], ["scores", "next_state"]),
    ]
    for module, name, inputs, outputs in graphs:
        with warnings.catch_warnings(action="ignore"):  # tracer warnings; `verify` checks the export
            torch.onnx.export(
                module,
                tuple(given[name] for name in inputs),
                folder / name,
                input_names=inputs,
                output_names=outputs,
                dynamic_axes={name: _AXES[name] for name in inputs + outputs},
                opset_version=18,
                dynamo=False,  # the tracer writes ONNX's own GRU operator, for any length
            )


@torch.no_grad()
def verify(network: SplitterNetwork, examples: Sequence[Example], vocabulary: Vocabulary, folder: Path) -> float:
    """The largest difference from torch, over both uses of the decoder: a whole sequence, and step by step."""
    given = network_inputs(examples, vocabulary)
    expected = network.eval()(**{name: torch.from_numpy(array) for name, array in given.items()}).exp().numpy()
    decoder = open_session(folder / DECODER)
    memory, state = open_session(folder / ENCODER).run(None, {name: given[name] for name in ("features", "lengths")})
    source = {"memory": memory, "lengths": given["lengths"]}
    at_once, _ = decoder.run(None, {**source, "state": state, **{name: given[name] for name in _STEP_INPUTS}})
    by_step = []
    for step in range(expected.shape[1]):
        inputs = {name: given[name][:, step : step + 1] for name in _STEP_INPUTS}
        scores, state = decoder.run(None, {**source, "state": state, **inputs})
        by_step.append(scores)
    difference = float(np.abs(np.exp([at_once, np.concatenate(by_step, axis=1)]) - expected).max())
    if not difference <= TOLERANCE:
        raise PlainpressError(f"the ONNX export differs from torch by {difference:.2g}, more than {TOLERANCE}")
    return difference
