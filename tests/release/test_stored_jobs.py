"""A job that release 0.1.0 had half done when it was killed."""

import shutil

import pytest
from pinned import ARCHIVE, LEASE, OPTIONS, V1, assert_is_finished, command, results_in, signatures_in, stored_signature


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(V1 / "job", tmp_path / "out")


def finish(out, *more):
    said = command("run", ARCHIVE, "-o", out, *OPTIONS, "--jobs", 1, *more, status=1)  # 1 for the unreadable line
    assert_is_finished(out, ARCHIVE)
    assert [result.id for result in results_in(out) if not result.text] == ["marché", "archive.jsonl:3"]
    assert not (out / LEASE).exists()
    return said


def test_the_job_is_finished_without_overwrite_under_the_present_rules(out):
    finish(out)
    assert stored_signature(ARCHIVE) not in signatures_in(out)


def test_with_keep_existing_no_stored_article_is_redone(out):
    assert "4 results reused" in finish(out, "--keep-existing")
    assert signatures_in(out).count(stored_signature(ARCHIVE)) == 3  # the fourth is the unreadable line


def test_the_stored_state_still_refuses_other_options(out):
    assert "--level was A2 and is now A1" in command("run", ARCHIVE, "-o", out, "--level", "A1", status=2)


def test_the_stored_state_still_refuses_an_input_that_has_lost_articles(out, tmp_path):
    (tmp_path / ARCHIVE.name).write_bytes(b"".join(ARCHIVE.read_bytes().splitlines(keepends=True)[:4]))
    said = command("run", tmp_path / ARCHIVE.name, "-o", out, *OPTIONS, status=2)
    assert "lacks 50% of the articles" in said


def test_the_report_shows_what_the_job_had_stored(out, tmp_path):
    assert "4 articles" in command("report", out, "-o", tmp_path / "page.html")
