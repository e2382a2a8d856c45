import random

import pytest

from plainpress import Article, Settings
from plainpress.worker.input.sources.source import Sourced
from plainpress.worker.jobs.batches import USUAL_SIZE, plan_batches
from plainpress.worker.jobs.survey import survey


def named(article, name="in.jsonl"):
    return Sourced(name, article, None)


def archive(count, size=2000):
    return [named(Article(f"{number} " + "x" * size, id=str(number))) for number in range(count)]


def keys(entries, salt="s"):
    return [batch.key for batch in plan_batches(entries, salt)]


@pytest.mark.parametrize("size", [10, 2000, 40_000])
def test_batches_hold_every_article_in_order_and_within_bounds(size):
    entries = archive(3_000_000 // (size + 50), size)
    batches = list(plan_batches(entries, "s"))
    assert [entry for batch in batches for entry in batch.entries] == entries
    assert 25 < len(batches) < 70
    assert all((len(batch.entries) - 1) * size < 4 * USUAL_SIZE for batch in batches)


def test_one_edit_disturbs_only_its_own_batch():
    entries, chance, disturbed = archive(600), random.Random(3), []
    before = set(keys(entries))
    for trial in range(90):
        edited, at = list(entries), chance.randrange(len(entries))
        new = [named(Article(f"new {trial} " + "y" * 2000))]
        edited[at : at + (trial % 3 > 0)] = new if trial % 3 < 2 else []  # insert, change, remove
        disturbed.append(len(set(keys(edited)) - before))
    assert max(disturbed) <= 3
    assert sum(disturbed) < 1.2 * len(disturbed)


def test_identical_batches_get_different_keys():
    found = keys([named(Article("x" * 300_000))] * 3)
    assert len(set(found)) == 3


def test_a_key_covers_the_options_and_every_field_but_not_the_source():
    variants = [
        keys([named(Article("x"))]),
        keys([named(Article("x"))], "t"),
        keys([named(Article("x", level="A1"))]),
        keys([named(Article("x", meta={"version": 2}))]),
    ]
    assert len({key for [key] in variants}) == len(variants)
    assert keys([named(Article("x"), "renamed.jsonl")]) == variants[0]


@pytest.mark.parametrize(("count", "error"), [(200, 0), (30_000, 0.02)])
def test_the_missing_share_is_exact_for_a_small_archive_and_close_for_a_large_one(count, error):
    entries = archive(count + count // 5, 1)
    earlier = survey(entries[:count], Settings(), {}).rolls
    assert len(earlier["articles"].sample) <= 2000
    assert survey(entries[count // 5 :], Settings(), earlier).missing == {
        "sources": 0,
        "articles": pytest.approx(0.2, abs=error),
    }
