"""Ceph's RADOS Gateway from Debian's packages, on one monitor and one OSD that keeps its data in memory."""

import contextlib
import subprocess
import uuid
from pathlib import Path

from servers import S3, S3_KEYS, Server, free_port

CONFIG = """
[global]
fsid = {fsid}
mon host = v2:127.0.0.1:{port}
public addr = 127.0.0.1
cluster addr = 127.0.0.1
auth cluster required = none
auth service required = none
auth client required = none
ms mon client mode = crc
run dir = {folder}
crash dir = {folder}
admin socket =
log file =
mon cluster log file = {folder}/cluster.log
mon data = {folder}/mon
mon data avail crit = 0
osd data = {folder}/osd
osd objectstore = memstore
memstore device bytes = 500000000
osd pool default size = 1
osd pool default pg num = 1
osd pool default pgp num = 1
osd crush chooseleaf type = 0
rgw data = {folder}/gateway
rgw thread pool size = 16
"""


class Daemon(Server):
    def __init__(self, folder, command, ping):
        super().__init__(folder)
        self.command, self.ping = lambda: command, ping


class Gateway(S3):
    def command(self):
        frontend = f"--rgw-frontends=beast endpoint=127.0.0.1:{self.port}"
        return ["radosgw", "-d", "-c", self.folder.parent / "ceph.conf", frontend]


@contextlib.contextmanager
def _running(server):
    """Also ends one that never comes up: Ceph's daemons wait for each other without end."""
    try:
        yield server.start()
    finally:
        server.kill()


@contextlib.contextmanager
def real_ceph(folder):
    config, fsid, port = Path(folder, "ceph.conf"), str(uuid.uuid4()), free_port()
    config.write_text(CONFIG.format(fsid=fsid, port=port, folder=folder))

    def run(program, *arguments):
        done = subprocess.run([program, "-c", config, *arguments], capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def daemon(kind, name, ping):
        return _running(Daemon(folder / f"{kind}-log", [f"ceph-{kind}", "-d", "-c", config, "-i", name], ping))

    run("monmaptool", "--create", "--fsid", fsid, "--addv", "a", f"[v2:127.0.0.1:{port}]", folder / "monmap")
    run("ceph-mon", "--mkfs", "-i", "a", "--monmap", folder / "monmap")
    with daemon("mon", "a", lambda: run("ceph", "status")):
        (folder / "osd").mkdir()
        run("ceph", "osd", "new", osd := str(uuid.uuid4()))
        run("ceph-osd", "--mkfs", "-i", "0", "--osd-uuid", osd)
        with daemon("osd", "0", lambda: "1 up" in run("ceph", "osd", "stat")):
            key, secret, _ = S3_KEYS.values()
            run(
                "radosgw-admin",
                "user",
                "create",
                "--uid=t",
                "--display-name=t",
                "--access-key",
                key,
                "--secret",
                secret,
            )
            with _running(Gateway(folder / "gateway")) as gateway:
                yield gateway
