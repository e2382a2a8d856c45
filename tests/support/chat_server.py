"""A language model for tests: a loopback server that speaks OpenAI's chat format, and plays what real ones do wrong.

Its model copies the source, and judges by a rule. A test scripts it with `write`, `faults` and `play`.
"""

import json
import threading
import time
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-s3cret-of-the-model"
MODELS = ("writer", "judge")


@dataclass
class Call:
    body: dict
    headers: dict = field(default_factory=dict)
    at: float = field(default_factory=time.monotonic)

    @cached_property
    def prompt(self):
        return "\n\n".join(message["content"] for message in self.body["messages"])

    @cached_property
    def purpose(self):
        openings = {"You rewrite": "draft", "You check": "judge", "You mend": "repair"}
        return next((purpose for opening, purpose in openings.items() if self.prompt.startswith(opening)), "probe")

    @cached_property
    def data(self):
        return json.JSONDecoder().raw_decode(self.prompt, self.prompt.rindex('\n\n{"') + 2)[0]

    @property
    def source(self):
        given = self.data["source"]
        paragraphs = given if isinstance(given, list) else [given]
        return {int(number): text for paragraph in paragraphs for number, text in paragraph.items()}

    @property
    def tokens(self):
        return len(self.prompt) // 4


@dataclass
class Reply:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


HANG_UP = Reply(0, None)


def error(status, message, code=None, **headers):
    body = {"error": {"message": message, "type": "error", "code": code}}
    return Reply(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


def completion(call, content, finish_reason="stop", **usage):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": text}}
    counts = {"prompt_tokens": call.tokens, "completion_tokens": len(text or "") // 4} | usage
    return Reply(200, {"object": "chat.completion", "choices": [choice], "usage": counts})


class Model:
    """The part that needs no server, so that it can answer batch files too."""

    def __init__(self):
        self.calls = []
        self.write = {}  # by source sentence: the easy sentences that a draft has for it
        self.mend = {}  # likewise for a repair, which otherwise copies the source
        self.extra = {}  # further fields of a draft
        self.faults = {}  # by easy sentence, headline or explanation: the kind of fault that the judge sees
        self.lost = lambda call: []
        self.play = lambda call: None  # may give a Reply in place of the model's own

    def purposes(self):
        return [call.purpose for call in self.calls]

    def reply(self, call):
        self.calls.append(call)
        return self.play(call) or completion(call, self.content(call))

    def content(self, call):
        return {"ready": True} if call.purpose == "probe" else getattr(self, f"_{call.purpose}")(call)

    def answer_file(self, requests):
        """The rows of a Batch API's output, in another order than the requests."""
        for line in reversed(requests.read_bytes().splitlines()):
            row = json.loads(line)
            reply = self.reply(Call(row["body"]))
            response = {"status_code": reply.status, "request_id": "r", "body": reply.body}
            yield {"id": "b", "custom_id": row["custom_id"], "response": response, "error": None}

    def _draft(self, call):
        paragraphs = [self._told(map(int, paragraph), call, self.write) for paragraph in call.data["source"]]
        return {"paragraphs": paragraphs, "left_out": [], "explanations": []} | self.extra

    def _repair(self, call):
        def mended(passage):
            if headline := passage.get("easy_headline"):
                return [{"from": passage["from"], "text": self.mend.get(headline, headline)}]
            return self._told(passage["from"], call, self.mend)

        return {"passages": [{"id": each["id"], "sentences": mended(each)} for each in call.data["passages"]]}

    def _judge(self, call):
        rows = call.data["easy_text"] | call.data.get("easy_headline", {}) | call.data.get("explanations", {})
        kinds = {name: self.faults[row["text"]] for name, row in rows.items() if row["text"] in self.faults}
        kinds[list(call.data["easy_text"])[-1]] = "unsupported"  # the control sentence
        faults = [{"id": name, "why": "The source has it otherwise.", "kind": kind} for name, kind in kinds.items()]
        return {"faults": faults, "lost": self.lost(call), "right": [name for name in rows if name not in kinds]}

    def _told(self, numbers, call, script):
        source = call.source
        return [
            {"from": [number], "text": text}
            for number in numbers
            for text in script.get(source[number], [source[number]])
        ]


class ChatServer(Model):
    def __init__(self, delay_s=0):
        super().__init__()
        self.delay_s, self.models = delay_s, MODELS
        self.in_flight = self.most_in_flight = 0
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.chat = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def options(self):
        return "--llm", self.url, "--llm-model", "writer"

    def serve(self, call):
        if call.headers.get("authorization") != f"Bearer {KEY}":
            return error(401, f"Incorrect API key provided: {call.headers.get('authorization')}", "invalid_api_key")
        if call.body["model"] not in MODELS:
            return error(404, f"The model `{call.body['model']}` does not exist", "model_not_found")
        with self._lock:
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            reply = self.reply(call)
            time.sleep(self.delay_s)
            return reply
        finally:
            with self._lock:
                self.in_flight -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, *_):
        """A client that has timed out, or was killed, has closed its connection."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        listing = {"object": "list", "data": [{"id": name} for name in self.server.chat.models]}
        is_let_in = self.path == "/v1/models" and self.headers["Authorization"] == f"Bearer {KEY}"
        self._send(Reply(200, listing) if is_let_in else error(404, "Not found"))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(body, {name.lower(): value for name, value in self.headers.items()})
        self._send(self.server.chat.serve(call) if self.path == "/v1/chat/completions" else error(404, "Not found"))

    def _send(self, reply):
        if reply is HANG_UP:
            self.close_connection = True
            return
        is_text = isinstance(reply.body, str)
        body = (reply.body if is_text else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        kind = "text/html" if is_text else "application/json"
        for name, value in {"Content-Type": kind, "Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
