"""`plainpress check`, and `evaluate` on a labelled set. tests/exporter/checker/ has them with the checker."""

import json
from pathlib import Path

import pytest
from conftest import write_jsonl

SOURCE = "The ferry carries 240 people to the island, and it sails on Monday."
RIGHT, WRONG = "The ferry carries 240 people to the island.", "The ferry carries 420 people to the island."


def printed(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_two_texts_or_files_give_the_findings_with_both_sides(cli):
    assert cli("check", SOURCE, RIGHT).stdout == "pair: ok, risk 0.00\n"
    Path("source.html").write_text(f"<p>{SOURCE}</p>")
    Path("easy.txt").write_text(WRONG + "\r\n", encoding="utf-16")
    lines = cli("check", "source.html", "easy.txt", status=1, env={"PYTHONIOENCODING": "ascii"}).stdout.splitlines()
    assert lines == [
        "pair: review, risk 0.95",
        "  number: “420” stands where the source has “240” (error)",
        "    source: 240",
        "    output: 420",
    ]


def test_every_pair_of_a_file_gets_one_line_even_if_it_cannot_be_checked(cli):
    rows = [
        {"id": "right", "source": SOURCE, "output": RIGHT},
        {"id": "wrong", "source": SOURCE, "output": WRONG},
        {"id": "empty", "source": SOURCE, "output": ""},
        {"id": "german", "source": SOURCE, "output": "Die Fähre bringt 240 Menschen auf die Insel."},
        {"id": "no output", "source": SOURCE},
        {"id": "french", "source": "Le bac transporte des gens.", "output": "Le bac.", "lang": "fr"},
    ]
    done = cli("check", write_jsonl("pairs.jsonl", rows), "--json", status=1)
    found = printed(done)
    assert [each["id"] for each in found] == [row["id"] for row in rows]
    assert [each["status"] for each in found] == ["ok", "review", "review", "review", "failed", "failed"]
    assert [each["flags"][0]["kind"] for each in found[1:4]] == ["number", "unsupported", "wrong-language"]
    assert "--output-field" in found[4]["error"]
    assert "6 pairs: 1 ok, 3 review, 2 failed" in done.stderr


def test_a_spreadsheet_of_pairs_can_be_checked(cli):
    Path("pairs.csv").write_text(f"Alt;Leicht\r\n{SOURCE};{WRONG}\r\n", encoding="utf-8-sig")
    fields = ("--source-field", "Alt", "--output-field", "Leicht")
    assert [each["text"] for each in printed(cli("check", "pairs.csv", *fields, "--json", status=1))] == [WRONG]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([SOURCE], "give the output too"), (["two.jsonl", RIGHT], "several articles"), (["lost.txt", RIGHT], "lost.txt")],
)
def test_wrong_arguments_name_their_cause(cli, arguments, cause):
    write_jsonl("two.jsonl", [{"text": SOURCE}, {"text": RIGHT}])
    assert cause in cli("check", *arguments, status=2).stderr


def test_evaluate_scores_the_checks_beside_word_overlap(cli):
    outputs = [(RIGHT, True), ("The ferry sails on Monday.", True), (WRONG, False), ("The island sails.", False)]
    rows = [{"source": SOURCE, "output": output, "faithful": label, "lang": "en"} for output, label in outputs]
    done = cli("evaluate", write_jsonl("set.jsonl", rows), "--dev", "set.jsonl", "--json")
    scores = json.loads(done.stdout)["scores"]
    assert [scores["checks"][name] for name in ("balanced", "caught", "alarms")] == [75, 50, 0]
    assert scores["word overlap, dev threshold"]["balanced"] == 75
    assert "plainpress model add checker" in done.stderr
    assert "both faithful and unfaithful" in cli("evaluate", write_jsonl("half.jsonl", rows[:2]), status=2).stderr
