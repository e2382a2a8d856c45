"""The schedules' figures for Prometheus. They come from Redis, so every worker gives the same."""

import time
from collections.abc import Iterator
from typing import get_args

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from plainpress.worker.fleet.schedule_store import ScheduleRecord, ScheduleStore
from plainpress.worker.jobs.ending import Outcome

_GAUGES = {  # each with the record's field. A field that is None gives no series
    "due_timestamp_seconds": ("due", "When the next run must start."),
    "beat_timestamp_seconds": ("listed", "When its beat was last alive."),
    "unfinished_timestamp_seconds": ("unfinished_since", "The first run since the last job that was done."),
    "waiting": ("is_waiting", "1 if its job is open and nobody works on it."),
    "failed_articles": ("failed_articles", "In its last job that was done."),
}


class ScheduleMetrics(Collector):
    """A scrape does not wait for Redis. It gets the last reading, or nothing once that is older than `fresh_s`."""

    def __init__(self, schedules: ScheduleStore, fresh_s: float) -> None:
        self._schedules, self._fresh_s = schedules, fresh_s
        self._records: list[ScheduleRecord] = []
        self._fresh_until = 0.0

    def refresh(self) -> None:
        self._records = self._schedules.current()
        self._fresh_until = time.monotonic() + self._fresh_s

    def collect(self) -> Iterator[GaugeMetricFamily]:
        if (
            time.monotonic() > self._fresh_until
        ):  # an old failure would keep an alert firing, and an old success hide one
            return
        records = self._records
        yield GaugeMetricFamily("plainpress_schedules", "Schedules that Redis knows.", len(records))
        for name, (field, meaning) in _GAUGES.items():
            gauge = GaugeMetricFamily(f"plainpress_schedule_{name}", meaning, labels=["schedule"])
            for record in records:
                if (value := getattr(record, field)) is not None:
                    gauge.add_metric([record.name], float(value))
            yield gauge
        outcomes = GaugeMetricFamily(
            "plainpress_schedule_outcome", "1 for how its last run ended.", labels=["schedule", "outcome"]
        )
        for record in records:
            for outcome in (*get_args(Outcome), "lost"):
                outcomes.add_metric([record.name, outcome], float(record.outcome == outcome))
        yield outcomes
