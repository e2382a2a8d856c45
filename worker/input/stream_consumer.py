"""A Redis stream as INPUT: a consumer that answers each entry once, on another stream."""

import contextlib
import json
import logging
import re
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.backends.redis_server import RedisUnreachableError, StreamUrl, check_permissions
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers.entries import Entry, Skipped, Unreadable
from plainpress.worker.input.readers.stream_entry import entry_from_fields
from plainpress.worker.output.stream import stream_entry
from plainpress.worker.repeating import repeating
from plainpress.worker.urls import is_redis

log = logging.getLogger(__name__)

_GATHER_S = 0.2
_READ_AT_ONCE = 16
_MOST_ENTRIES = 256  # in a batch
_ALONE_AFTER = 2  # deliveries. An entry whose consumers keep dying may be what kills them
_MOST_DELIVERIES = 5

# One example of each command that needs a permission.
_READING = [
    *("XREADGROUP GROUP g c STREAMS KEY >", "XPENDING KEY g", "XCLAIM KEY g c 0 0", "XACK KEY g 0", "XRANGE KEY - +"),
    *("XGROUP CREATE KEY g 0", "XGROUP DELCONSUMER KEY g c", "XINFO GROUPS KEY", "XINFO STREAM KEY"),
]
_WRITING = ["XADD KEY * field value"]
STREAM_CALLS = _READING + _WRITING

_GROUP_IS_GONE = re.compile("NOGROUP|UNBLOCKED|no such key")

# XADD comes before XACK, so that an error between them leaves the entry pending.
_ANSWER = """
local answered = {}
for n = 2, #ARGV, 2 do
  if #redis.call('XPENDING', KEYS[1], ARGV[1], ARGV[n], ARGV[n], 1) == 1 then
    redis.call('XADD', KEYS[2], '*', unpack(cjson.decode(ARGV[n + 1])))
    redis.call('XACK', KEYS[1], ARGV[1], ARGV[n])
    table.insert(answered, ARGV[n])
  end
end
return answered
"""
# XCLAIM would drop a trimmed entry from the pending list in silence, before it had a result.
_CLAIM_EXISTING = """
local claimed = {}
for _, id in ipairs(cjson.decode(ARGV[3])) do
  if #redis.call('XRANGE', KEYS[1], id, id) == 1 then
    table.insert(claimed, redis.call('XCLAIM', KEYS[1], ARGV[1], ARGV[2], ARGV[4], id, unpack(ARGV, 5))[1] or false)
  else
    table.insert(claimed, 0)
  end
end
return claimed
"""


@dataclass(frozen=True)
class Delivery:
    id: str
    entry: Entry


def stream_pair(source: str, out: str) -> tuple[StreamUrl, StreamUrl]:
    consumer = StreamUrl.parse(source)
    if not is_redis(out) or not consumer.shares_database_with(results := StreamUrl.parse(out)):
        raise PlainpressError("a stream INPUT needs a stream OUT in the same Redis database: one script writes to both")
    if consumer.stream == results.stream:
        raise PlainpressError(f"{consumer} cannot be a job's input and its output too")
    return consumer, results


class StreamConsumer:
    def __init__(
        self,
        source: str,
        out: str,
        *,
        follow: bool,
        lease_s: float,
        draining: threading.Event | None = None,
        reading: InputOptions | None = None,
    ) -> None:
        self._reading = reading or InputOptions()
        self._url, self._out = stream_pair(source, out)
        self._client = self._url.connect()
        self._out.connect()
        check_permissions(self._url.server, self._url.stream, _READING)
        check_permissions(self._url.server, self._out.stream, _WRITING)
        self._follow, self._lease_s, self._draining = follow, lease_s, draining or threading.Event()
        self._group = (self._url.stream, self._url.group or f"plainpress:{self._out.stream}")
        self._consumer = uuid.uuid4().hex[:12]
        self._taken: set[str] = set()  # ids of entries that were read but have no result yet

    @contextlib.contextmanager
    def joined(self) -> Iterator[None]:
        self._create_group()
        try:
            with repeating(self._lease_s / 4, lambda: self._claim(list(self._taken), 0, "JUSTID")):
                yield
        finally:  # hands back what is unanswered, as if it had never been delivered
            with contextlib.suppress(RedisUnreachableError):
                self._claim(list(self._taken), 0, "TIME", 1, "RETRYCOUNT", 0, "JUSTID")
                if not self._taken and not self._client.xpending_range(*self._group, "-", "+", 1, self._consumer):
                    self._client.xgroup_delconsumer(*self._group, self._consumer)

    def backlog(self) -> int | None:
        group = self._group_info()
        return None if self._follow or group.get("lag") is None else int(group["lag"] + group["pending"])

    def batches(self, characters: int) -> Iterator[list[Delivery]]:
        """Yields batches of about `characters`, or [] when idle. Without `follow`, stops when the backlog is done."""
        last = self._client.xinfo_stream(self._url.stream)["last-generated-id"].decode()
        while not self._draining.is_set():
            try:
                batch = self._abandoned()
                if batch is None and (self._follow or self._has_unread(last)):
                    batch = self._gathered(characters)
                elif not batch:
                    if batch is None and not self._client.xpending_range(*self._group, "-", last, 1):
                        return
                    time.sleep(0.05)
            except RedisUnreachableError as error:
                if not _GROUP_IS_GONE.search(str(error)):
                    raise
                log.warning("%s has lost its consumer group, and is read from its start again", self._url)
                self._create_group()
                continue
            self._taken.update(each.id for each in batch or ())
            yield batch or []

    def answer(self, batch: Sequence[Delivery], results: Sequence[Result]) -> list[Result]:
        """Writes the results and acknowledges the entries. Returns those written: already acked entries are skipped."""
        by_id = {each.id: result for each, result in zip(batch, results, strict=True)}
        pairs = [item for entry, result in by_id.items() for item in (entry, stream_entry(result, entry=entry))]
        try:
            answered = self._client.eval(_ANSWER, 2, self._url.stream, self._out.stream, self._name, *pairs)
        except RedisUnreachableError as error:
            if not _GROUP_IS_GONE.search(str(error)):
                raise
            answered = []  # the entries will be read again
        self._taken.difference_update(by_id)
        return [by_id[entry.decode()] for entry in answered]

    @property
    def _name(self) -> str:
        return self._group[1]

    def _group_info(self) -> Any:
        groups = {each["name"].decode(): each for each in self._client.xinfo_groups(self._url.stream)}
        return groups.get(self._name, {})

    def _has_unread(self, up_to: str) -> bool:
        """Redis is asked each time, because a failover can make unread what was read."""
        read = self._group_info().get("last-delivered-id", b"0-0")
        return bool(self._client.xrange(self._url.stream, b"(" + read, up_to, count=1))

    def _create_group(self) -> None:
        try:
            self._client.xgroup_create(*self._group, id="0", mkstream=True)
        except RedisUnreachableError as error:
            if "BUSYGROUP" not in str(error):
                raise

    def _gathered(self, characters: int) -> list[Delivery]:
        batch: list[Delivery] = []
        size, deadline = 0, time.monotonic() + _GATHER_S
        while size < characters and len(batch) < _MOST_ENTRIES and (left := deadline - time.monotonic()) > 0:
            new = {self._url.stream: ">"}
            reply = self._client.xreadgroup(self._name, self._consumer, new, _READ_AT_ONCE, int(left * 1000) + 1)
            for entry_id, fields in reply[0][1] if reply else ():
                batch.append(Delivery(entry_id.decode(), entry_from_fields(fields, self._reading)))
                size += sum(map(len, fields.values()))
        return batch

    def _abandoned(self) -> list[Delivery] | None:
        """Entries of dead consumers. None if there are none; empty while one of them waits to be tried alone."""
        idle_ms = int(self._lease_s * 1000)
        pending = self._client.xpending_range(*self._group, "-", "+", _MOST_ENTRIES // 4, idle=idle_ms)
        tries = {each["message_id"].decode(): each["times_delivered"] for each in pending}
        if not (tries := {entry: count for entry, count in tries.items() if entry not in self._taken}):
            return None
        wanted = [entry for entry, count in tries.items() if count < _ALONE_AFTER]
        wanted = wanted or ([] if self._taken else list(tries)[:1])
        claimed = zip(wanted, self._claim(wanted, idle_ms), strict=True)
        return [
            Delivery(entry, _reclaimed(reply, tries[entry], self._reading))
            for entry, reply in claimed
            if reply is not None
        ]

    def _claim(self, ids: Sequence[str], least_idle_ms: int, *options: str | int) -> Any:
        """For each id: the entry, 0 if it was trimmed, or None if another consumer was first."""
        listed = json.dumps(ids)
        return ids and self._client.eval(
            _CLAIM_EXISTING, 1, *self._group, self._consumer, listed, least_idle_ms, *options
        )


def _reclaimed(reply: Any, deliveries: int, reading: InputOptions) -> Entry:
    if reply == 0:
        return Unreadable("it was trimmed from the stream before it had a result", None)
    entry = entry_from_fields(dict(zip(reply[1][::2], reply[1][1::2], strict=True)), reading)
    if deliveries < _MOST_DELIVERIES or isinstance(entry, Skipped):
        return entry
    return Unreadable(f"{deliveries} consumers died while they worked on it", None, entry.text, entry.id)
