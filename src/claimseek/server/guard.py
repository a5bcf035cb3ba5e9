"""What every request passes first, and the headers of every answer."""

from base64 import b64decode
from contextlib import suppress
from ipaddress import ip_address
from secrets import compare_digest
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from claimseek.server.refusals import refusal

MOST_JSON_BYTES = 2_000_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# A browser then asks for the token itself, as a password.
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="claimseek", charset="UTF-8"'}


def is_loopback(host: str) -> bool:
    """Whether a name or an address can only mean this computer."""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


class Guard:
    """Without a token, another host name may be a site that has pointed it at this computer."""

    def __init__(self, app: ASGIApp, token: str | None, most_file_bytes: int) -> None:
        self._app, self._token, self._most_file_bytes = app, token, most_file_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse a request, or pass it on."""

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        limit = self._most_file_bytes if scope["path"].startswith("/desk/") else MOST_JSON_BYTES
        app = self._refusal(scope, limit) or RequestBodyLimitMiddleware(self._app, limit)
        await app(scope, receive, with_headers)

    def _refusal(self, scope: Scope, limit: int) -> Response | None:
        headers = Headers(scope=scope)
        if not (self._token or _names_loopback(headers.get("host", ""))):
            return refusal(403, "without CLAIMSEEK_TOKEN, this server answers only as localhost")
        if _is_from_another_site(scope, headers):
            return refusal(403, "requests from other sites are refused")
        if self._token and scope["path"] != "/healthz" and not _shows(headers, self._token):
            return refusal(401, "send the token, as `Authorization: Bearer TOKEN`", _CHALLENGE)
        if int(headers.get("content-length", 0)) > limit:
            return refusal(413, f"the body is larger than {limit / 1e6:g} MB")
        return None


def _names_loopback(host: str) -> bool:
    with suppress(ValueError):
        return is_loopback(urlsplit(f"//{host}").hostname or "")
    return False


def _is_from_another_site(scope: Scope, headers: Headers) -> bool:
    """Other sites may link to the page, and nothing more."""
    if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
        return True
    is_a_link = (scope["method"], scope["path"]) == ("GET", "/")
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_a_link


def _shows(headers: Headers, token: str) -> bool:
    scheme, _, credentials = headers.get("authorization", "").partition(" ")
    shown = credentials.encode("latin-1") if scheme.lower() == "bearer" else b""
    if scheme.lower() == "basic":
        with suppress(ValueError):
            shown = b64decode(credentials).partition(b":")[2]
    return compare_digest(shown, token.encode())
