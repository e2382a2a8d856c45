"""The commands, flags, variables and TOML keys of release 0.1.0. Those of a job are in test_stored_in_redis.py too."""

import subprocess
import sys
from importlib.metadata import version

import pytest
import typer.main
from pinned import command

from plainpress.cli import app

TASK = """--task split --level A2 --lang de --keep 0.5 --split-style many --glossary g.csv --require-level --model m
    --beams 2 --fallback none --splitter s --device cpu"""
INPUT = """--format csv --encoding cp1252 --text-field a --id-field b --title-field c --lang-field d --delimiter tab
    --quote none --post-types post"""
JOB = f"{TASK} {INPUT} --limit 3 --html --overwrite --follow"
FLEET = "--redis-url redis://127.0.0.1:1/0 --config c.toml"

# For each command: the least that it needs, and all the rest.
COMMANDS = {
    "run": ("in -o out", f"more --out out {JOB} --jobs 2 --config c.toml"),
    "show": ("text", f"{TASK} {INPUT} --most 2 --config c.toml"),
    "report": ("out", "-o a.html --out a.html"),
    "evaluate": ("data", f"{TASK} --outputs o.txt --json --config c.toml"),
    "submit": ("in -o out", f"more --out out {JOB} --wait {FLEET}"),
    "worker": ("", f"--concurrency 2 --model m --device cpu --queues cpu --metrics 9000 {FLEET}"),
    "status": ("", f"job --json {FLEET}"),
    "retry": ("job", f"--wait {FLEET}"),
    "cancel": ("job", FLEET),
    "beat": ("", FLEET),
    "doctor": ("", f"here there --fetch {FLEET}"),
    "model list": ("", ""),
    "model add": ("en", "name"),
    "model train-splitter": (
        "pairs -o out",
        "more --out out --many a --many b --rule-pairs 0 --lang de --credits c --epochs 1 --hidden-size 8 --seed 0",
    ),
    "model build": ("-o out", "base --out out --corpus a b --vocab all --window 1 --positions 16 --tags de_A1"),
    "model train": (
        "folder pairs -o out",
        """more --out out --dev a --dev b --epochs 1 --batch 1 --accumulation 1 --rate 0.1 --label-smoothing 0.1
        --dropout 0.1 --attention-dropout 0.1 --patience 1 --check-every 1 --beams 1 --precision bf16
        --gradient-checkpointing --no-gradient-checkpointing --seed 0""",
    ),
    "model import": ("source -o out", "--out out --weights best.ckpt"),
    "model export": ("folder -o out", "--out out --precision int8 --device cuda"),
    "model verify": ("bundle", "folder --device cpu"),
}


def parsed(name, arguments):
    """The values that the command would get. It is not run."""
    found = typer.main.get_command(app)
    for word in name.split():
        found = found.commands[word]
    return found.make_context(name, arguments.split()).params


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_takes_all_that_it_took_and_needs_no_more(name):
    least, rest = COMMANDS[name]
    assert (parsed(name, f"{least} {rest}") != parsed(name, least)) == bool(rest)
    with pytest.raises(Exception, match="No such option"):
        parsed(name, f"{least} --never-an-option")


@pytest.mark.parametrize(
    ("name", "option", "values"),
    [
        ("model train", "--precision", "auto fp32 bf16 fp16"),
        ("model export", "--precision", "fp32 fp16 int8"),
        ("model export", "--device", "auto cpu cuda"),
        ("model verify", "--device", "auto cpu cuda"),
    ],
)
def test_every_choice_of_a_flag_is_still_taken(name, option, values):
    for value in values.split():
        assert value in parsed(name, f"{COMMANDS[name][0]} {option} {value}").values()


def test_the_command_and_the_module_both_start(cli):
    as_module = subprocess.check_output([sys.executable, "-m", "plainpress", "--version"], text=True)
    assert cli("--version").stdout == as_module == f"plainpress {version('plainpress')}\n"


@pytest.mark.parametrize("name", ["jobs", "concurrency", "lease_seconds", "hang_seconds"])
def test_a_number_is_still_read_from_its_variable_and_its_key(tmp_path, name):
    """A wrong value shows that it was read."""
    assert f"{name} cannot be" in command("show", "No text.", env={f"PLAINPRESS_{name.upper()}": "0"}, status=2)
    for key in (name, name.replace("_", "-")):
        (tmp_path / "plainpress.toml").write_text(f"{key} = 0")
        assert f"{name} cannot be" in command("show", "No text.", status=2)


def test_the_settings_file_is_named_by_its_flag_or_its_variable(tmp_path):
    (tmp_path / "other.toml").write_text('level = "Z9"')
    assert "'Z9'" in command("show", "No text.", "--config", "other.toml", status=2)
    assert "'Z9'" in command("show", "No text.", env={"PLAINPRESS_CONFIG": "other.toml"}, status=2)


def test_pipelines_are_looked_for_in_the_cache_that_its_variable_names(tmp_path):
    (cache := tmp_path / "not-a-folder").touch()  # so nothing can be fetched
    (tmp_path / "in.txt").write_text("The ferry sailed again on Tuesday after six weeks, but it will not run at night.")
    arguments = ("run", "in.txt", "-o", "out/", "--lang", "en", "--task", "split", "--split-style", "many", "--jobs", 1)
    assert str(cache) in command(*arguments, env={"PLAINPRESS_CACHE_DIR": str(cache)}, status=2)
