from typing import Annotated

import typer

from afad.cli import options
from afad.diacritizer import Diacritizer


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None, typer.Option(envvar="AFAD_TOKEN", help="A secret that every client must send.")
    ] = None,
    user_db: options.UserDb = None,
    mode: options.Mode = "context",
    threads: options.Threads = 1,
) -> None:
    """Serve the proofreading page and its JSON API."""
    with options.needing_extra("web"):
        from afad.web import server

    diacritizer = Diacritizer(user_db=user_db, mode=mode, threads=threads)
    server.run(diacritizer, host=host, port=port, token=token)
