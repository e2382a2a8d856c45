"""A worker's figures for Prometheus, and its health check, over HTTP."""

import threading
from collections.abc import Callable, Iterable, Sequence
from socketserver import ThreadingMixIn
from typing import Any, get_args
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, make_wsgi_app

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.llm import Usage
from plainpress.tasks.result import Result, Status


class Metrics:
    def __init__(self, device: str, processes: int) -> None:
        self.registry = CollectorRegistry()
        own: dict[str, Any] = {"namespace": "plainpress", "registry": self.registry}
        self.articles = Counter("articles", "Results that this worker stored.", ["status"], **own)
        self.fallbacks = Counter("fallbacks", "Times that it took a safer way.", ["kind"], **own)
        self.llm_tokens = Counter("llm_tokens", "Tokens that this worker paid for.", ["kind"], **own)
        self.queue_depth = Gauge("queue_depth", "Batches that wait, in the whole fleet.", ["queue"], **own)
        self.refused_jobs = Gauge("refused_jobs", "Open jobs that this worker cannot do.", **own)
        buckets = (0.1, 0.3, 1, 3, 10, 30, 100, 300)
        self.batch_seconds = Histogram("batch_seconds", "From taking a batch to its part.", buckets=buckets, **own)
        Gauge("processes", "Processes that do batches.", ["device"], **own).labels(device).set(processes)
        for status in get_args(Status):  # a series that starts at zero has a rate from the start
            self.articles.labels(status)
        for kind in ("refused-split", "one-by-one", "edit-engine"):
            self.fallbacks.labels(kind)

    def add_paid(self, paid: Usage) -> None:
        self.llm_tokens.labels("prompt").inc(paid.prompt_tokens)
        self.llm_tokens.labels("completion").inc(paid.completion_tokens)

    def add_batch(self, results: Sequence[Result], seconds: float) -> None:
        self.batch_seconds.observe(seconds)
        for result in results:
            self.articles.labels(result.status).inc()
            self.fallbacks.labels("refused-split").inc(sum(result.measured.get("refusals", {}).values()))
            self.fallbacks.labels("edit-engine").inc(sum(flag.kind == "fallback" for flag in result.flags))


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def serve(address: str, metrics: Metrics, health_problem: Callable[[], str | None]) -> None:
    """`/health` and `/metrics`, at PORT on loopback or at HOST:PORT."""
    exposition = make_wsgi_app(metrics.registry)

    def answer(request: dict[str, Any], respond: Any) -> Iterable[bytes]:
        if request["PATH_INFO"] != "/health":
            return list(exposition(request, respond))
        cause = health_problem()
        respond("503 Service Unavailable" if cause else "200 OK", [("Content-Type", "text/plain")])
        return [f"{cause or 'ok'}\n".encode()]

    host, _, port = address.rpartition(":")
    try:
        server = make_server(host or "127.0.0.1", int(port), answer, _Server, _QuietHandler)
    except (OSError, ValueError, OverflowError) as error:
        raise PlainpressError(f"cannot serve metrics at {address!r}, which must be [HOST:]PORT: {error}") from error
    threading.Thread(target=server.serve_forever, daemon=True).start()
