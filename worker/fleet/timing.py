"""When a scheduled job is due."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from plainpress.tasks.errors import PlainpressError

_EARLY_S = 60  # clocks differ, so a run that starts this much before its time is that time's run


@dataclass(frozen=True)
class Timing:
    cron: str | None = None
    every: float | None = None  # seconds
    timezone: str = "UTC"

    def __str__(self) -> str:
        return self.cron or (f"every {self.every:g} s" if self.every else "-")

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError) as error:
            raise PlainpressError(f"timezone must be a name such as Europe/Berlin, not {self.timezone!r}") from error

    def for_celery(self) -> Any:
        from celery.schedules import ParseException, crontab, schedule  # late, to keep `status` quick

        try:
            return schedule(self.every) if self.every else crontab.from_string(" ".join(str(self.cron).split()))
        except (ValueError, ParseException) as error:
            raise PlainpressError(f'cron = "{self.cron}" is not five fields such as "0 2 * * *": {error}') from error

    def next_after(self, run: float) -> float:
        if self.every:
            return run + self.every
        moment, cron = datetime.fromtimestamp(run + _EARLY_S, self.zone), self.for_celery()
        cron.nowfun, cron.tz = lambda: moment, self.zone
        try:
            return round(moment.timestamp() + float(cron.remaining_estimate(moment).total_seconds()))
        except RuntimeError as error:
            raise PlainpressError(f'cron = "{self.cron}" names a day that never comes') from error
