"""On a worker's PYTHONPATH, this makes marked articles misbehave for as long as the file that they name exists."""

import os
import signal
import sys
import time
from pathlib import Path


def misbehave(how, switch):
    if not switch.exists():
        return
    with switch.with_suffix(".reached").open("a") as reached:
        print(os.getppid(), file=reached)
    if how == "kill-worker":
        os.kill(os.getppid(), signal.SIGKILL)
    if how != "wait":
        os.kill(os.getpid(), signal.SIGKILL)
    while switch.exists():
        time.sleep(0.05)


if "plainpress.worker.jobs.child" in sys.orig_argv:
    from plainpress.tasks import pipeline

    def process_batch(articles, settings, known=None, honestly=pipeline.process_batch):
        for article in articles:
            if "sabotage" in article.meta:
                misbehave(article.meta["sabotage"], Path(article.meta["switch"]))
        return honestly(articles, settings, known)

    pipeline.process_batch = process_batch
