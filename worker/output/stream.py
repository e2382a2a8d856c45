"""Writes the results of file inputs to a Redis stream. A hash records what was written, to prevent duplicates."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from plainpress.tasks.errors import OutageError
from plainpress.tasks.result import Result
from plainpress.worker.backends.redis_hash import RedisHash
from plainpress.worker.backends.redis_server import StreamUrl
from plainpress.worker.output.base import as_lines, is_final, part_name
from plainpress.worker.output.job_state import JobState
from plainpress.worker.output.part_format import parse_results
from plainpress.worker.output.parts import PartStore
from plainpress.worker.output.summary import Summary
from plainpress.worker.records import DamagedError

_ENTRIES_AT_ONCE = 200
_WITHOUT_TEXTS: dict[str, Any] = {"text": "", "original": "", "sentences": (), "explanations": (), "blocks": ()}
_WITHOUT_TEXTS |= dict.fromkeys(("title", "easy_title", "html")) | {"meta": {}}

# The script is atomic: once it has started writing, Redis does not abort it even at the memory limit.
_ADD_ONCE = """
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then return end
for n = 4, #ARGV do redis.call('XADD', KEYS[2], '*', unpack(cjson.decode(ARGV[n]))) end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
"""


def stream_entry(result: Result, **more: str) -> bytes:
    """The fields and values of a result's entry, as a JSON list for a script."""
    fields = {"id": result.id, "status": result.status, **more, "text": result.text, "result": result.to_json()}
    if result.html is not None:
        fields["html"] = result.html
    return json.dumps([item for pair in fields.items() for item in pair], ensure_ascii=False).encode(errors="replace")


def results_in_stream(url: StreamUrl) -> Iterator[bytes]:
    client, after = url.connect(), b"-"
    while entries := client.xrange(url.stream, after, count=_ENTRIES_AT_ONCE):
        yield from (fields.get(b"result", b"?") for _, fields in entries)
        after = b"(" + entries[-1][0]


class StreamStore(PartStore):
    """Its parts lack their texts: all that is wanted of them is their status and their counts."""

    backend: RedisHash
    keeps_texts = False

    def __init__(self, url: StreamUrl) -> None:
        super().__init__(RedisHash(url.server, f"plainpress:written:{url.stream}"), str(url))
        self._url = url

    def __str__(self) -> str:
        return str(self._url)

    def prepare(self) -> None:
        if not self._url.connect().exists(self._url.stream):  # whoever deleted the stream wants all results anew
            self.delete_parts()

    def read_state(self, *, overwrite: bool) -> JobState | None:
        return None  # a stream only grows, so no job can destroy another's results

    def write_state(self, state: JobState) -> None:
        pass

    def write_part(self, key: str, results: Sequence[Result]) -> None:
        stored = self.backend.read(part_name(key))
        new = results if stored is None else self._not_yet_added(part_name(key), stored, results)
        bare = [replace(result, **_WITHOUT_TEXTS) for result in results]
        memory = (part_name(key), stored or b"", zlib.compress(as_lines(bare)))
        self.backend.client.eval(_ADD_ONCE, 2, self.backend.key, self._url.stream, *memory, *map(stream_entry, new))

    def finish(self, summary: Summary, *, overwrite: bool) -> bool:
        if lost := set(summary.parts) - set(self._parts()):  # after an outage, the fleet makes another pass by itself
            raise OutageError(f"Redis has lost the results of {len(lost):,} batches in {self}: run the job again")
        self.sweep()
        return True

    def _not_yet_added(self, name: str, stored: bytes, results: Sequence[Result]) -> list[Result]:
        try:
            earlier = parse_results(self._unpacked(name, stored), name)
        except DamagedError:
            return self._not_in_stream(results)
        return [now for was, now in zip(earlier, results, strict=True) if is_final(now) and not is_final(was)]

    def _not_in_stream(self, results: Sequence[Result]) -> list[Result]:
        """It reads the whole stream, which only damage makes necessary."""
        lines = [result.to_json().encode() for result in results]
        found = set(filter(set(lines).__contains__, results_in_stream(self._url)))
        return [result for result, line in zip(results, lines, strict=True) if line not in found]

    def _unpacked(self, name: str, stored: bytes) -> bytes:
        try:
            return zlib.decompress(stored)  # which has a checksum of its own
        except zlib.error as error:
            raise DamagedError(f"{self.backend}{name} is damaged") from error
