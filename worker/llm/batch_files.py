"""The folder of `--llm-batch`: requests-N.jsonl goes out, and answers-N.jsonl and errors-N.jsonl come back."""

import json
import logging
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.llm import Answer, Request
from plainpress.tasks.settings import Settings
from plainpress.tasks.stored import known_fields
from plainpress.worker.backends.directory import Directory
from plainpress.worker.checksums import Checksum
from plainpress.worker.llm.answer_files import read_answers
from plainpress.worker.llm.protocol import RefusalError, request_body
from plainpress.worker.llm.store import AnswerStore
from plainpress.worker.output.base import BATCH_FILE, BATCH_SCRATCH
from plainpress.worker.records import MALFORMED

log = logging.getLogger(__name__)

MOST_REQUESTS, MOST_BYTES = 50_000, 200_000_000  # in one file, which is for one model

_DUE, _GIVEN_UP = "due-", "given-up"
_MOST_FAILURES = 3  # files in which one request has failed, before its article does


class BatchFiles:
    def __init__(self, settings: Settings) -> None:
        self._folder, self._budget = Path(str(settings.llm_batch)).expanduser(), settings.llm_budget
        self.scratch = Directory(self._folder / BATCH_SCRATCH)
        self._dropped: set[str] = set()  # features that errors have named
        self._open: dict[int, set[str]] = {}  # the requests of each file that has no answers yet
        self._refusals: dict[str, tuple[Path, RefusalError]] = {}  # each request's latest

    @contextmanager
    def locked(self) -> Iterator[None]:
        if self._folder.is_file():
            raise PlainpressError(f"--llm-batch must name a folder, and {self._folder} is a file")
        self.scratch.create()
        with self.scratch.locked():
            self._forget_due()
            yield

    def take_in(self, store: AnswerStore) -> None:
        """Stores the answers of all files that have come back."""
        failures: Counter[str] = Counter()
        for number, files in sorted(self._numbered().items()):
            asked = self._keys_in(files.pop("requests", None))
            back, lacking = set(), set()
            for path in files.values():
                for key, outcome in self._store_all(path, store):
                    back.add(key)
                    if isinstance(outcome, RefusalError):
                        self._refusals[key] = path, outcome
                        lacking |= (named := outcome.lacking(self._dropped))
                        failures[key] += not named and outcome.status > 0 and outcome.cause in ("request", "server")
            self._dropped |= lacking
            if asked and asked.isdisjoint(back):
                self._open[number] = asked
                if back:
                    log.warning("%s holds no answer to requests-%d.jsonl", next(iter(files.values())), number)
        given_up = {
            key: f"its request has failed in {count} batches, last in {path.name}: {refusal}"
            for key, count in failures.items()
            if count >= _MOST_FAILURES
            for path, refusal in [self._refusals[key]]
        }
        self.scratch.write(_GIVEN_UP, [json.dumps(given_up).encode()])

    def given_up(self) -> dict[str, str]:
        """The cause for each request that is not asked again."""
        self.scratch.check()
        return dict(json.loads(self.scratch.read(_GIVEN_UP) or b"{}"))

    def note_due(self, requests: Sequence[Request]) -> None:
        """On disk, since they may come from many workers, and be too many for memory."""
        lines = (json.dumps(known_fields(Request, vars(request))).encode() + b"\n" for request in requests)
        self.scratch.write(f"{_DUE}{uuid.uuid4().hex}", lines)

    def write_requests(self) -> str:
        """Writes those that are due and not already out. Returns what the user is to do next."""
        out = {key: number for number, keys in self._open.items() for key in keys}
        awaited, models, failed = set(), set(), Counter[tuple[Path, str]]()
        for request in self._due():
            models.add(request.model)
            if request.key in out:
                awaited.add(out[request.key])
            elif refused := self._refusals.get(request.key):
                failed[refused[0], str(refused[1])] += 1
        for (path, cause), count in failed.most_common(3):
            log.warning("%d requests failed in %s, and are asked again: %s", count, path.name, cause)
        number, folder, rows = max(self._numbered(), default=0), Directory(self._folder), self._rows(models, set(out))
        row = next(rows, None)

        def one_file() -> Iterator[bytes]:
            nonlocal row
            count, size, model = 0, 0, row and row[0]
            while row and row[0] == model and count < MOST_REQUESTS and size + len(row[1]) <= MOST_BYTES:
                yield row[1]
                count, size, row = count + 1, size + len(row[1]), next(rows, None)

        while row:
            number += 1
            folder.write(f"requests-{number}.jsonl", one_file())
            awaited.add(number)
        self._forget_due()
        names = ", ".join(str(self._folder / f"requests-{number}.jsonl") for number in sorted(awaited))
        return (
            f"Waiting for the answers to {names}. Send each as a batch, save its output beside it as answers-N.jsonl "
            "with the same N (and any errors as errors-N.jsonl), and run the same command again."
        )

    def _rows(self, models: set[str], seen: set[str]) -> Iterator[tuple[str, bytes]]:
        tokens = 0.0
        for request in chain.from_iterable(self._due(model) for model in sorted(models)):
            if self._budget and tokens >= self._budget:
                log.warning("The budget of %s tokens is spent. Later runs ask for the rest", f"{self._budget:,}")
                return
            if request.key not in seen:
                seen.add(request.key)
                tokens += request.expected_usage.tokens if self._budget else 0
                row = {"custom_id": request.key, "method": "POST", "url": "/v1/chat/completions"}
                yield request.model, json.dumps(row | {"body": request_body(request, self._dropped)}).encode() + b"\n"

    def _due(self, model: str | None = None) -> Iterator[Request]:
        for name in sorted(self.scratch.names(_DUE)):
            requests = (Request(**json.loads(line)) for line in (self.scratch.read(name) or b"").splitlines())
            yield from (request for request in requests if model in (None, request.model))

    def _forget_due(self) -> None:
        for name in list(self.scratch.names(_DUE)):
            self.scratch.delete(name)

    def _numbered(self) -> dict[int, dict[str, Path]]:
        files: dict[int, dict[str, Path]] = defaultdict(dict)
        for path in sorted(self._folder.iterdir()):
            if named := BATCH_FILE.fullmatch(path.name):
                files[int(named[2])][named[1]] = path
        return files

    def _keys_in(self, requests: Path | None) -> set[str]:
        if not requests:
            return set()
        try:
            with requests.open("rb") as file:
                return {json.loads(line)["custom_id"] for line in file if line.strip()}
        except MALFORMED:
            raise PlainpressError(f"{requests} is damaged: delete it, and what it asked is written anew") from None

    def _store_all(self, path: Path, store: AnswerStore) -> Iterator[tuple[str, Answer | RefusalError]]:
        """A mark in the store says that it has a file's answers, so that each run need not look up every one."""
        mark = f".taken-{Checksum(Directory(path.parent).read_chunks(path.name))}"
        is_taken = store.backend.read(mark) is not None
        for key, outcome in read_answers(path):
            if isinstance(outcome, Answer) and not is_taken:
                store.put(key, outcome)
            yield key, outcome
        if not is_taken:
            store.backend.write(mark, [b""])
