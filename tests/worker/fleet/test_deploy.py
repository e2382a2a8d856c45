"""No container runs here. The files are validated, and their commands are run natively."""

import json
import re
from pathlib import Path

import kubernetes_validate
import pytest
import yaml
from compose import DEPLOY, Seaweed, compose_config, on_loopback
from conftest import newsroom, write_jsonl
from harness import local_results
from servers import PASSWORD, Bucket, Redis, free_port
from workers import Running

from plainpress.worker.checksums import without_checksum
from plainpress.worker.fleet.records import queues_of


@pytest.fixture(scope="module")
def services():
    done = compose_config(REDIS_PASSWORD=PASSWORD)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def manifest(name):
    return yaml.safe_load((DEPLOY / "kubernetes" / f"{name}.yaml").read_text())


def test_compose_publishes_on_loopback_only_and_has_no_default_password(services):
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", ())] == ["127.0.0.1"] * 2
    assert "REDIS_PASSWORD" in compose_config(REDIS_PASSWORD="").stderr


def test_each_image_that_compose_builds_ends_as_a_plain_user(services):
    stages = re.split(r"^FROM \S+ AS (\w+)$", (DEPLOY / "Dockerfile").read_text(), flags=re.MULTILINE)
    last_lines = {name: stage.strip().splitlines()[-1] for name, stage in zip(stages[1::2], stages[2::2], strict=True)}
    targets = {service["build"]["target"] for service in services.values() if "build" in service}
    assert {target: last_lines[target] for target in targets} == {"cpu": "USER 10001", "cuda": "USER 10001"}


def test_the_manifests_fit_their_schemas_and_scale_on_the_real_queues():
    for name in ("workers", "nightly"):
        kubernetes_validate.validate(manifest(name), "1.33", strict=True)
    scaling = manifest("scaling")["spec"]
    assert scaling["scaleTargetRef"]["name"] == manifest("workers")["metadata"]["name"]
    watched = {trigger["metadata"]["listName"] for trigger in scaling["triggers"]}
    assert watched == {f"plainpress:{queue}" for queue in queues_of(["cpu"])}


@pytest.mark.slow
def test_the_commands_of_compose_and_kubernetes_do_the_nightly_job(services, tmp_path, cli):
    nightly = manifest("nightly")["spec"]["jobTemplate"]["spec"]["template"]["spec"]["containers"][0]["args"]
    pod = manifest("workers")["spec"]["template"]["spec"]["containers"][0]["args"]
    with (
        Redis(tmp_path / "redis", *services["redis"]["command"][1:]) as redis,
        Seaweed(tmp_path / "s3", services["s3"]["command"]) as s3,
    ):
        env = on_loopback(services["worker"]["environment"], redis, s3)
        commands = [
            services["worker"]["command"],
            [argument.replace("0.0.0.0:9100", f"127.0.0.1:{free_port()}") for argument in pod],
            [argument.replace("/etc", str(DEPLOY)) for argument in services["beat"]["command"]],
        ]
        s3.client.create_bucket(Bucket="news")
        news = Bucket(s3.client, "news")
        news.put("archive/a.jsonl", Path(write_jsonl("a.jsonl", rows := newsroom(30))).read_bytes())
        running = [Running(command, tmp_path / f"{number}.log", env) for number, command in enumerate(commands)]
        try:
            running[2].says("Scheduled: s3://news/easy/B1/")
            cli(*nightly, env=env)
            assert "note   Redis" not in cli("doctor", "--config", DEPLOY / "plainpress.toml", env=env).stdout
            assert "refuses" in cli(*nightly, env=env | {"AWS_SECRET_ACCESS_KEY": "wrong"}, status=2).stderr
        finally:
            for each in running:
                each.kill()
        parts = json.loads(news.get("easy/B1/summary.json"))["parts"]
        assert b"".join(without_checksum(news.get(f"easy/B1/{part}"), part) for part in parts) == local_results(rows)
