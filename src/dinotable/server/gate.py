"""Who may come in. Every request passes here first, and leaves with the security headers."""

import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dinotable.core.errors import DinotableError
from dinotable.server.config import Config, is_loopback
from dinotable.server.refusals import Forbidden, refusal_response

HOUSEHOLD = "household"
KEY_COOKIE = "dinotable_key"
COOKIE_SECONDS = 400 * 24 * 3600
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:;"
        " font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none';"
        " form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@dataclass(frozen=True)
class Visitor:
    owner: str


class Gate:
    def __init__(self, app: ASGIApp, config: Config, household_key: str) -> None:
        self._app, self._config, self._household_key = app, config, household_key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SECURITY_HEADERS)
            await send(message)

        request, answer = HTTPConnection(scope), self._app
        try:
            scope["visitor"] = self._admit(request)
            if scope["type"] == "http" and "key" in request.query_params:
                answer = self._keep_key()
        except DinotableError as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            answer = refusal_response(request, refusal)
        return await answer(scope, receive, send_guarded)

    def _admit(self, request: HTTPConnection) -> Visitor:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            raise Forbidden("foreign_origin")
        # A site that points its own name at us has neither a loopback name nor the key.
        if self._is_own_browser(request, host) or self._has_key(request):
            return Visitor(HOUSEHOLD)
        raise Forbidden("key_needed" if self._config.on_network else "foreign_host")

    def _is_own_browser(self, request: HTTPConnection, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        proxied = any(header in request.headers for header in PROXY_HEADERS)
        local = request.client is not None and is_loopback(request.client.host)
        return local and is_loopback(name) and not proxied

    def _has_key(self, request: HTTPConnection) -> bool:
        offered = (request.query_params.get("key", ""), request.cookies.get(KEY_COOKIE, ""))
        expected = self._household_key.encode()
        return any(
            secrets.compare_digest(key.encode(errors="replace"), expected) for key in offered
        )

    def _keep_key(self) -> Response:
        """Move the key from the address, where it would be seen and shared, into a cookie."""
        response = RedirectResponse("/", status_code=303)
        response.set_cookie(KEY_COOKIE, self._household_key, COOKIE_SECONDS, httponly=True)
        return response
