from conftest import write_jsonl

from plainpress.exporter.generator.student_pairs import rewrites_of, splits
from plainpress.exporter.parallel import Row

SOURCE = [
    "The council purchased the old harbour for £4 million.",
    "About 300 people attended the meeting on Monday.",
    "“We are absolutely delighted with the outcome,” said the mayor.",
    "Fishing boats will return in spring.",
]


def test_only_sound_rewrites_become_pairs_and_quotations_stay():
    easy = [
        "The council bought the old harbour for £4 million.",
        "About 500 people attended the meeting on Monday.",
        "“We are very happy with the outcome,” said the mayor.",
    ]
    found = rewrites_of([Row(" ".join(SOURCE), ((" ".join(easy),),), level="A2")])
    assert {each.source: each.targets["A2"] for each in found} == {SOURCE[0]: easy[0], SOURCE[2]: SOURCE[2]}


def test_a_split_that_adds_a_fact_or_leaves_a_fragment_is_left_out(tmp_path):
    rows = [
        ("Ely is a city and has a river .", ["Ely is a city .", "It has a river ."]),
        ("Ely is a city and has a river .", ["Ely is a city .", "It has a long river ."]),
        ("Ely is a city , founded in 673 .", ["Ely is a city .", "Founded in 673 ."]),
    ]
    file = write_jsonl(tmp_path / "splits.jsonl", [{"source": each, "references": [made]} for each, made in rows])
    assert [each.targets["A2"] for each in splits(file)] == ["Ely is a city. It has a river."]
