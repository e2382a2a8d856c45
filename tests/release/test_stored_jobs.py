"""A job that release 0.1.0 had half done when it was killed."""

import pytest
from pinned import (
    ARCHIVE,
    LEASE,
    OPTIONS,
    V1,
    command,
    ids_in,
    lay_out,
    load,
    part_names,
    present_signature,
    results_in,
    signed_as,
    stamps,
    stored_signature,
)


@pytest.fixture
def out(tmp_path):
    return lay_out(V1 / "job", tmp_path / "out", signed_as(ARCHIVE, stored_signature(ARCHIVE)))


def finish(out):
    said = command("run", ARCHIVE, "-o", out, *OPTIONS, "--jobs", 1, status=1)  # 1 for the unreadable line
    signed, results = present_signature(ARCHIVE), results_in(out)
    assert [(result.id, result.signature) for result in results] == [(each, signed) for each in ids_in(ARCHIVE)]
    assert [result.id for result in results if not result.text] == ["marché", "archive.jsonl:3"]
    assert load(out / "summary.json")["parts"] == part_names(ARCHIVE, signed)
    assert sorted(part.name for part in out.glob("part-*")) == sorted(part_names(ARCHIVE, signed))
    assert not (out / LEASE).exists()
    return said


def test_the_job_is_finished_without_overwrite_and_redone_only_under_another_signature(out):
    before = stamps(out.glob("part-*"))
    said = finish(out)
    if present_signature(ARCHIVE) == stored_signature(ARCHIVE):
        assert "4 results reused (2 of 5 parts)" in said
        assert stamps(before) == before
    else:
        assert "reused" not in said


def test_under_the_present_signature_no_stored_part_is_redone(tmp_path):
    out = lay_out(V1 / "job", tmp_path / "out", signed_as(ARCHIVE, present_signature(ARCHIVE)))
    before = stamps(out.glob("part-*"))
    assert "4 results reused (2 of 5 parts)" in finish(out)
    assert stamps(before) == before


def test_the_stored_state_still_refuses_other_options(out):
    assert "--level was A2 and is now A1" in command("run", ARCHIVE, "-o", out, "--level", "A1", status=2)


def test_the_stored_state_still_refuses_an_input_that_has_lost_articles(out, tmp_path):
    (tmp_path / ARCHIVE.name).write_bytes(b"".join(ARCHIVE.read_bytes().splitlines(keepends=True)[:4]))
    said = command("run", tmp_path / ARCHIVE.name, "-o", out, *OPTIONS, status=2)
    assert "lacks 50% of the articles" in said


def test_the_report_shows_what_the_job_had_stored(out, tmp_path):
    assert "4 articles" in command("report", out, "-o", tmp_path / "page.html")
