import json
import random
from pathlib import Path

import pytest
from conftest import write_jsonl

from plainpress.exporter import metrics

SOURCE = "The bridge was opened on Monday after many repairs, but heavy lorries must still take the ring road."
PIECES = ["The bridge was opened on Monday after many repairs.", "But heavy lorries must still take the ring road."]


def test_sari_by_a_count_on_paper():
    # Unigrams: add x of {x, y}: 2/3; keep {a, b} of {a}: 2/3; delete {c} of {b, c}: 2/3.
    # Bigrams: add {bx} of {ax, xy}: 0; keep {ab} of none: 0; delete {bc} of {ab, bc}: 2/3. Trigrams: only delete, 1.
    assert metrics.sari(["a b c"], ["A b x"], [["a x y"]]) == pytest.approx(100 * (4 * 2 / 3 + 1) / 12)


def test_sari_weighs_a_word_by_the_references_that_have_it():
    # Keep: a twice and b twice, of a twice and b once: 6/7. The bigram: twice, of once: 2/3.
    assert metrics.sari(["a b"], ["a b"], [["a b", "a"]]) == pytest.approx(100 * (6 / 7 + 2 / 3) / 12)


def test_the_reference_itself_scores_full_marks():
    answer = " ".join(PIECES)
    scores = metrics.bleu([answer], [[answer]]), metrics.rouge_l([answer], [["other", answer]])
    assert scores == pytest.approx((100, 100))
    assert metrics.sari(["a b c d e f"], ["a b c d x y"], [["a b c d x y"]]) == 100


def test_rouge_l_agrees_with_the_plain_table():
    chance = random.Random(5)
    for _ in range(200):
        made, wanted = (chance.choices("abcd", k=chance.randint(1, 20)) for _ in range(2))
        row = [0] * (len(wanted) + 1)
        for word in made:
            above = list(row)
            for at, other in enumerate(wanted):
                row[at + 1] = above[at] + 1 if word == other else max(above[at + 1], row[at])
        expected = 200 * row[-1] / (len(made) + len(wanted))
        assert metrics.rouge_l([" ".join(made)], [[" ".join(wanted)]]) == pytest.approx(expected)


def test_a_split_set_is_scored_beside_the_unchanged_input(cli):
    write_jsonl("set.jsonl", [{"source": SOURCE, "references": [PIECES]}])
    scores = json.loads(cli("evaluate", "set.jsonl", "--json").stdout)["scores"]
    assert list(scores) == ["plainpress", "unchanged input"]
    assert [scores["plainpress"][name] for name in ("BLEU", "#S/C", "#T/S", "%SAME")] == [100, 2, 10, 0]
    assert [scores["unchanged input"][name] for name in ("#S/C", "#T/S", "%SAME")] == [1, 20, 100]


def test_another_systems_documents_are_matched_by_id_and_scored_beside_the_lead(cli):
    rows = [
        {
            "id": name,
            "lang": "en",
            "source": f"It was {name} here today. It is late.",
            "target": f"It was {name} here today.",
        }
        for name in ("hot", "wet")
    ]
    write_jsonl("set.jsonl", rows)
    write_jsonl("theirs.jsonl", [{"id": row["id"], "output": row["target"]} for row in reversed(rows)])
    table = cli("evaluate", "set.jsonl", "--outputs", "theirs.jsonl").stdout.splitlines()
    assert table[1].split() == ["BLEU", "SARI", "ROUGE-L", "#S/C", "#T/S", "%SAME"]
    assert table[2].split()[:2] == ["theirs.jsonl", "100.00"]
    assert table[4].split()[:3] == ["lead", "sentences", "100.00"]

    Path("short.txt").write_text("One line.\n")
    assert (
        "has 1 outputs, and the set has 2 rows"
        in cli("evaluate", "set.jsonl", "--outputs", "short.txt", status=2).stderr
    )
