"""What a worker's planners and batches share."""

import contextlib
import hashlib
import os
import socket
import threading
import uuid
from dataclasses import dataclass, field, replace
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.worker.fleet.broker import Broker
from plainpress.worker.fleet.ledger import PREFIX, Ledger
from plainpress.worker.fleet.records import Record
from plainpress.worker.fleet.setbacks import OtherModelsError, Setbacks
from plainpress.worker.places.redis_hash import RedisHash
from plainpress.worker.stores import open_part_store
from plainpress.worker.stores.parts import PartStore
from plainpress.worker.urls import redact


@dataclass(frozen=True)
class Site:
    ledger: Ledger
    broker: Broker
    lease_s: float
    model: Path | None = None
    name: str = field(default_factory=lambda: f"{socket.gethostname()}-{os.getpid()}-{uuid.uuid4().hex[:4]}")
    setbacks: Setbacks = field(default_factory=Setbacks)
    draining: threading.Event = field(default_factory=threading.Event)

    def store_for(self, record: Record) -> PartStore:
        """Where the job's batches are staged and its parts go. A stream's only pass through, on their way to OUT."""
        spec = record.spec
        if spec.reads_a_stream:
            pair = hashlib.sha256(f"{redact(spec.inputs[0])} {redact(spec.out)}".encode()).hexdigest()[:12]
            store = PartStore(RedisHash(self.ledger.url, f"{PREFIX}passing:{pair}"), redact(spec.out))
        else:
            store = open_part_store(spec.out)
        store.lease_as(record.id, self.lease_s)
        return store

    def settings_for(self, record: Record) -> Settings:
        """The job's, with this worker's copy of the generator if it is the same. Raises if the models differ."""
        settings = record.spec.settings
        if settings.model and self.model:
            own_copy = replace(settings, model=self.model)
            with contextlib.suppress(OtherModelsError):
                return _checked(own_copy, record)
        return _checked(settings, record)


def _checked(settings: Settings, record: Record) -> Settings:
    try:
        own = signature(settings)
    except PlainpressError as error:
        raise OtherModelsError(f"it lacks the job's models: {error}") from error
    if own != record.spec.signature:
        raise OtherModelsError(
            f"its models or its version of plainpress differ from the job's (signature {own}, not "
            f"{record.spec.signature}). Install the same on both sides, and submit the job again"
        )
    return settings
