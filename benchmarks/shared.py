"""What the benchmarks of speed have in common. They need Linux."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from plainpress.worker.input.sources import Archive

BIN = Path(sys.executable).parent
COMMAND = BIN / "plainpress"


def read_texts(path):
    return [entry.text for _, entry in Archive([str(path)], None, lambda location: False)]


def measure(*command, env=None):
    """Seconds, and the peak megabytes of the largest process."""
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, status, usage = os.wait4(subprocess.Popen(list(map(str, command)), env=os.environ | (env or {}), **quiet).pid, 0)
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def spread(values):
    """The median, and the range if there is one."""
    median = f"{statistics.median(values):.2f}"
    return f"{median} ({min(values):.2f}–{max(values):.2f})" if len(set(values)) > 1 else median


def cpu_name():
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return named[1] if named else os.uname().machine


def print_table(rows, setting, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({**setting, "rows": rows}, indent=1, ensure_ascii=False))
    print(", ".join(f"{name}: {value}" for name, value in setting.items()))
    for cells in (rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)):
        print(f"| {' | '.join(map(str, cells))} |")
