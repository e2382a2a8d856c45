"""What a run has paid for, and its limit."""

import threading

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.llm import Usage


class Budget:
    """A call's expected tokens count from its start, so that many calls in flight cannot overrun the limit together."""

    def __init__(self, limit: int | None) -> None:
        self._limit, self._counted = limit, 0
        self._lock = threading.RLock()
        self.paid = Usage()

    def reserve(self, expected: Usage) -> None:
        tokens = round(expected.tokens)
        if self._limit and self._count(tokens) - tokens >= self._limit:
            self._count(-tokens)
            raise PlainpressError(
                f"the budget of {self._limit:,} tokens is spent. All answers are stored: run the job again to go on "
                "with a fresh budget"
            )

    def settle(self, expected: Usage, paid: Usage) -> None:
        with self._lock:
            self.paid += paid
        if self._limit:
            self._count(round(paid.tokens) - round(expected.tokens))

    def _count(self, tokens: int) -> int:
        """Returns the new total."""
        with self._lock:
            self._counted += tokens
            return self._counted
