"""The desk's routes, and what every request passes through."""

import logging
from collections.abc import Awaitable, Callable

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.database import StorageError
from plainpress.worker.review import pages
from plainpress.worker.review.desk import Desk
from plainpress.worker.review.editing import Editing
from plainpress.worker.review.entrance import Entrance
from plainpress.worker.review.logins import LOGIN_S, Logins
from plainpress.worker.review.protection import HEADERS, is_from_elsewhere
from plainpress.worker.review.visit import UI_COOKIE, RefusedError, Visit, go_to

log = logging.getLogger(__name__)

_MOST_BYTES, _MOST_BYTES_OF_A_FORM = 16_000_000, 10_000

Handler = Callable[[Visit], Response]


def desk_app(desk: Desk, *, is_public: bool) -> Starlette:
    entrance, editing = Entrance(Logins(desk.edition.decisions), is_public=is_public), Editing(desk)

    def route(method: str, path: str, handler: Handler, *, is_open: bool = False) -> Route:
        return Route(path, _endpoint(handler, entrance, is_open), methods=[method])

    return Starlette(
        routes=[
            route("GET", "/", desk.queue_page),
            route("GET", "/article", desk.article_page),
            route("GET", "/next", desk.next_article),
            route("GET", "/audit", desk.audit_page),
            route("POST", "/prepare", editing.prepare),
            route("POST", "/check", editing.check),
            route("POST", "/decide", editing.decide),
            route("GET", "/login", entrance.form, is_open=True),
            route("POST", "/login", entrance.enter, is_open=True),
            route("POST", "/logout", entrance.leave, is_open=True),
            route("GET", "/desk.css", _file("text/css", "article.css", "desk.css"), is_open=True),
            route("GET", "/desk.js", _file("text/javascript", "article.js", "desk.js", "editor.js"), is_open=True),
        ]
    )


def _file(media_type: str, *names: str) -> Handler:
    contents = pages.static(*names)
    return lambda _: Response(contents, media_type=media_type)


def _endpoint(handler: Handler, entrance: Entrance, is_open: bool) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        visit, is_posted = Visit(request), request.method == "POST"
        try:
            if is_posted and is_from_elsewhere(request):
                raise RefusedError(403, "other_site")
            visit.editor = await run_in_threadpool(entrance.editor_of, visit)
            if visit.editor or is_open:
                visit.body = await _body(request, _MOST_BYTES_OF_A_FORM if is_open else _MOST_BYTES)
                response = await run_in_threadpool(handler, visit)
            elif is_posted:
                raise RefusedError(401, "logged_out")
            else:
                response = go_to(pages.address("login", then=visit.here, ui=visit.query.get("ui")))
        except (RefusedError, PlainpressError, ValidationError) as error:
            response = _refusal(visit, error, as_json=is_posted and not is_open)
        if "ui" in visit.query:
            visit.remember(response, UI_COOKIE, visit.ui, 26 * LOGIN_S)
        response.headers.update(HEADERS)
        return response

    return endpoint


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise RefusedError(413, "too_long")
    return bytes(body)


def _refusal(visit: Visit, error: Exception, *, as_json: bool) -> Response:
    if isinstance(error, StorageError):
        log.error("%s", error)
        error = RefusedError(507, "not_stored")
    elif not isinstance(error, RefusedError):
        error = RefusedError(
            422, "unusable", cause=error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
        )
    message = pages.texts_in(visit.ui)["problems"][error.reason].format(**error.values)
    if as_json:
        return JSONResponse({"reason": error.reason, "message": message}, error.status)
    return visit.page("problem", error.status, message=message)
