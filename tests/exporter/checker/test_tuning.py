"""The stories, the training on them, and the graph that is written from its result."""

import random
from dataclasses import replace

import numpy as np
import pytest

from plainpress import PlainpressError
from plainpress.exporter.checker.base import ADAPTER, locate_base
from plainpress.exporter.checker.corpus import CORPUS, read_stories
from plainpress.exporter.checker.examples import FAITHFUL, draw_examples
from plainpress.exporter.checker.install import add_checker
from plainpress.tasks.checks.meaning.layout import FAULTS
from plainpress.tasks.models.checker import Checker

STORY = """\
# ferry
S1 The ferry hit the pier, police believe.
S2 Its owner denies that.
1 | 1 | Police think the ship hit the pier.
2 | 2 | The owner says no.
! certainty | 1 | The ship hit the pier.
! invention | +1 | It sank.
! omission | -2 |
= | 2 | Its owner says this is wrong.
"""


@pytest.fixture
def stories(tmp_path):
    (tmp_path / "ferry.txt").write_text(STORY, encoding="utf-8-sig", newline="\r\n")
    return read_stories(tmp_path / "ferry.txt")


def test_variants_replace_add_and_remove_sentences(stories):
    [story] = stories
    first, second = story.rewrite
    assert [variant.applied(story.rewrite) for variant in story.variants] == [
        ["The ship hit the pier.", second],
        [first, "It sank.", second],
        [first],
        [first, "Its owner says this is wrong."],
    ]


@pytest.mark.parametrize(
    "line", ["! noun | 3 | No such sentence.", "3 | 9 | No such source.", "! verb | 1 | Hm.", "Hm."]
)
def test_a_wrong_line_is_named(tmp_path, line):
    (tmp_path / "wrong.txt").write_text(STORY + line)
    with pytest.raises(PlainpressError, match="line 10"):
        read_stories(tmp_path / "wrong.txt")


def test_drawn_examples_carry_the_labels_of_their_sentences(stories):
    chance, seen = random.Random(0), set()
    for _ in range(200):
        for each in draw_examples(stories[0], stories[0], lambda text: list(text.encode()), chance):
            if len(each.encoded.source) == 2:
                texts = (bytes(each.encoded.tokens[place]).decode() for place in each.encoded.output)
                seen |= set(zip(texts, each.faults, strict=True))
    assert seen >= {
        ("The ship hit the pier.", FAULTS.index("certainty")),
        ("It sank.", FAULTS.index("invention")),
        ("Its owner says this is wrong.", FAITHFUL),
    }
    assert not seen & {("The ship hit the pier.", FAITHFUL), ("It sank.", FAITHFUL)}


@pytest.mark.slow
def test_the_shipped_adapter_is_of_the_default_recipe_and_the_shipped_stories():
    from safetensors import safe_open

    from plainpress.exporter.checker.training import Recipe

    count = sum(len(read_stories(path)) for path in CORPUS.glob("*.txt"))
    expected = {name: str(value) for name, value in (vars(Recipe()) | {"stories": count}).items()}
    assert safe_open(ADAPTER, "numpy").metadata() == expected


@pytest.mark.slow
def test_training_resumes_and_its_graph_agrees_with_torch(stories, tmp_path, monkeypatch):
    import torch

    from plainpress.exporter.checker import training

    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    monkeypatch.setattr(training, "_CHECKPOINT_STEPS", 2)
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(tmp_path))
    base, recipe, out = (
        locate_base(),
        training.Recipe(layers=2, steps=4, learning_rate=0.01),
        tmp_path / "a.safetensors",
    )

    def interrupt(done):
        if done == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        training.train_checker(base, stories, recipe, out, interrupt)
    with pytest.raises(PlainpressError, match="other options"):
        training.train_checker(base, stories, replace(recipe, seed=2), out, print)
    steps = []
    network = training.train_checker(base, stories, recipe, out, steps.append)
    assert steps == [3, 4]
    assert all(weights.any() for name, weights in network.tuned_weights().items() if ".1." in name)

    checker = Checker(add_checker(str(base), out, "fp32"))
    tokens = checker.tokenise(STORY * 4)  # long enough for the distances that share a bucket
    np.testing.assert_allclose(checker.read(tokens), network([tokens])[0].detach(), atol=0.02)


@pytest.mark.slow
def test_the_network_starts_as_the_base_model(monkeypatch):
    import torch
    import transformers

    from plainpress.exporter.checker.network import Network

    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    network, tokens = Network(locate_base(), 2, 1), list(range(1, 3000, 10))
    stock = transformers.AutoModel.from_pretrained(locate_base(), num_hidden_layers=2, dtype=torch.float32)
    expected = network.head(stock(torch.tensor([tokens])).last_hidden_state)
    torch.testing.assert_close(network([tokens]), expected, atol=1e-3, rtol=0)
