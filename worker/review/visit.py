"""One request to the desk, and the answers that it can get."""

from dataclasses import dataclass
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from plainpress.worker.review import pages

UI_COOKIE, LOGIN_COOKIE, NAME_COOKIE = "plainpress_ui", "plainpress_login", "plainpress_name"


class RefusedError(Exception):
    """`reason` names a message in the editor's language, which is filled with `values`."""

    def __init__(self, status: int, reason: str, **values: object) -> None:
        self.status, self.reason, self.values = status, reason, values


@dataclass
class Visit:
    request: Request
    body: bytes = b""
    editor: str = ""

    @property
    def query(self) -> dict[str, str]:
        return dict(self.request.query_params)

    @property
    def ui(self) -> str:
        chosen = self.query.get("ui") or self.request.cookies.get(UI_COOKIE, "")
        return (
            chosen
            if chosen in pages.LANGUAGES
            else pages.preferred_language(self.request.headers.get("accept-language", ""))
        )

    @property
    def here(self) -> str:
        return pages.address(self.request.url.path.lstrip("/"), self.query, ui=None)

    def number(self, name: str) -> int:
        given = self.query.get(name, "")
        return int(given) if given.isascii() and given.isdigit() and len(given) < 12 else 0

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        return HTMLResponse(pages.render(template, self.ui, visit=self, **values), status)

    def remember(self, response: Response, cookie: str, value: str, seconds: int) -> None:
        response.set_cookie(cookie, value, seconds, httponly=True, secure=self.request.url.scheme == "https")


def go_to(address: str) -> Response:
    return RedirectResponse(address, 303)
