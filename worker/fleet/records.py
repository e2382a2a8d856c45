"""What Redis knows of a job. Its size does not depend on the job's."""

import hashlib
import json
import uuid
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, Self

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.settings import Settings
from plainpress.worker.progress import Progress
from plainpress.worker.urls import is_redis, redact

FORMAT = 1  # of all that the fleet keeps in Redis: jobs, claims, messages and the roster

State = Literal["waiting", "running", "done", "failed", "cancelled"]

KINDS = ("cpu", "gpu")
LANES = ("express", "standard")  # workers look at their queues in sorted order
_MOST_EXPRESS_ARTICLES = 100


class NewerFormatError(PlainpressError):
    def __init__(self, what: str, found: int) -> None:
        super().__init__(f"{what} has format {found}: upgrade plainpress to use it")


def encode(value: Any) -> bytes:
    return json.dumps({"format": FORMAT, **asdict(value)}).encode()


def decode(stored: bytes, what: str) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(stored)
    if (found := fields.pop("format")) > FORMAT:
        raise NewerFormatError(what, found)
    return fields


def queues_of(kinds: list[str] | tuple[str, ...]) -> list[str]:
    return [f"{kind}-{lane}" for kind in kinds for lane in LANES]


@dataclass(frozen=True)
class Spec:
    """What was asked for. Paths are absolute."""

    inputs: list[str]
    out: str
    options: dict[str, Any]  # the fields of Settings
    signature: str
    follow: bool = False
    overwrite: bool = False
    reading: dict[str, Any] = field(default_factory=dict)  # the fields of InputOptions that are set

    @property
    def id(self) -> str:
        """The same whenever the same job is submitted."""
        named = json.dumps([*map(redact, [*self.inputs, self.out]), self.signature, self.follow, *self.reading.items()])
        return hashlib.sha256(named.encode()).hexdigest()[:12]

    @property
    def settings(self) -> Settings:
        return Settings(**self.options)

    @property
    def reads_a_stream(self) -> bool:
        return is_redis(self.inputs[0])

    @property
    def kind(self) -> str:
        """Of the workers that it needs."""
        return "gpu" if self.options["device"] == "cuda" else "cpu"


@dataclass(frozen=True, kw_only=True)
class Record:
    id: str
    spec: Spec
    submitted: float
    ticket: str = field(default_factory=lambda: uuid.uuid4().hex[:8])  # tells this submission from earlier ones
    state: State = "waiting"
    planner: str | None = None
    planner_until: float = 0
    stalls: int = 0  # planners that died since the last new result
    joins: int = 0  # times that it was submitted again while open
    surveyed: str | None = None  # the version of the input that was admitted
    progress: Progress = field(default_factory=Progress)
    note: str | None = None  # what its planner waits for
    error: str | None = None

    @property
    def is_open(self) -> bool:
        return self.state in ("waiting", "running")

    @property
    def queue(self) -> str:
        is_small = self.spec.reads_a_stream or (self.progress.total or 0) <= _MOST_EXPRESS_ARTICLES
        return f"{self.spec.kind}-{'express' if is_small else 'standard'}"

    @property
    def spec_to_resume(self) -> Spec:
        """Leave to overwrite is used up once the job is admitted: from then on, the results in OUT are its own."""
        return replace(self.spec, overwrite=self.spec.overwrite and not self.surveyed)

    def needs_planner(self, now: float) -> bool:
        return self.is_open and self.planner_until < now

    @classmethod
    def from_json(cls, stored: bytes) -> Self:
        fields = decode(stored, "a job in Redis")
        fields.update(spec=Spec(**fields["spec"]), progress=Progress(**fields["progress"]))
        return cls(**fields)
