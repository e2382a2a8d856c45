"""A process of the local runner: batches come in on standard input, and results leave on standard output."""

import contextlib
import logging
import os
import pickle
import sys

from plainpress.tasks.errors import PlainpressError


def serve() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not get among the results
    logging.basicConfig(format="%(message)s")
    logging.getLogger("plainpress").setLevel(logging.INFO)
    sys.modules["torch"] = None  # type: ignore[assignment]  # where torch is installed, spaCy would import it
    from plainpress.tasks.pipeline import process_batch

    answer: object = "ready"
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the runner has gone
        while True:
            pickle.dump(answer, answers)
            answers.flush()
            try:
                answer = process_batch(*pickle.load(sys.stdin.buffer))
            except PlainpressError as error:
                answer = error


if __name__ == "__main__":
    serve()
    os._exit(0)  # there is nothing to save, and freeing the models takes a second
