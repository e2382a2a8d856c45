"""A Redis stream as the OUT of files. A hash beside it remembers what was written, so that nothing is twice."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import replace

from plainpress.tasks.result import Result
from plainpress.worker.backends.redis_hash import RedisHash
from plainpress.worker.backends.redis_server import StreamUrl
from plainpress.worker.output.base import as_lines, part_name
from plainpress.worker.output.job_state import JobState
from plainpress.worker.output.parts import PartStore, parse_part
from plainpress.worker.output.summary import Summary

# Redis runs a script whole: once it has begun to write, not even a full memory stops it.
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


class StreamStore(PartStore):
    backend: RedisHash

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

    def read_part(self, key: str) -> list[Result] | None:
        """Without their texts: all that is wanted of them is their status and their counts."""
        return _unpack(self.backend.read(part_name(key)))

    def write_part(self, key: str, results: Sequence[Result]) -> None:
        stored = self.backend.read(part_name(key))
        new = results
        if earlier := _unpack(stored):
            new = [now for was, now in zip(earlier, results, strict=True) if was.status == "failed" != now.status]
        bare = [
            replace(result, title=None, text="", original="", sentences=(), meta={}, html=None) for result in results
        ]
        memory = (part_name(key), stored or b"", zlib.compress(as_lines(bare)))
        self.backend.client.eval(_ADD_ONCE, 2, self.backend.key, self._url.stream, *memory, *map(stream_entry, new))

    def finish(self, summary: Summary, *, overwrite: bool) -> None:
        self.sweep()


def _unpack(stored: bytes | None) -> list[Result] | None:
    return parse_part(stored and zlib.decompress(stored))
