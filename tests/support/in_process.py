"""Jobs in the test's own process, on one pool that loads its models once."""

import pytest

from plainpress import Settings
from plainpress.worker.jobs.pool import Pool
from plainpress.worker.jobs.runner import run_job


@pytest.fixture(scope="session")
def run():
    with Pool(1) as pool:

        def run(given, out, **options):
            return run_job([str(given)], str(out), Settings(task="split", device="cpu"), pool, lease_s=0.3, **options)

        yield run
