"""Commands that keep running, each in a process group of its own."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from servers import until

COMMAND = str(Path(sys.executable).with_name("plainpress"))


class Running:
    def __init__(self, arguments, log, env=None, **options):
        self.log = Path(log)
        with self.log.open("wb") as file:
            self.process = subprocess.Popen(
                [COMMAND, *map(str, arguments)],
                stdout=file,
                stderr=file,
                env=os.environ | (env or {}),
                start_new_session=True,
                **options,
            )
        self.pid = self.process.pid

    def text(self):
        return self.log.read_text()

    def logged(self, beginning=""):
        lines = [json.loads(line) for line in self.text().split("\n")[:-1]]
        return [line for line in lines if line["message"].startswith(beginning)]

    def says(self, words):
        def has_said():
            has_ended, text = self.process.poll() is not None, self.text()
            assert words in text or not has_ended, text
            return words in text

        until(has_said, what=f"{words!r} in {self.log}")
        return self

    def ends(self, status=0):
        assert self.process.wait(300) == status, self.text()
        return self

    def children(self):
        listed = [path.read_text() for path in Path(f"/proc/{self.pid}/task").glob("*/children")]
        return [int(pid) for pids in listed for pid in pids.split()]

    def kill(self):
        """With all of its processes, as when its machine is gone."""
        if self.process.poll() is not None:
            return
        os.killpg(self.pid, signal.SIGSTOP)
        children = self.children()
        os.killpg(self.pid, signal.SIGKILL)
        for child in children:
            with contextlib.suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        self.process.wait()
