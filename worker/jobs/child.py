"""A process of the pool: batches come in on standard input, and results leave on standard output."""

import contextlib
import faulthandler
import gc
import logging
import os
import pickle
import signal
import sys

from plainpress.tasks.errors import PlainpressError
from plainpress.worker import logs


def serve(*, json_logs: bool) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to every process, and the parent wants to drain
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not get among the results
    logging.basicConfig(format="%(message)s")
    logging.getLogger("plainpress").setLevel(logging.INFO)
    if json_logs:
        logs.log_as_json()
    sys.modules["torch"] = None  # type: ignore[assignment]  # where torch is installed, spaCy would import it
    gc.set_threshold(50_000)  # by default, the collector spends 4% of the time searching the models for cycles
    from plainpress.tasks.pipeline import process_batch

    answer: object = "ready"
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent has gone
        while True:
            pickle.dump(answer, answers)
            answers.flush()
            articles, settings, known, subject, seconds = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(2 * seconds, exit=True)  # a backstop in case the parent has died
            try:
                with logs.about(**subject):
                    answer = process_batch(articles, settings, known)
            except PlainpressError as error:
                answer = error
            faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    serve(json_logs="--json-logs" in sys.argv)
    os._exit(0)  # there is nothing to save, and freeing the models takes a second
