"""`make ranker`: fits the ranker on labelled edits of the rules.

python -m plainpress.exporter.splitter.ranker DATA           fits it, and prints its cross-validated ablation
python -m plainpress.exporter.splitter.ranker DATA --draw N  prints N edits of each language that have no label yet
"""

import argparse
import hashlib
import json
import random
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plainpress.exporter.parallel import read_rows
from plainpress.tasks.analysis.parsing import Parser
from plainpress.tasks.languages import get_language
from plainpress.tasks.settings import Settings
from plainpress.tasks.steps.splitting.proposal import Proposal
from plainpress.tasks.steps.splitting.ranker import WEIGHTS, features
from plainpress.tasks.steps.splitting.splitter import Splitter, splitter_folder
from plainpress.tasks.text.sentences import find_sentences

LABELS = Path(__file__).with_name("ranker_labels.txt")  # an edit's hash, and 1 if it is right

_SETS = {"en": "onestopenglish.en.train", "de": "klexikon.de.train", "pt": "porsimples.pt.train"}
_SENTENCES = 5000  # of each set
_PENALTY, _STEPS, _FOLDS = 2.0, 25, 10
_LEAST_CHANCE = 0.7


def edits_of(data: Path, code: str) -> dict[str, Proposal]:
    """By their hashes: those that the guard lets pass, with the ranker switched off."""
    language, splitter = get_language(code), Splitter(splitter_folder(Settings()))
    proposed: list[Proposal] = []
    splitter.on_proposals, splitter.least_chance = proposed.extend, 0
    texts = sorted({row.source for row in read_rows(data / "documents" / f"{_SETS[code]}.jsonl.gz", code)})
    sentences = [found.passage for text in texts for found in find_sentences(text, language.sentence_rules)]
    chosen = random.Random(1).sample(sentences, min(_SENTENCES, len(sentences)))
    splitter.split(chosen, language, language.profiles["A2"], "safe", Parser(language).parse)
    passed = (each for each in proposed if each.pieces and not each.refusal and each.edit.form != "colon")
    return {hashlib.sha256(shown(each).encode()).hexdigest()[:8]: each for each in passed}


def shown(proposal: Proposal) -> str:
    first, *rest = (piece.text for piece in proposal.pieces)
    opening = first if proposal.edit.form == "sentences" else f"{first.removesuffix('.')}:"
    return f"{proposal.sentence.passage.text}\n  {' / '.join([opening, *rest])}"


def fit(rows: NDArray[np.float64], labels: NDArray[np.float64]) -> NDArray[np.float64]:
    """By Newton's method. The first column is the offset's, and has no penalty."""
    weights, penalty = np.zeros(rows.shape[1]), np.diag([1e-6] + [_PENALTY] * (rows.shape[1] - 1))
    for _ in range(_STEPS):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chances * (1 - chances)) @ rows + penalty
        weights += np.linalg.solve(curvature, rows.T @ (labels - chances) - penalty @ weights)
    return weights


def print_ablation(rows: NDArray[np.float64], labels: NDArray[np.float64], names: Sequence[str]) -> None:
    """The share of the edits that can be kept, best first, at each precision."""
    variants: dict[str, Callable[[str], bool]] = {
        "by rule": lambda name: name.startswith(("rule", "language", "form")),
        "by the GRU": lambda name: name == "gru",
        "the ranker without the GRU": lambda name: name != "gru",
        "the ranker": lambda name: True,
    }
    print(f"{len(labels)} edits, {labels.mean():.1%} right")
    folds = np.random.default_rng(1).permutation(len(labels)) % _FOLDS
    for variant, takes in variants.items():
        own, odds = rows[:, [True, *map(takes, names)]], np.zeros(len(labels))
        for fold in range(_FOLDS):
            odds[folds == fold] = own[folds == fold] @ fit(own[folds != fold], labels[folds != fold])
        precision = np.cumsum(labels[np.argsort(-odds)]) / np.arange(1, len(labels) + 1)
        kept = {bar: (np.flatnonzero(precision >= bar).max(initial=-1) + 1) / len(labels) for bar in (0.93, 0.95, 0.97)}
        print(f"  {variant}: " + ", ".join(f"{share:.0%} kept at {bar:.0%}" for bar, share in kept.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--draw", type=int)
    given = parser.parse_args()
    known = dict(line.split() for line in LABELS.read_text().splitlines())
    edits = {code: edits_of(given.data, code) for code in _SETS}
    if given.draw:
        for code, own in edits.items():
            for name in sorted(own.keys() - known.keys())[: given.draw]:
                print(f"{code} {name} {shown(own[name])}")
        return
    labelled = [(features(each), known[name]) for own in edits.values() for name, each in own.items() if name in known]
    names = sorted({name for found, _ in labelled for name in found})
    rows = np.array([[1, *(found.get(name, 0) for name in names)] for found, _ in labelled], dtype=np.float64)
    labels = np.array([float(label) for _, label in labelled])
    print_ablation(rows, labels, names)
    offset, *weights = (round(float(weight), 3) for weight in fit(rows, labels))
    model = {"least": _LEAST_CHANCE, "offset": offset, "weights": dict(zip(names, weights, strict=True))}
    WEIGHTS.write_text(json.dumps(model, indent=1) + "\n")


if __name__ == "__main__":
    main()
