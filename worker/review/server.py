"""Serving the desk."""

import logging
import socket
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import uvicorn

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.edition.decisions import Decisions
from plainpress.worker.edition.edition import Edition
from plainpress.worker.review.app import desk_app
from plainpress.worker.review.desk import Desk
from plainpress.worker.review.logins import Logins
from plainpress.worker.review.protection import is_loopback

log = logging.getLogger(__name__)

_REFRESH_S = 5
_REST_FOR_WORK = 20  # OUT may be slow to read, and editors need the processor
_TELL_FROM = 5000  # results to index


def listen(host: str, port: int, decisions: Path) -> socket.socket:
    """It comes before OUT is read, so that a wrong address is told at once."""
    path = decisions.expanduser()
    if not is_loopback(host) and not (path.exists() and Logins(Decisions(path)).exist):
        raise PlainpressError(f"on {host}, others can reach the desk, so it needs logins: run `plainpress editor NAME`")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise PlainpressError(
            f"cannot listen on {host}, port {port}: {error.strerror}. See --host and --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an acknowledgement
    return listener


def serve(edition: Edition, listener: socket.socket, say: Callable[[str], None]) -> None:
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]  # where torch is installed, spaCy would import it
    desk, (host, port, *_) = Desk(edition), listener.getsockname()
    for round_number, left in enumerate(desk.queue.update_search()):
        if not round_number and left >= _TELL_FROM:
            say(f"Indexing {left:,} new results for the search")
    threading.Thread(target=_follow_out, args=[desk], daemon=True).start()
    say(f"The desk is at http://{f'[{host}]' if ':' in host else host}:{port}/ until you press Ctrl+C")
    if is_public := not is_loopback(host):
        say("Passwords and texts are not encrypted on their way. Outside a trusted network, use a proxy with HTTPS")
    config = uvicorn.Config(desk_app(desk, is_public=is_public), log_level="warning", timeout_graceful_shutdown=5)
    uvicorn.Server(config).run([listener])


def _follow_out(desk: Desk) -> None:
    """A job may run while editors work."""
    took, said = 0.0, ""
    while True:
        time.sleep(max(_REFRESH_S, min(_REST_FOR_WORK * took, 600)))
        started, problem = time.monotonic(), ""
        try:
            desk.edition.catalog.refresh(desk.edition.outs, lambda: None, must_be_finished=True)
            for _ in desk.queue.update_search():
                pass
        except (PlainpressError, OSError) as error:
            if (problem := str(error)) != said:
                log.warning("The desk goes on with the results that it has: %s", problem)
        took, said = time.monotonic() - started, problem
