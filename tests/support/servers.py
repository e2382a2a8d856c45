"""Real servers on loopback, installed from conda-forge on first use. The benchmarks use them too."""

import asyncio
import os
import socket
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import boto3
import redis
from botocore.config import Config
from filelock import FileLock

PROGRAMS = Path(sys.prefix) / "servers"
PACKAGES = ["redis-server=8.8", "minio-server=2025.01.20.14.49.07", "seaweedfs=4.18", "docker-compose=5.5"]
PASSWORD = "s3cret-of-redis"
S3_KEYS = {"AWS_ACCESS_KEY_ID": "test-key", "AWS_SECRET_ACCESS_KEY": "test-secret", "AWS_DEFAULT_REGION": "us-east-1"}


def program(name, packages=PACKAGES, folder=PROGRAMS):
    done = folder / "installed"
    with FileLock(folder.with_suffix(".lock")):
        if not done.exists() or done.read_text() != str(packages):
            with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
                thread.submit(asyncio.run, _install(packages, folder)).result()
            done.write_text(str(packages))
    return str(next(path for path in sorted(folder.rglob(name)) if path.is_file()))


async def _install(packages, folder):
    import rattler

    records = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=False)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, seconds=120, what=None):
    """The limit is only there to end a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what or condition}"
        time.sleep(0.05)
    return outcome


class Server:
    env = None

    def __init__(self, folder):
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)

    def start(self):
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, env=self.env, stdout=log, stderr=log)
        until(self._is_up, what=self.command()[0])
        return self

    def kill(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__, __exit__ = start, kill

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "server.log").read_text()
        try:
            return self.ping()
        except Exception:
            return False


class Redis(Server):
    def __init__(self, folder, *options):
        super().__init__(folder)
        self.options = options or ("--appendonly", "yes", "--requirepass", PASSWORD)
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, decode_responses=True, protocol=2)

    def command(self):
        return [program("redis-server"), *self.options, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        return self.client.ping()

    def stream(self, name):
        return f"{self.url}?stream={name}"


class S3(Server):
    """MinIO, which starts in a second and can be killed at any moment."""

    def __init__(self, folder):
        super().__init__(folder)
        self.endpoint = f"http://127.0.0.1:{self.port}"
        key, secret, region = S3_KEYS.values()
        self.env = os.environ | S3_KEYS | {"MINIO_ROOT_USER": key, "MINIO_ROOT_PASSWORD": secret}
        self.env |= {"MINIO_BROWSER": "off", "MINIO_UPDATE": "off", "HOME": str(self.folder)}
        config = Config(retries={"total_max_attempts": 1}, max_pool_connections=16)
        session = boto3.Session(key, secret, region_name=region)
        self.client = session.client("s3", endpoint_url=self.endpoint, config=config)

    def command(self):
        return [program("minio"), "server", "--quiet", "--address", f"127.0.0.1:{self.port}", "data"]

    def ping(self):
        return self.client.list_buckets()

    def new_bucket(self):
        name = f"news-{uuid.uuid4().hex[:8]}"
        self.client.create_bucket(Bucket=name)
        return Bucket(self.client, name)


class Bucket:
    def __init__(self, client, name):
        self.client, self.name = client, name

    def url(self, key):
        return f"s3://{self.name}/{key}"

    def put(self, key, data):
        self.client.put_object(Bucket=self.name, Key=key, Body=data)
        return self.url(key)

    def get(self, key):
        return self.client.get_object(Bucket=self.name, Key=key)["Body"].read()

    def keys(self, prefix=""):
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=self.name, Prefix=prefix)
        return [found["Key"] for page in pages for found in page.get("Contents", ())]
