"""A web server on the loopback interface, whose routes a test sets."""

import contextlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    path: str
    headers: object
    body: dict | None
    at: float


class Answer(NamedTuple):
    body: object = ""
    status: int = 200
    headers: dict = {}
    delay: float = 0


class Site:
    """A route is an Answer, a list of them to be given in turn, or a function of the request."""

    def __init__(self):
        self.routes = {}
        self.requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def url(self, path=""):
        return f"http://127.0.0.1:{self.port}{path}"

    def asked_for(self):
        return [request.path for request in self.requests if request.path != "/robots.txt"]

    def answer(self, request):
        self.requests.append(request)
        route = self.routes.get(request.path.partition("?")[0], Answer(status=404))
        if isinstance(route, list):
            return route.pop(0) if len(route) > 1 else route[0]
        return route(request) if callable(route) else route

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.path, self.headers, json.loads(sent or "null"), time.monotonic())
        body, status, headers, delay = self.server.site.answer(request)
        time.sleep(delay)
        content_type = "application/json" if isinstance(body, dict) else "text/html"
        body = json.dumps(body) if isinstance(body, dict) else body
        body = body.encode() if isinstance(body, str) else body
        with contextlib.suppress(OSError):
            self.send_response(status)
            for name, value in ({"Content-Type": content_type} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            for block in [body] if isinstance(body, bytes) else body:
                self.wfile.write(block)

    def do_POST(self):
        self.do_GET()

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass
