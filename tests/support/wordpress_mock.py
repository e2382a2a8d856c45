"""As much of WordPress's REST API as publishing uses. tests/large/test_real_wordpress.py has the real one."""

import base64
import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

USER, PASSWORD = "robot", "abcd EFGH 1234 ijkl"
_TEXTS = ("title", "content", "excerpt")


class MockWordPress:
    """`faults` has one entry for each coming write: None, a status, or a function that is given the write to do."""

    def __init__(self):
        self.posts, self.commented, self.faults, self.requests = {}, set(), [], []
        self.rights = {"edit_posts", "publish_posts", "edit_published_posts"}
        self.has_trash, self.answer_to_all, self.last_id = True, None, 0
        self.on_save = lambda content: content.replace("&#91;", "&#091;")

    @property
    def writes(self):
        return [each for each in self.requests if each[0] != "GET"]

    def add(self, **fields):
        self.last_id += 1
        blank = {"id": self.last_id, "status": "draft", "slug": "", "author": 1, "date_gmt": str(self.last_id)}
        self.posts[self.last_id] = blank | dict.fromkeys(_TEXTS, "") | fields
        return self.posts[self.last_id]

    def answer(self, method, query, login, fields):
        """A status, an answer and headers, or None to hang up."""
        self.requests.append((method, query["rest_route"], login))
        if self.answer_to_all:
            return self.answer_to_all
        if query["rest_route"] == "/":
            return 200, {"namespaces": ["wp/v2"], "home": self.url, "gmt_offset": -5}, {}
        if login != "Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode():
            return 401, {"code": "incorrect_password", "message": f"<b>Wrong:</b> {login}"}, {}
        fault = self.faults.pop(0) if method != "GET" and self.faults else None
        if isinstance(fault, int):
            return fault, {"code": "fault", "message": "Not now."}, {}
        if fault:
            fault(lambda: self._route(method, query, fields))
            return None
        return self._route(method, query, fields)

    def _route(self, method, query, fields):
        route = query["rest_route"].removeprefix("/wp/v2/")
        if route == "users/me":
            return 200, {"capabilities": dict.fromkeys(self.rights, True)}, {}
        if route == "comments":
            return 200, [{"id": 1}] * (int(query["post"]) in self.commented), {}
        if route == "posts" and method == "GET":
            found = [post for post in self.posts.values() if _matches(post, query)]
            return 200, [_record(post) for post in found if post["author"] == 1], {"X-WP-Total": len(found)}
        post = self.add() if route == "posts" else self.posts.get(int(route.removeprefix("posts/")))
        if not post:
            return 404, {"code": "rest_post_invalid_id", "message": "Invalid post ID."}, {}
        if method == "POST":
            post |= fields
            post["content"] = self.on_save(post["content"])
        elif method == "DELETE" and "force" in query:
            del self.posts[post["id"]]
        elif method == "DELETE" and self.has_trash:
            post["status"] = "trash"
        elif method == "DELETE":
            return 501, {"code": "rest_trash_not_supported", "message": "The post does not support trashing."}, {}
        return 200, _record(post), {}


def _matches(post, query):
    return post["slug"] in query["slug"].split(",") if "slug" in query else query["search"] in post["content"]


def _record(post):
    return post | {name: {"raw": post[name]} for name in _TEXTS}


@contextlib.contextmanager
def mock_wordpress():
    site = MockWordPress()

    class Handler(BaseHTTPRequestHandler):
        def serve(self):
            fields = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            query = dict(parse_qsl(urlsplit(self.path).query))
            if answer := site.answer(self.command, query, self.headers.get("Authorization"), fields):
                status, content, headers = answer
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

        def log_message(self, *_):
            pass

    for method in ("GET", "POST", "DELETE"):
        setattr(Handler, f"do_{method}", Handler.serve)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.url = f"http://127.0.0.1:{server.server_port}/news"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
