import time

import pytest

from plainpress.worker.metadata import parse_time, release_of


@pytest.mark.parametrize(
    "meta",
    [
        *({"embargo": end} for end in ("209901011000", "1800", 73051, "May 5", "01.01.2099", 4070908800000)),
        {"embargo_time": "2099-01-01"},
        {"is_embargoed": True},
        {"params": {"embargo": "2099-01-01"}},
        {"pubDate": "Jul 08 2099"},
        {"date": "2099-1-5"},
    ],
)
def test_it_is_held_back(meta):
    assert release_of(meta) > time.time()


@pytest.mark.parametrize(
    "meta",
    [
        *({"embargo": end} for end in ("2020-01-01 10:00:00 UTC", "0000-00-00 00:00:00", "01/02/2020", "N/A", 1e9)),
        {"embargoed": True, "embargo_until": "2020-01-01"},
        {"date": "soon"},
    ],
)
def test_it_is_free(meta):
    assert release_of(meta) < time.time()


def test_a_date_is_not_guessed():
    assert (parse_time("01/02/2024"), parse_time("2024"), parse_time("01.02.2024").month) == (None, None, 2)
