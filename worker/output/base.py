"""What a job asks of its OUT, and the simplest OUT: standard output."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from plainpress.tasks.result import Result
from plainpress.worker.output.job_state import JobState
from plainpress.worker.output.summary import Summary

SUMMARY = "summary.json"
STATE = ".plainpress-job.json"
INDEX = ".plainpress-index"
CHANGES = "changes"  # a folder
ANSWER_SUFFIX = ".answer"  # of a language model's stored answer, which may lie in OUT
BATCH_FILE = re.compile(r"(requests|answers|errors)-(\d+)\.jsonl")  # in the folder of `--llm-batch`
BATCH_SCRATCH = ".plainpress-batch"  # beside those


def part_name(key: str) -> str:
    return f"part-{key}.jsonl"


def part_key(name: str) -> str:
    return name.removeprefix("part-").removesuffix(".jsonl")


def is_final(result: Result) -> bool:
    """Whether a later run takes it as it is. It tries a failed article again, and one whose embargo may have ended."""
    return result.status != "failed" and not any(flag.kind == "embargoed" for flag in result.flags)


def as_lines(results: Sequence[Result]) -> bytes:
    return "".join(f"{result.to_json()}\n" for result in results).encode()


class Store:
    """An output. This base class stores nothing, so no results are ever reused."""

    needs_order = False

    def is_target(self, location: Path | str) -> bool:
        """Whether this job writes to the path or S3 URL, which must then not be read as input."""
        return False

    @contextmanager
    def held(self) -> Iterator[None]:
        yield

    def check_held(self) -> None:
        """Raises if another job is known to have taken OUT. It asks no server, so it may be called often."""

    def read_state(self, *, overwrite: bool) -> JobState | None:
        """The state of the previous job in this OUT, if the new job must be checked against it."""
        return None

    def write_state(self, state: JobState) -> None:
        pass

    def read_part(self, key: str) -> list[Result] | None:
        return None

    def write_part(self, key: str, results: Sequence[Result]) -> None:
        """Called from any thread, as soon as a batch is done."""

    def pass_on(self, results: Sequence[Result]) -> None:
        """Called for each batch, in the input's order if `needs_order`."""

    def finish(self, summary: Summary, *, overwrite: bool) -> bool:
        """Returns whether a reader of OUT now gets the summary's results."""
        return True


class StandardOutput(Store):
    needs_order = True

    def __str__(self) -> str:
        return "standard output"

    def is_target(self, location: Path | str) -> bool:
        try:
            path = Path(location)
            return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
        except (OSError, ValueError):
            return False

    def pass_on(self, results: Sequence[Result]) -> None:
        sys.stdout.buffer.write(as_lines(results))
        sys.stdout.buffer.flush()
