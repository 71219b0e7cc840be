"""Decides from a request's headers whether it is served, before any of its body is read."""

import json
import re
import secrets
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from afad.errors import InputError

LARGEST_REQUEST = 1 << 20
LARGEST_FILE = 20 << 20
_LARGEST_UPLOAD = 32 << 20  # a file in Base64, with its edits

_HOST = re.compile(r"(?:\[(?P<ipv6>[^]]+)\]|(?P<name>[^:]+))(?::\d+)?")
_TOKEN = re.compile(r"[!-~]{16,}")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        limit = _LARGEST_UPLOAD if path.startswith("/api/documents/") else LARGEST_REQUEST
        try:
            self._check_sender(headers, path)
            _check_size(int(headers.get("content-length", 0)), limit)
        except HTTPException as error:
            await refusal(error.status_code, error.detail)(scope, receive, _with_headers(send))
        else:
            await self._app(scope, _limited(receive, limit), _with_headers(send))

    def _check_sender(self, headers: Headers, path: str) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "Requests from other sites are refused.")
        if self._token is None:
            # Any site can point its own name at loopback, and would then pass the test above.
            found = _HOST.fullmatch(host)
            if not (found and is_loopback(found["ipv6"] or found["name"])):
                raise HTTPException(403, "Without a token, only localhost is served.")
        elif path.startswith("/api/"):
            scheme, _, sent = headers.get("authorization", "").partition(" ")
            matches = secrets.compare_digest(sent.encode(), self._token.encode())
            if scheme.lower() != "bearer" or not matches:
                raise HTTPException(
                    401,
                    "The token is missing or wrong. Open the whole address that afad serve"
                    " printed, or send Authorization: Bearer TOKEN.",
                )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def checked_token(token: str | None) -> str | None:
    if token is not None and not _TOKEN.fullmatch(token):
        raise InputError("A token needs 16 or more ASCII letters, digits or signs, and no space.")
    return token


def refusal(status: int, cause: str) -> Response:
    """Written in ASCII, because the cause may quote text that UTF-8 cannot hold."""
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(json.dumps({"detail": cause}), status, headers, "application/json")


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise HTTPException(413, f"The request is larger than the limit of {limit >> 20} MB.")


def _limited(receive: Receive, limit: int) -> Receive:
    """A body that comes in chunks does not declare its size."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size, limit)
        return message

    return counted


def _with_headers(send: Send) -> Send:
    async def amended(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
        await send(message)

    return amended
