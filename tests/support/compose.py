"""The compose file, and running its servers outside containers."""

import os
import subprocess

from conftest import ROOT
from servers import S3, S3_KEYS, free_port, program

DEPLOY = ROOT / "deploy"


def compose_config(**variables):
    command = [program("docker-compose"), "-f", DEPLOY / "compose.yaml", "--profile", "gpu", "config", "--format=json"]
    return subprocess.run(command, env=os.environ | S3_KEYS | variables, capture_output=True, text=True)


def on_loopback(environment, redis, s3):
    return {
        name: value.replace("redis:6379", f"127.0.0.1:{redis.port}").replace("s3:8333", f"127.0.0.1:{s3.port}")
        for name, value in environment.items()
    }


class Seaweed(S3):
    def __init__(self, folder, arguments):
        super().__init__(folder)
        ports = ["master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc"]
        self.arguments = [
            *(argument.replace("/data", str(self.folder)) for argument in arguments),
            *(f"-{name}={free_port()}" for name in (*ports, "s3.port.grpc")),
            *(f"-s3.port={self.port}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
        ]

    def command(self):
        return [program("weed"), *self.arguments]
