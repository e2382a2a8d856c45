"""How many requests may be in flight. The limit halves when a server pushes back, and grows again as it answers."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LOOK_EVERY_S = 0.5


class Throttle:
    def __init__(self, most: int) -> None:
        self._most, self.limit = most, float(most)
        self._in_flight = 0
        self._halved = self._paused_until = 0.0
        self._changed = threading.Condition()

    @contextmanager
    def slot(self, check: Callable[[], None]) -> Iterator[None]:
        """`check` may raise, to end the wait."""
        with self._changed:
            check()
            while (pause := self._paused_until - time.monotonic()) > 0 or self._in_flight >= int(self.limit):
                self._changed.wait(min(pause, _LOOK_EVERY_S) if pause > 0 else _LOOK_EVERY_S)
                check()
            self._in_flight += 1
        try:
            yield
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify(2)  # the limit may have grown too

    def speed_up(self) -> None:
        with self._changed:
            self.limit = min(self._most, self.limit + 1 / self.limit)

    def slow_down(self, sent: float, pause_s: float) -> None:
        """For a request that was sent at `sent`. Those that were in flight together halve the limit only once."""
        with self._changed:
            now = time.monotonic()
            self._paused_until = max(self._paused_until, now + pause_s)
            if sent > self._halved:
                self.limit, self._halved = max(1.0, self.limit / 2), now
