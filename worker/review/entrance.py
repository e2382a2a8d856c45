"""Who is at the desk. Without logins, on this machine alone, an editor only gives a name."""

from urllib.parse import parse_qsl, quote, unquote

from starlette.responses import Response

from plainpress.worker.review.logins import LOGIN_S, Logins, tidy_name
from plainpress.worker.review.protection import is_local
from plainpress.worker.review.visit import LOGIN_COOKIE, NAME_COOKIE, RefusedError, Visit, go_to


class Entrance:
    def __init__(self, logins: Logins, *, is_public: bool) -> None:
        self._logins, self._is_public = logins, is_public

    @property
    def needs_password(self) -> bool:
        return self._is_public or self._logins.exist

    def editor_of(self, visit: Visit) -> str:
        if self.needs_password:
            return self._logins.editor_of(visit.request.cookies.get(LOGIN_COOKIE, "")) or ""
        if not is_local(visit.request):
            raise RefusedError(403, "needs_logins")
        return tidy_name(unquote(visit.request.cookies.get(NAME_COOKIE, "")))

    def form(self, visit: Visit, status: int = 200, problem: str = "", name: str = "") -> Response:
        return visit.page("login", status, needs_password=self.needs_password, problem=problem, name=name)

    def enter(self, visit: Visit) -> Response:
        fields = dict(parse_qsl(visit.body.decode(errors="replace")))
        name, wanted = tidy_name(fields.get("name", "")), visit.query.get("then", "")
        response = go_to(wanted if wanted.startswith("./") else "./")
        if not name:
            return self.form(visit, 400, "no_name")
        if not self.needs_password:
            visit.remember(response, NAME_COOKIE, quote(name), LOGIN_S)
        elif token := self._logins.log_in(name, fields.get("password", "")):
            visit.remember(response, LOGIN_COOKIE, token, LOGIN_S)
        elif self._logins.is_locked(name):
            return self.form(visit, 429, "locked", name)
        else:
            return self.form(visit, 403, "wrong_login", name)
        return response

    def leave(self, visit: Visit) -> Response:
        if token := visit.request.cookies.get(LOGIN_COOKIE):
            self._logins.log_out(token)
        response = go_to("./login")
        response.delete_cookie(LOGIN_COOKIE)
        response.delete_cookie(NAME_COOKIE)
        return response
