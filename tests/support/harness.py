"""The fixtures that start servers and workers. tests/conftest.py loads them."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from chat_server import KEY, ChatServer
from servers import PASSWORD, S3, S3_KEYS, Redis, until
from workers import Running

import plainpress
from plainpress.worker.input.readers.records import entry_from

LEASE_S = 3
SABOTAGE = {"PYTHONPATH": str(Path(__file__).with_name("sabotage"))}


def local_results(rows, **settings):
    """What one process makes of the articles, with no batches, servers or faults."""
    results = plainpress.stream(
        (entry_from(row, plainpress.InputOptions()) for row in rows), plainpress.Settings(**settings)
    )
    return "".join(f"{result.to_json()}\n" for result in results).encode()


@dataclass
class Switch:
    path: Path

    def arm(self, row, how):
        self.path.touch()
        row.update(sabotage=how, switch=str(self.path))
        return self

    def off(self):
        self.path.unlink()

    def visitors(self):
        """The pid of the worker, for each time that one met the article."""
        reached = self.path.with_suffix(".reached")
        return [int(pid) for pid in reached.read_text().split()] if reached.exists() else []

    def reached(self, times=1):
        until(lambda: len(self.visitors()) >= times, what=f"visit {times} to the marked article")
        return self.visitors()[times - 1]


class Fleet:
    def __init__(self, folder, redis, cli):
        self.folder, self.redis, self._cli = folder, redis, cli
        self.running = []

    def start(self, *arguments, env=None, **options):
        log = self.folder / f"{arguments[0]}-{len(self.running)}.log"
        self.running.append(Running(arguments, log, SABOTAGE | (env or {}), **options))
        return self.running[-1]

    def worker(self, *arguments, processes=1, **options):
        return self.start("worker", "--concurrency", processes, *arguments, **options).says("takes cpu jobs")

    def by_pid(self, pid):
        return next(each for each in self.running if each.pid == pid)

    def submit(self, *arguments, **options):
        return plainpress.Job(self._cli("submit", *arguments, **options).stdout.strip())

    def status(self, *job):
        return json.loads(self._cli("status", "--json", *job).stdout)


@pytest.fixture
def switch(tmp_path):
    return Switch(tmp_path / "switch")


@pytest.fixture
def chat(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINPRESS_LLM_API_KEY", KEY)
    with ChatServer() as server:
        yield server


@pytest.fixture
def rewrite(chat, tmp_path):
    """Has the chat server rewrite one English text, or several articles."""

    def run(text, title=None, **options):
        own = {"lang": "en", "llm": chat.url, "llm_model": "writer", "llm_cache": tmp_path / "answers"}
        articles = [plainpress.Article(text, title=title)] if isinstance(text, str) else text
        results = list(plainpress.stream(articles, plainpress.Settings(**own | options)))
        return results[0] if isinstance(text, str) else results

    return run


@pytest.fixture
def redis(tmp_path, monkeypatch):
    with Redis(tmp_path / "redis") as server:
        monkeypatch.setenv("PLAINPRESS_REDIS_URL", server.url)
        monkeypatch.setenv("PLAINPRESS_LEASE_SECONDS", str(LEASE_S))
        yield server


@pytest.fixture
def fleet(tmp_path, redis, cli):
    made = Fleet(tmp_path, redis, cli)
    yield made
    for each in made.running:
        each.kill()
        print(f"--- {each.log.name}\n{each.text()[-6000:]}")
    assert not [each.log.name for each in made.running if PASSWORD in each.text() or KEY in each.text()]


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    with S3(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture
def bucket(s3_server, monkeypatch):
    for name, value in (S3_KEYS | {"AWS_ENDPOINT_URL": s3_server.endpoint}).items():
        monkeypatch.setenv(name, value)
    return s3_server.new_bucket()
