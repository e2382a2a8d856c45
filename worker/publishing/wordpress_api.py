"""A WordPress site's REST API: its address, the login, and what its errors mean."""

import base64
import ipaddress
import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta, timezone
from typing import Any, Self

import httpx2

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.worker.urls import redact

USER_VARIABLE, PASSWORD_VARIABLE = "PLAINPRESS_WORDPRESS_USER", "PLAINPRESS_WORDPRESS_PASSWORD"
TIMEOUT_S = 60

_CONNECT_S = 10
_MESSAGE_LENGTH = 200
_GATEWAY_TIMEOUTS = (504, 524)
_POST_FIELDS = {"context": "edit", "_fields": "id,status,slug,author,date_gmt,title.raw,content.raw,excerpt.raw"}


class RefusedError(PlainpressError):
    """One post cannot be written, but others may be."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class UnansweredError(OutageError):
    """The request may or may not have been carried out."""

    def __init__(self, cause: str, *, retry_after_s: int = 0, is_timeout: bool = False) -> None:
        super().__init__(cause)
        self.retry_after_s, self.is_timeout = retry_after_s, is_timeout


@dataclass(frozen=True)
class Post:
    id: int
    status: str
    slug: str
    origin: str  # its author and date
    title: str
    content: str
    excerpt: str

    @classmethod
    def from_record(cls, record: Any) -> Self:
        try:
            origin = f"{record.get('author')} {record.get('date_gmt')}"
            texts = record["title"]["raw"], record["content"]["raw"], record.get("excerpt", {}).get("raw", "")
            return cls(record["id"], record["status"], record["slug"], origin, *texts)
        except (LookupError, TypeError, AttributeError):
            raise UnansweredError("its answer is no post") from None


class Site:
    def __init__(self, url: str) -> None:
        self.url = _home(url)
        self._user, self._password = (os.environ.get(name, "").strip() for name in (USER_VARIABLE, PASSWORD_VARIABLE))
        self._login = base64.b64encode(os.fsencode(f"{self._user}:{self._password}")).decode()
        self._client = httpx2.Client(
            headers={"User-Agent": "plainpress", "Accept": "application/json", "Cache-Control": "no-cache"},
            timeout=httpx2.Timeout(TIMEOUT_S, connect=_CONNECT_S),
            follow_redirects=False,
            trust_env=not _is_loopback(self.url.host),  # a proxy could read plain http
        )

    def check_address(self) -> timezone:
        """Gives the site's time zone. The login is not sent before the address is known to be WordPress's."""
        if not (self._user and self._password):
            raise PlainpressError(
                f"set {USER_VARIABLE} and {PASSWORD_VARIABLE} to a user of {self.url} and an application password, "
                "which WordPress makes under Users, Profile"
            )
        response = self._send("GET", "/", {"_fields": "namespaces,url,home,gmt_offset"})
        index = _json_of(response)
        if not isinstance(index, dict) or not index.keys() & {"namespaces", "code"}:
            raise PlainpressError(
                f"{self.url} is no WordPress site, or its REST API is blocked (HTTP {response.status_code}): "
                "give the address of the site's home page"
            )
        if "code" in index:  # a plugin hides the API from strangers
            index = self._call("GET", "/", {"_fields": "url,home,gmt_offset"})
        # WordPress answers below any folder, so in a network of sites a mistyped one would lead to the main site.
        homes = [str(index[name]) for name in ("home", "url") if index.get(name)]
        if homes and self.url.path not in (httpx2.URL(each.rstrip("/") + "/").path for each in homes):
            raise PlainpressError(f"{self.url} is not the site's home page: give {self._quoted(homes[0])}")
        return timezone(timedelta(hours=float(index.get("gmt_offset") or 0)))

    def check_rights(self, status: str) -> None:
        user = self._call("GET", "/wp/v2/users/me", {"context": "edit", "_fields": "capabilities"})
        needed = ["edit_posts", *(["publish_posts", "edit_published_posts"] if status == "publish" else [])]
        if lacking := [right for right in needed if not user.get("capabilities", {}).get(right)]:
            raise PlainpressError(
                f"the user in {USER_VARIABLE} lacks the right {lacking[0]} at {self.url}: give it the role Author"
            )

    def post(self, number: int) -> Post | None:
        try:
            return Post.from_record(self._call("GET", f"/wp/v2/posts/{number}", _POST_FIELDS))
        except RefusedError as error:
            if error.code == "rest_post_invalid_id":
                return None
            if error.code == "rest_forbidden_context":
                raise RefusedError(f"this user may not edit post {number}: publish as an Editor") from None
            raise

    def posts(self, **query: str) -> tuple[list[Post], bool]:
        """The posts that match, and whether there are more. WordPress counts those that the user may not edit."""
        query |= {"status": "any,trash", "per_page": "100", "orderby": "id", "order": "asc"}
        response = self._send("GET", "/wp/v2/posts", _POST_FIELDS | query, is_logged_in=True)
        posts = [Post.from_record(each) for each in self._read(response, list)]
        return posts, int(response.headers.get("X-WP-Total", 0)) > len(posts)

    def write(self, number: int | None, fields: Mapping[str, str]) -> Post:
        route = "/wp/v2/posts" if number is None else f"/wp/v2/posts/{number}"
        return Post.from_record(self._call("POST", route, _POST_FIELDS, fields))

    def has_comments(self, number: int) -> bool:
        query = {"post": str(number), "per_page": "1", "_fields": "id"}
        return bool(self._read(self._send("GET", "/wp/v2/comments", query, is_logged_in=True), list))

    def trash(self, number: int) -> None:
        """A site without a trash refuses this, and deletes nothing."""
        self._call("DELETE", f"/wp/v2/posts/{number}", {})

    def delete(self, number: int) -> None:
        self._call("DELETE", f"/wp/v2/posts/{number}", {"force": "true"})

    def _call(self, method: str, route: str, query: Mapping[str, str], fields: Mapping[str, str] | None = None) -> Any:
        return self._read(self._send(method, route, query, fields, is_logged_in=True), dict)

    def _send(
        self,
        method: str,
        route: str,
        query: Mapping[str, str],
        fields: Mapping[str, str] | None = None,
        *,
        is_logged_in: bool = False,
    ) -> httpx2.Response:
        params = {"rest_route": route, **query}  # unlike /wp-json/, this needs no pretty permalinks
        headers = {"Authorization": f"Basic {self._login}"} if is_logged_in else {}
        try:
            response = self._client.request(method, self.url, params=params, json=fields, headers=headers)
        except httpx2.RequestError as error:
            cause = self._quoted(str(error) or type(error).__name__)
            raise UnansweredError(cause, is_timeout=isinstance(error, httpx2.ReadTimeout)) from None
        status = response.status_code
        if response.is_redirect:
            place = self._quoted(response.headers.get("Location", "").partition("?")[0])
            raise PlainpressError(f"{self.url} redirects to {place}: if that is your site, give that address")
        # With these three codes, WordPress itself says that it cannot do this to this post.
        is_final = _code_of(response) in ("db_insert_error", "db_update_error", "rest_trash_not_supported")
        if status in (408, 429) or (status >= 500 and not is_final):
            wish = response.headers.get("Retry-After", "")
            pause_s = int(wish) if wish.isdecimal() else 0
            raise UnansweredError(self._cause(response), retry_after_s=pause_s, is_timeout=status in _GATEWAY_TIMEOUTS)
        return response

    def _read(self, response: httpx2.Response, kind: type) -> Any:
        if response.status_code == 401:
            raise PlainpressError(
                f"{self.url} refuses the login in {USER_VARIABLE} and {PASSWORD_VARIABLE} ({self._cause(response)}). "
                "It takes an application password only, and only if its web server passes on the Authorization header"
            )
        if not response.is_success:
            raise RefusedError(f"WordPress refuses the request ({self._cause(response)})", _code_of(response))
        if not isinstance(answer := _json_of(response), kind):
            raise UnansweredError("its answer is not the expected JSON; a plugin may be printing warnings")
        return answer

    def _cause(self, response: httpx2.Response) -> str:
        if not (code := _code_of(response)):
            return f"HTTP {response.status_code}"
        said = self._quoted(f"{code}: {_json_of(response).get('message')}")
        return f"HTTP {response.status_code}, " + re.sub(rf"\b{re.escape(self._user)}\b", "***", said)

    def _quoted(self, text: str) -> str:
        """What a server says may repeat the login, and be HTML of any length."""
        for secret in filter(None, (self._login, self._password, self._password.replace(" ", ""))):
            text = text.replace(secret, "***")
        return " ".join(re.sub(r"<[^>]*>|[\x00-\x1f\x7f-\x9f]", " ", redact(text)).split())[:_MESSAGE_LENGTH]


def _home(given: str) -> httpx2.URL:
    """No message repeats the address before it is known to hold no password."""
    if "@" in given or "?" in given or "#" in given:
        raise PlainpressError(
            f"give the WordPress site's address without a login or a query. The login goes into {USER_VARIABLE} and "
            f"{PASSWORD_VARIABLE}"
        )
    try:
        url = httpx2.URL(re.sub(r"/(wp-json|wp-admin|index\.php)(/.*)?$", "", given).rstrip("/") + "/")
    except (httpx2.InvalidURL, ValueError):
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise PlainpressError("a WordPress site's address looks like https://example.org/")
    if url.scheme == "http" and not _is_loopback(url.host):
        raise PlainpressError(f"{url} would get the password unencrypted: use https")
    return url


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _json_of(response: httpx2.Response) -> Any:
    try:
        return json.loads(response.content)
    except ValueError:
        return None


def _code_of(response: httpx2.Response) -> str:
    answer = None if response.is_success else _json_of(response)
    return str(answer.get("code", "")) if isinstance(answer, dict) else ""
