"""Building and running images with buildah in a chroot, which needs root, but no daemon and no container runtime."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

STAND_IN = "localhost/plainpress-stand-in"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def buildah(*arguments):
    return subprocess.run(["buildah", *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True).stdout


def stand_in():
    """Debian 12 with its Python 3.11 under /usr/local, for `python:3.11-slim`. It is made once, and kept by buildah."""
    if f"{STAND_IN}\n" in buildah("images", "--format", "{{.Name}}"):
        return STAND_IN
    with tempfile.TemporaryDirectory() as scratch:
        root, packages = Path(scratch, "root"), "python3,python3-venv,ca-certificates,netbase,tzdata"
        subprocess.run(["debootstrap", "--variant=minbase", f"--include={packages}", "bookworm", root], check=True)
        subprocess.run(["chroot", root, "/usr/bin/python3", "-m", "venv", "/usr/local"], check=True)
        shutil.rmtree(root / "var/cache/apt")
        shutil.copy(CERTIFICATES, f"{root}{CERTIFICATES}")  # downloads may pass a proxy that only this machine trusts
        container = buildah("from", "scratch").strip()
        buildah("add", "--quiet", container, root, "/")
    buildah("config", "--env=PATH=/usr/local/bin:/usr/sbin:/usr/bin", f"--env=PIP_CERT={CERTIFICATES}", container)
    buildah("commit", "--quiet", "--rm", container, STAND_IN)
    return STAND_IN


class Image:
    def __init__(self, name, base, context, dockerfile, target):
        """Docker's format, because OCI's has no health check."""
        options = ["--isolation=chroot", "--format=docker", "--layers", f"--from={base}", f"--target={target}"]
        subprocess.run(["buildah", "build", *options, "-f", Path(context, dockerfile), "-t", name, context], check=True)
        self.name, self.config = name, json.loads(buildah("inspect", "--type=image", name))["Docker"]["config"]

    @contextlib.contextmanager
    def container(self, env, volumes=()):
        """It shares this machine's network."""
        name = buildah("from", "--pull-never", self.name).strip()
        options = [*(f"--env={key}={value}" for key, value in env.items()), *(f"--volume={each}" for each in volumes)]
        container = Container(["buildah", "run", "--isolation=chroot", *options, name, "--"], self.config["Entrypoint"])
        try:
            yield container
        finally:
            container.stop()
            buildah("rm", name)


class Container:
    def __init__(self, runner, entrypoint):
        self._runner, self._entrypoint, self._process = runner, entrypoint, None

    def execute(self, *command):
        return subprocess.run([*self._runner, *command], capture_output=True, text=True, stdin=subprocess.DEVNULL)

    def run(self, *arguments):
        done = self.execute(*self._entrypoint, *arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def start(self, arguments, log):
        with log.open("wb") as file:
            command = [*self._runner, *self._entrypoint, *arguments]
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file)

    def stop(self):
        if self._process and self._process.poll() is None:
            for pid in _descendants(self._process.pid):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self._process.wait()


def _descendants(pid):
    listed = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    return [each for child in map(int, " ".join(listed).split()) for each in (child, *_descendants(child))]
