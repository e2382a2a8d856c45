"""What Redis knows of a job. A record's size does not grow with the number of articles."""

import hashlib
import json
import uuid
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from plainpress.tasks.settings import Settings
from plainpress.tasks.stored import known_fields
from plainpress.worker.backends.lease import LeasedRecord
from plainpress.worker.input.options import InputOptions
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.urls import is_redis, redact

State = Literal["waiting", "running", "done", "failed", "cancelled"]

KINDS = ("cpu", "gpu")
LANES = ("express", "standard")  # workers look at their queues in sorted order
_MOST_EXPRESS_ARTICLES = 100


def queues_of(kinds: list[str] | tuple[str, ...]) -> list[str]:
    return [f"{kind}-{lane}" for kind in kinds for lane in LANES]


@dataclass(frozen=True)
class JobSpec:
    """What was asked for. Paths are absolute."""

    inputs: list[str]
    out: str
    options: dict[str, Any]  # the fields of Settings
    signature: str
    follow: bool = False
    overwrite: bool = False
    reading: dict[str, Any] = field(default_factory=dict)  # the fields of InputOptions that are set
    update: bool = False
    keep_existing: bool = False
    reread: bool = False

    @property
    def id(self) -> str:
        """The same whenever the same job is submitted."""
        places = map(redact, [*self.inputs, self.out])
        switches = [name for name in ("update", "keep_existing", "reread") if getattr(self, name)]
        named = json.dumps([*places, self.signature, self.follow, *self.reading.items(), *switches])
        return hashlib.sha256(named.encode()).hexdigest()[:12]

    @property
    def settings(self) -> Settings:
        return Settings(**known_fields(Settings, self.options))

    @property
    def input_options(self) -> InputOptions:
        return InputOptions(**known_fields(InputOptions, self.reading))

    @property
    def rerun(self) -> Rerun:
        return Rerun(**known_fields(Rerun, vars(self)))

    @property
    def reads_a_stream(self) -> bool:
        return is_redis(self.inputs[0])

    @property
    def kind(self) -> str:
        """The kind of worker that it needs."""
        return "gpu" if self.options.get("device") == "cuda" else "cpu"


@dataclass(frozen=True, kw_only=True)
class JobRecord(LeasedRecord):
    LEASE_FIELDS = ("planner", "planner_until")

    id: str
    spec: JobSpec
    submitted: float
    ticket: str = field(default_factory=lambda: uuid.uuid4().hex[:8])  # tells this submission from earlier ones
    state: State = "waiting"
    planner: str | None = None
    planner_until: float = 0
    stalls: int = 0  # planners that died since the last new result
    joins: int = 0  # times that it was submitted again while open
    surveyed: str | None = None  # the version of the input that was counted and recorded in OUT
    progress: Progress = field(default_factory=Progress)
    note: str | None = None  # what its planner waits for
    notice: str | None = None  # what its owner must know even after it has ended
    error: str | None = None
    awaits_answers: bool = False  # it has "failed" only until its requests are answered

    @property
    def is_open(self) -> bool:
        return self.state in ("waiting", "running")

    @property
    def queue(self) -> str:
        is_small = self.spec.reads_a_stream or (self.progress.total or 0) <= _MOST_EXPRESS_ARTICLES
        return f"{self.spec.kind}-{'express' if is_small else 'standard'}"

    @property
    def spec_to_resume(self) -> JobSpec:
        """The spec for a retry: `--overwrite` is dropped once the job has written its state to OUT.

        The flag was meant for the results from before the job. If it stayed, a retry after some input went missing
        would delete that input's results without asking.
        """
        return replace(self.spec, overwrite=self.spec.overwrite and not self.surveyed)
