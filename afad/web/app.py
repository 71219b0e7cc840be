"""Puts together the API, the page and the guard, and gives every error one shape."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from afad.diacritizer import Diacritizer
from afad.errors import AfadError, InputError
from afad.web import lexicon, texts
from afad.web.guard import Guard, checked_token, refusal
from afad.web.schemas import Refusal

_STATIC = Path(__file__).with_name("static")


def create_app(diacritizer: Diacritizer, *, token: str | None = None) -> FastAPI:
    """Without a token it answers only to the names of loopback."""
    app = FastAPI(
        title="afad",
        summary="Restores the vowel marks of Arabic text, and learns from corrections.",
        version=version("afad"),
        docs_url=None,  # FastAPI's viewers load their scripts from a CDN
        redoc_url=None,
        responses={"4XX": {"model": Refusal}},
        # This only declares the token in OpenAPI. The guard checks it before any body is read.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if token else [],
    )
    app.include_router(texts.router(diacritizer), prefix="/api")
    app.include_router(lexicon.router(diacritizer), prefix="/api")
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry often says text/plain
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    app.add_middleware(Guard, token=checked_token(token))

    @app.exception_handler(AfadError)
    def explain(_: Request, error: AfadError) -> Response:
        return refusal(422 if isinstance(error, InputError) else 503, str(error))

    @app.exception_handler(RequestValidationError)
    def explain_fields(_: Request, error: RequestValidationError) -> Response:
        causes = (f"{'.'.join(map(str, x['loc']))}: {x['msg']}" for x in error.errors()[:5])
        return refusal(422, "; ".join(causes))

    return app
