"""A token budget that all workers of one submission draw on."""

from plainpress.worker.fleet.job_store import KEPT_S, PREFIX, JobStore
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.llm.budget import Budget


class JobBudget(Budget):
    def __init__(self, job_store: JobStore, record: JobRecord) -> None:
        super().__init__(record.spec.settings.llm_budget)
        self._client, self._key = job_store.client, f"{PREFIX}tokens:{record.id}:{record.ticket}"

    def _count(self, tokens: int) -> int:
        total = int(self._client.incrby(self._key, tokens))
        self._client.expire(self._key, KEPT_S)
        return total
