import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

from conftest import ROOT

FOLDERS = ("plainpress", "tasks", "worker", "exporter")
WEIGHTS = ROOT / "tasks" / "models" / "splitter"


def test_a_wheel_holds_everything_and_runs_beside_a_users_own_tasks_module(tmp_path):
    source, site, work = tmp_path / "source", tmp_path / "site", tmp_path / "work"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    files = [path.relative_to(source).as_posix() for f in FOLDERS for path in (source / f).rglob("*") if path.is_file()]
    subprocess.run([sys.executable, "-m", "build", "--wheel", source], check=True, capture_output=True, cwd=tmp_path)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info" not in name}
        wheel.extractall(site)
    assert shipped == {"plainpress/" + name.removeprefix("plainpress/") for name in files}

    work.mkdir()
    for name in ("tasks.py", "worker.py"):
        (work / name).write_text("raise SystemExit('the wrong module was imported')")
    options = {"cwd": work, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    where = subprocess.check_output(
        [sys.executable, "-c", "import plainpress.tasks as t; print(t.__file__)"], **options
    )
    assert where.startswith(str(site))
    command = [sys.executable, "-m", "plainpress", "run", ROOT / "examples" / "articles.jsonl", "-o", "-"]
    results = subprocess.check_output(command, **options).splitlines()
    assert [json.loads(result)["status"] for result in results] == ["ok"] * 3


def test_the_shipped_weights_are_small_whole_and_credited():
    manifest = json.loads((WEIGHTS / "manifest.json").read_text())
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 5_000_000
    for name, checksum in manifest["checksums"].items():
        assert hashlib.sha256((WEIGHTS / name).read_bytes()).hexdigest() == checksum
    assert manifest["training_data"]
    for entry in manifest["training_data"]:
        assert ".test." not in entry["file"]
        assert entry["makers"]
        assert re.match("MIT|CC BY(-SA)?( 4.0)?$", entry["licence"])


def test_the_readmes_example_is_what_plainpress_writes():
    import plainpress

    passages = dict(
        re.findall(r"^\| `?(the source|split|edit)\b[^|]*\| ([^|]+) \|", (ROOT / "README.md").read_text(), re.M)
    )
    written = plainpress.split(passages["the source"]), plainpress.simplify(passages["the source"], level="A2")
    assert [result.text.replace("\n", "<br>") for result in written] == [passages["split"], passages["edit"]]
