"""Scores of outputs against references. Each takes, for every source, a list of alternative references."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

References = Sequence[Sequence[str]]
Grams = Counter[tuple[str, ...]]

_ORDERS = (1, 2, 3, 4)
_tokeniser = Tokenizer13a()  # type: ignore[no-untyped-call]


def tokens(text: str) -> list[str]:
    return str(_tokeniser(text.lower())).split()


def bleu(outputs: Sequence[str], references: References) -> float:
    """sacreBLEU's corpus score, with its defaults."""
    return float(BLEU(force=True).corpus_score(outputs, list(zip_longest(*references))).score)


def sari(sources: Sequence[str], outputs: Sequence[str], references: References) -> float:
    """SARI (Xu et al. 2016) over the corpus, in lower case, with F1 for deleting as well as for adding and keeping."""
    totals: dict[tuple[str, int], Counter[str]] = {}
    for source, output, answers in zip(sources, outputs, references, strict=True):
        source_tokens, output_tokens, answer_tokens = tokens(source), tokens(output), list(map(tokens, answers))
        for order in _ORDERS:
            # Reference n-grams are summed over all references, so the source and the output are repeated to match.
            given = _grams([source_tokens] * len(answers), order)
            made = _grams([output_tokens] * len(answers), order)
            wanted = _grams(answer_tokens, order)
            operations = {
                "add": (Counter(made.keys() - given.keys()), Counter(wanted.keys() - given.keys())),
                "keep": (given & made, given & wanted),
                "delete": (given - made, given - wanted),
            }
            for name, (done, due) in operations.items():
                counts = totals.setdefault((name, order), Counter())
                counts.update(right=(done & due).total(), done=done.total(), due=due.total())
    return 100 * fmean(_f1(counts["right"], counts["done"], counts["due"]) for counts in totals.values())


def rouge_l(outputs: Sequence[str], references: References) -> float:
    """The mean F1 of the longest common subsequence of lower-case, unstemmed words, against the best reference."""

    def score(output: str, reference: str) -> float:
        made, wanted = (re.findall(r"\w+", text.lower()) for text in (output, reference))
        return _f1(_longest_common(made, wanted), len(made), len(wanted))

    pairs = zip(outputs, references, strict=True)
    return 100 * fmean(max(score(output, answer) for answer in answers) for output, answers in pairs)


def _grams(texts: Sequence[list[str]], order: int) -> Grams:
    return Counter(tuple(text[at : at + order]) for text in texts for at in range(len(text) - order + 1))


def _f1(right: int, done: int, due: int) -> float:
    return 2 * right / (done + due) if right else 0.0


def _longest_common(first: list[str], second: list[str]) -> int:
    """Bit-parallel LCS length. Each row of the DP table is one integer, with a zero bit where the length grows."""
    places: Counter[str] = Counter()
    for position, word in enumerate(first):
        places[word] |= 1 << position
    row = everything = (1 << len(first)) - 1
    for word in second:
        matches = row & places[word]
        row = ((row + matches) | (row - matches)) & everything
    return len(first) - row.bit_count()
