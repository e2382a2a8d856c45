"""What a worker's planners and batches share."""

import contextlib
import hashlib
import os
import socket
import threading
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from plainpress.tasks.engines import uses_checker
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models.checker import INSTALL, checker_identity
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.worker.backends.redis_hash import RedisHash
from plainpress.worker.fleet.backoff import Backoff, OtherModelsError
from plainpress.worker.fleet.broker import Broker
from plainpress.worker.fleet.job_store import PREFIX, JobStore
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.fleet.registry import WorkerRegistry
from plainpress.worker.jobs.batches import batches_to_fill
from plainpress.worker.output import open_part_store
from plainpress.worker.output.parts import PartStore
from plainpress.worker.urls import redact


@dataclass(frozen=True)
class WorkerContext:
    job_store: JobStore
    broker: Broker
    lease_s: float
    model_folders: Mapping[str, str | Path] = field(default_factory=dict)  # this machine's copies, by their setting
    llm: Settings = field(default_factory=Settings)  # its `llm` is the one server to which this worker sends anything
    name: str = field(default_factory=lambda: f"{socket.gethostname()}-{os.getpid()}-{uuid.uuid4().hex[:4]}")
    backoff: Backoff = field(default_factory=Backoff)
    draining: threading.Event = field(default_factory=threading.Event)

    @property
    def registry(self) -> WorkerRegistry:
        return WorkerRegistry(self.job_store)

    @property
    def batches_for_llm(self) -> int:
        """How many it takes beyond those that keep its processes busy."""
        return batches_to_fill(self.llm.llm_concurrency) if self.llm.llm else 0

    def store_for(self, record: JobRecord) -> PartStore:
        """Where the job's batches are staged and its parts go. For a stream INPUT, that is a temporary Redis hash."""
        spec = record.spec
        if spec.reads_a_stream:
            pair = hashlib.sha256(f"{redact(spec.inputs[0])} {redact(spec.out)}".encode()).hexdigest()[:12]
            store = PartStore(RedisHash(self.job_store.url, f"{PREFIX}passing:{pair}"), redact(spec.out))
        else:
            store = open_part_store(spec.out)
        store.lease_as(record.id, self.lease_s)
        return store

    def settings_for(self, record: JobRecord) -> Settings:
        """The job's settings, using this worker's local copies of the models if they match. Raises if none match."""
        if unknown := record.spec.reading.keys() - record.spec.input_options.given().keys():
            raise OtherModelsError(f"its version of plainpress lacks the job's input option {min(unknown)}")
        settings = self._with_own_llm(record.spec.settings)
        copies: dict[str, Any] = {name: path for name, path in self.model_folders.items() if getattr(settings, name)}
        if copies:
            with contextlib.suppress(OtherModelsError):
                return _checked(replace(settings, **copies), record)
        return _checked(settings, record)

    def _with_own_llm(self, settings: Settings) -> Settings:
        """Whoever can write to Redis can name any address in a job. The key must not follow it there."""
        if settings.llm and settings.llm != self.llm.llm:
            started = f"was started with --llm {self.llm.llm}" if self.llm.llm else "was started without --llm"
            raise OtherModelsError(f"the job is for the language model at {settings.llm}, and this worker {started}")
        return replace(settings, llm_concurrency=self.llm.llm_concurrency)


def _checked(settings: Settings, record: JobRecord) -> Settings:
    try:
        own = signature(settings)
    except PlainpressError as error:
        raise OtherModelsError(f"it lacks the job's models: {error}") from error
    if own != record.spec.signature:
        raise OtherModelsError(
            f"its models or its version of plainpress differ from the job's (signature {own}, not "
            f"{record.spec.signature}). Install the same on both sides, and submit the job again"
            + _about_checker(settings)
        )
    return settings


def _about_checker(settings: Settings) -> str:
    if not uses_checker(settings):
        return ""
    if checker_identity():
        return ". The checker counts as a model: this worker has one"
    return f". The checker counts as a model, and this worker has none: {INSTALL} installs it"
