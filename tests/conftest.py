import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

pytest_plugins = ["editions", "harness", "in_process", "nights", "tiny", "webhook_server"]

ROOT = Path(__file__).parent.parent
COMMAND = [str(Path(sys.executable).with_name("plainpress"))]
SLOW_FIXTURES = {"redis", "s3_server", "browser", "desks", "stock", "untrained", "models"}  # servers, or torch
HISTORY = (".plainpress-index", "changes")

for name in list(os.environ):
    if name.startswith(("AWS_", "PLAINPRESS_")) and name != "PLAINPRESS_CACHE_DIR":
        del os.environ[name]
os.environ.update(AWS_ACCESS_KEY_ID="test", AWS_SECRET_ACCESS_KEY="test", AWS_EC2_METADATA_DISABLED="true")
if "PYTEST_XDIST_WORKER" in os.environ:  # the other core is in use
    os.environ.update(OMP_NUM_THREADS="1", PLAINPRESS_MODEL_THREADS="1")
os.environ["PLAINPRESS_MODELS_DIR"] = str(ROOT / "tests" / "no-added-models")


def read_jsonl(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def write_jsonl(path, rows):
    Path(path).write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


def snapshot(folder):
    """Without an OUT's index and changes, which depend on its history."""
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.name not in HISTORY}


def newsroom(count, seed=0, padding=6000):
    """Short, distinct English articles. The padding makes many batches of little work."""
    chance = random.Random(seed)
    things = ["bridge", "library", "school", "harbour", "station", "market"]
    return [
        {
            "id": f"{seed}-{number}",
            "lang": "en",
            "text": f"The {chance.choice(things)} was opened on Monday after {number + 2} weeks of repairs, "
            f"but the {chance.choice(things)} is still closed to visitors.",
            "notes": "." * padding,
        }
        for number in range(count)
    ]


@pytest.fixture(scope="session")
def samples():
    return read_jsonl(ROOT / "examples" / "articles.jsonl")


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the installed command in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, stdin="", env=None):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            timeout=600,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


def pytest_collection_modifyitems(items):
    """`make test-quick` leaves out what is marked as slow."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
