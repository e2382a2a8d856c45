"""What a worker's planners and batches share."""

import hashlib
import os
import socket
import threading
import uuid
from dataclasses import dataclass, field

from plainpress.tasks.errors import PlainpressError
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


def check_models(record: Record) -> None:
    try:
        own = signature(record.spec.settings)
    except PlainpressError as error:
        raise OtherModelsError(f"it lacks the job's models: {error}") from error
    if own != record.spec.signature:
        raise OtherModelsError(
            f"its models or its version of plainpress differ from the job's (signature {own}, not "
            f"{record.spec.signature}). Install the same on both sides, and submit the job again"
        )
