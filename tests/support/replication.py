"""Redis as it is run in earnest: with TLS, a replica and Sentinels."""

import contextlib
import subprocess

import redis
from proxy import Relay
from servers import PASSWORD, Redis, Server, program, until

SENTINEL_PASSWORD = f"{PASSWORD}-sentinel"  # so that a search for the one finds both


class Authority:
    """A private CA, and the certificate that it has given to an address."""

    def __init__(self, folder, address="127.0.0.1"):
        folder.mkdir()
        self.ca, self.certificate, self.key = (str(folder / name) for name in ("ca.pem", "own.pem", "own.key"))
        new = [program("openssl"), "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
        for options in (
            "-subj /CN=authority -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
            "-subj /CN=redis -keyout own.key -out own.pem -CA ca.pem -CAkey ca.key"
            f" -addext subjectAltName=IP:{address} -addext basicConstraints=CA:FALSE",
        ):
            subprocess.run([*new, *options.split()], cwd=folder, check=True, capture_output=True)
        self.query = f"ssl_ca_certs={self.ca}&ssl_certfile={self.certificate}&ssl_keyfile={self.key}"

    def options(self, port):
        """Those of a server that speaks only TLS, and asks its clients for a certificate."""
        files = ["--tls-ca-cert-file", self.ca, "--tls-cert-file", self.certificate, "--tls-key-file", self.key]
        return ["--port", "0", "--tls-port", str(port), "--tls-replication", "yes", *files]


class Node(Redis):
    def __init__(self, folder, *options, tls=None):
        usual = ["--requirepass", PASSWORD, "--masterauth", PASSWORD, "--repl-diskless-sync-delay", "0"]
        super().__init__(folder, *usual, *options)
        self.tls = tls
        if tls:
            self.url = f"rediss://:{PASSWORD}@127.0.0.1:{self.port}/0?{tls.query}"
            self.client = redis.Redis.from_url(self.url, decode_responses=True, protocol=2, ssl_check_hostname=False)

    def command(self):
        return super().command() + (self.tls.options(self.port) if self.tls else [])


class Sentinel(Server):
    def __init__(self, folder, primary_port, tls):
        super().__init__(folder)
        self.tls = tls
        (self.folder / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport {self.port}\nrequirepass {SENTINEL_PASSWORD}\n"
            f"sentinel monitor news 127.0.0.1 {primary_port} 2\nsentinel auth-pass news {PASSWORD}\n"
            "sentinel failover-timeout news 4000\n"
        )
        url = f"redis{'s' * bool(tls)}://:{SENTINEL_PASSWORD}@127.0.0.1:{self.port}?{tls.query if tls else ''}"
        self.client = redis.Redis.from_url(url, decode_responses=True, protocol=2)

    def command(self):
        return [program("redis-sentinel"), "sentinel.conf", *(self.tls.options(self.port) if self.tls else [])]

    def ping(self):
        return self.client.ping()

    def is_ready(self):
        state = self.client.sentinel_master("news")
        return (state["num-slaves"], state["num-other-sentinels"]) == (1, 2)


class Pair(contextlib.ExitStack):
    """A primary and its replica, behind one address that can be moved."""

    def __init__(self, folder, tls=None):
        super().__init__()
        self.folder, self.tls = folder, tls

    def __enter__(self):
        with contextlib.ExitStack() as started:
            self._start(started.enter_context)
            self.push(started.pop_all())
        return self

    def _start(self, run):
        self.old = run(Node(self.folder / "old", tls=self.tls))
        self.address = run(Relay(self.old.port))
        self.new = run(Node(self.folder / "new", "--replicaof", "127.0.0.1", str(self.address.port), tls=self.tls))
        self.url = self.old.url.replace(f":{self.old.port}/", f":{self.address.port}/")
        self.catch_up()

    def stream(self, name):
        return f"{self.url}{'&' if '?' in self.url else '?'}stream={name}"

    def catch_up(self):
        mark = self.old.client.incr("mark")
        until(lambda: self.new.client.info()["master_link_status"] == "up" and self.new.client.get("mark") == str(mark))

    def lag(self):
        """The replica has all that was written so far, and gets nothing more."""
        self.catch_up()
        self.address.starves_replicas = True

    def promote(self):
        self.new.client.replicaof("NO", "ONE")
        self.address.target = self.new.port

    def demote(self):
        self.old.client.replicaof("127.0.0.1", self.new.port)


class WatchedPair(Pair):
    """Three Sentinels choose the primary."""

    def _start(self, run):
        super()._start(run)
        self.sentinels = [run(Sentinel(self.folder / f"sentinel-{n}", self.address.port, self.tls)) for n in range(3)]
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in self.sentinels)
        scheme, query = ("rediss", f"&{self.tls.query}") if self.tls else ("redis", "")
        self.url = f"{scheme}+sentinel://:{PASSWORD}@{hosts}/news/0?sentinel_password={SENTINEL_PASSWORD}{query}"
        until(lambda: all(each.is_ready() for each in self.sentinels))

    def promote(self):
        for each in self.sentinels:
            if each.process.poll() is None:  # only now, or a busy machine would pass for a dead one
                each.client.sentinel_set("news", "down-after-milliseconds", 1000)
        until(lambda: self.new.client.info()["role"] == "master")
