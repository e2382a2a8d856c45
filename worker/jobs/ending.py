"""How a job has ended, as a webhook is told."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self

from plainpress.tasks.errors import AnswersAwaitedError, PlainpressError
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.urls import redact
from plainpress.worker.webhook import Webhook

FORMAT = 1

Outcome = Literal["done", "failed", "refused", "cancelled", "awaiting"]

_IN_WORDS: dict[Outcome, str] = {
    "done": "is done",
    "failed": "has failed",
    "refused": "was refused",
    "cancelled": "was cancelled",
    "awaiting": "waits for answer files",
}
_LOOK_ALIKES = str.maketrans("`<>&@[]", "'‹›＆＠()")  # chats read some of these even in code
_MOST_QUOTED = 300


@dataclass(frozen=True, kw_only=True)
class Ending:
    id: str = field(default_factory=lambda: uuid.uuid4().hex)  # the same in each repeat of the message
    job: str | None = None  # its id on the fleet
    state: Outcome
    inputs: Sequence[str]
    out: str
    error: str | None = None
    progress: Progress

    def message(self) -> dict[str, Any]:
        own = asdict(self)
        progress = own.pop("progress") | {"done": self.progress.done}
        message: dict[str, Any] = _redacted(progress | own)
        return {"format": FORMAT, "text": self._text()} | message

    def _text(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.progress.counts.items() if count)
        sentence = f"plainpress: the job for {_quoted(self.out)} {_IN_WORDS[self.state]}"
        return sentence + (f" ({counts})" if counts else "") + (f": {_quoted(self.error)}" if self.error else ".")


@dataclass
class LocalEnding:
    """A block in which a job runs on this machine. However it is left, the webhook is told."""

    webhook: Webhook | None
    inputs: Sequence[str]
    out: str
    progress: Progress = field(default_factory=Progress)

    def following(self, on_progress: Callable[[Progress], None]) -> Callable[[Progress], None]:
        """So that a job which fails is told with its counts so far."""

        def follow(progress: Progress) -> None:
            self.progress = progress
            on_progress(progress)

        return follow

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if self.webhook:
            state, cause = _outcome(error)
            ending = Ending(state=state, inputs=self.inputs, out=self.out, error=cause, progress=self.progress)
            self.webhook.send(ending.message())


def cause_of(error: BaseException) -> str:
    return str(error) if isinstance(error, PlainpressError | OSError) else repr(error)


def _outcome(error: BaseException | None) -> tuple[Outcome, str | None]:
    if error is None:
        return "done", None
    if isinstance(error, KeyboardInterrupt):
        return "cancelled", None
    return "awaiting" if isinstance(error, AnswersAwaitedError) else "failed", cause_of(error)


def _quoted(text: str) -> str:
    """As code on one line, which a chat does not take for markup, a link or a mention."""
    line = "".join(letter if letter.isprintable() else " " for letter in redact(text)).translate(_LOOK_ALIKES)
    return f"`{line[:_MOST_QUOTED].strip()}{'…' * (len(line) > _MOST_QUOTED)}`"


def _redacted(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _redacted(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_redacted, value))
    return redact(value) if isinstance(value, str) else value
