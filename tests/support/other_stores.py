"""A proxy that makes the tests' own S3 server treat conditional writes as other stores do."""

import contextlib
import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from botocore.auth import S3SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from servers import S3_KEYS

REFUSED, DENIED = (412, "PreconditionFailed"), (403, "AccessDenied")


def _refusing(error, *names):
    return lambda method, path, headers: error if method == "PUT" and any(name in headers for name in names) else None


def _ignoring(*names):
    def ignore(method, path, headers):
        for name in names if method == "PUT" else ():
            del headers[name]

    return ignore


def _ceph(method, path, headers):
    """As tests/large/test_real_ceph.py shows it."""
    return REFUSED if method == "PUT" and headers.get("If-Match", "").startswith('"') else None


def _ceph_with_versions(method, path, headers):
    del headers["If-None-Match"]
    return _refusing(REFUSED, "If-Match")(method, path, headers)


STORES = {
    "exact": lambda method, path, headers: None,
    "ceph": _ceph,
    "ceph with versions": _ceph_with_versions,
    "ignores both": _ignoring("If-Match", "If-None-Match"),
    "ignores If-Match": _ignoring("If-Match"),
    "answers 501": _refusing((501, "NotImplemented"), "If-Match", "If-None-Match"),
    "answers 400": _refusing((400, "InvalidArgument"), "If-Match", "If-None-Match"),
    "always 412 to If-Match": _refusing(REFUSED, "If-Match"),
    "always 412 to If-None-Match": _refusing(REFUSED, "If-None-Match"),
}


class OtherStore(ThreadingHTTPServer):
    """`quirk(method, path, headers)` may change the headers, or give the status and code of an error to answer with."""

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.behind, self.quirk, self.requests = port, STORES["exact"], []
        self.endpoint = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.command, self.path))
        if error := self.server.quirk(self.command, self.path, self.headers):
            status, headers, reply = error[0], [], f"<Error><Code>{error[1]}</Code></Error>".encode()
        else:
            status, headers, reply = self.ask(body)
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def ask(self, body):
        """The conditions are among the signed headers, so the request is signed anew."""
        kept = {name: value for name, value in self.headers.items() if name.lower().startswith(("if-", "range"))}
        request = AWSRequest(self.command, f"http://127.0.0.1:{self.server.behind}{self.path}", kept, body)
        key, secret, region = S3_KEYS.values()
        S3SigV4Auth(Credentials(key, secret), "s3", region).add_auth(request)
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.server.behind)) as server:
            server.request(self.command, self.path, body, dict(request.headers))
            reply = server.getresponse()
            return reply.status, reply.getheaders(), reply.read()

    do_GET = do_PUT = do_DELETE = relay  # noqa: N815

    def log_message(self, *_):
        pass
