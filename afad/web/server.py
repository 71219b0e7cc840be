"""Listens on an address, and says where."""

import socket
from contextlib import suppress
from urllib.parse import quote

import uvicorn

from afad.diacritizer import Diacritizer
from afad.errors import InputError
from afad.web.app import create_app
from afad.web.guard import is_loopback


def run(diacritizer: Diacritizer, *, host: str, port: int, token: str | None) -> None:
    if token is None and not is_loopback(host):
        raise InputError(
            f"Other computers could reach {host!r} and change your lexicon."
            " Set a secret with AFAD_TOKEN or --token."
        )
    app = create_app(diacritizer, token=token)
    diacritizer.user_lexicon.revision()  # a damaged lexicon is refused now, not at the first click
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=5)
    with _listening(host, port) as listener, suppress(KeyboardInterrupt):
        name = f"[{host}]" if ":" in host else host
        secret = f"#token={quote(token, safe='')}" if token else ""
        address = f"http://{name}:{listener.getsockname()[1]}/{secret}"
        print(f"Open {address} in your browser. Ctrl-C stops the server.", flush=True)
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port} of {host}: {error.strerror}."
            " Choose another with --port or --host."
        ) from error
    # asyncio sets this only on sockets of its own. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
