"""The CPU image, built from the Dockerfile, does the compose file's job. BASE_IMAGE may name the image to build on."""

import json
import os
import re

import pytest
from compose import DEPLOY, Seaweed, compose_config, on_loopback
from conftest import ROOT
from harness import local_results
from images import Image, buildah, stand_in
from servers import PASSWORD, Bucket, Redis, until

from plainpress.worker.checksums import without_checksum

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="debootstrap and buildah's chroot need root")

SAMPLES = ROOT / "examples" / "articles.jsonl"
OWN = {"AWS_EC2_METADATA_DISABLED": "true", "PLAINPRESS_METRICS": "127.0.0.1:9100"}


@pytest.fixture(scope="module")
def services():
    return json.loads(compose_config(REDIS_PASSWORD=PASSWORD).stdout)["services"]


@pytest.fixture(scope="module")
def image(services):
    base = os.environ.get("BASE_IMAGE") or stand_in()
    built = Image("localhost/plainpress-test", base, **services["worker"]["build"])
    print(buildah("images", built.name))
    return built


def test_a_plain_user_finds_all_that_is_needed_and_publishes_a_site(image):
    with image.container(OWN, [f"{SAMPLES}:/in.jsonl:ro"]) as container:
        assert container.execute("id", "-u").stdout == "10001\n"
        assert container.execute("pip", "check").returncode == 0
        assert len(re.findall("^ok +pipeline", container.run("doctor"), re.MULTILINE)) == 3
        container.run("run", "/in.jsonl", "-o", "easy/")
        container.run("publish", "easy/", "-o", "site/", "--include", "ok")
        assert "index.html" in container.execute("ls", "site").stdout


def test_beat_and_a_healthy_worker_do_the_scheduled_job(image, services, samples, tmp_path):
    schedule = tmp_path / "plainpress.toml"
    schedule.write_text(re.sub("cron = .*", "every = 10", (DEPLOY / "plainpress.toml").read_text()))
    schedule.chmod(0o644)
    kind, *health_check = image.config["Healthcheck"]["Test"]
    assert kind == "CMD"
    with (
        Redis(tmp_path / "redis", *services["redis"]["command"][1:]) as redis,
        Seaweed(tmp_path / "s3", services["s3"]["command"]) as s3,
    ):
        s3.client.create_bucket(Bucket="news")
        news = Bucket(s3.client, "news")
        news.put("archive/a.jsonl", SAMPLES.read_bytes())
        env = on_loopback(services["worker"]["environment"], redis, s3) | OWN
        with (
            image.container(env) as worker,
            image.container(env, [f"{schedule}:{services['beat']['volumes'][0]['target']}:ro"]) as beat,
        ):
            assert worker.execute(*health_check).returncode != 0
            worker.start(services["worker"]["command"], tmp_path / "worker.log")
            beat.start(services["beat"]["command"], tmp_path / "beat.log")
            until(lambda: news.keys("easy/B1/summary.json"), 300, f"the job: see the logs in {tmp_path}")
            assert worker.execute(*health_check).returncode == 0
            assert "conditional writes work" in beat.run("doctor", *services["beat"]["command"][1:])
        parts = json.loads(news.get("easy/B1/summary.json"))["parts"]
        stored = b"".join(without_checksum(news.get(f"easy/B1/{part}"), part) for part in parts)
    assert stored == local_results(samples)
    assert not re.findall('.*"level": "(?:warning|error)".*', (tmp_path / "worker.log").read_text())
