"""A webhook on loopback, which keeps what it is sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from servers import until

SECRET = "s3cret-of-the-hook"
HANG, DRIP = "hang", "drip"


class WebhookServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks/{SECRET}"
        self.script, self.usual = [], 204  # the next answers, and those after them
        self.messages, self.requests, self.closed = [], [], threading.Event()

    def distinct(self):
        return list({message["id"]: message for message in self.messages}.values())

    def told(self, count):
        until(lambda: len(self.distinct()) >= count, what=f"message {count} to the webhook")
        return self.distinct()[count - 1]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        answer = server.script.pop(0) if server.script else server.usual
        server.requests.append((self.path, self.headers))
        server.messages.append(json.loads(body))
        if answer == HANG:
            server.closed.wait()
        elif answer == DRIP:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            while not server.closed.wait(0.05):
                self.wfile.write(b".")
        else:
            self.send_response(answer)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hook(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with WebhookServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.closed.set()
        server.shutdown()
