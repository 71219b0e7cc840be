"""The routes that read texts and documents."""

from dataclasses import asdict, fields

from fastapi import APIRouter, Response

from afad.analysis import Word
from afad.diacritizer import Diacritizer
from afad.documents.formats import EXTENSIONS, format_of
from afad.morphology.entries import KINDS
from afad.proofreading.words import is_doubtful, is_editable
from afad.web import schemas
from afad.web.guard import LARGEST_FILE


class Download(Response):
    media_type = "application/octet-stream"  # so that no browser runs a user's HTML


def router(diacritizer: Diacritizer) -> APIRouter:
    routes = APIRouter(tags=["texts"])

    @routes.get("/settings")
    def settings() -> schemas.Settings:
        """What a client needs for its forms."""
        return schemas.Settings(
            extensions=list(EXTENSIONS), largest_file=LARGEST_FILE, parts_of_speech=list(KINDS)
        )

    @routes.post("/diacritize")
    def diacritize(body: schemas.StyledText) -> schemas.Text:
        """The text with its marks."""
        return schemas.Text(text=diacritizer.diacritize(body.text, **asdict(body.options)))

    @routes.post("/analyze")
    def analyze(body: schemas.AnalyzedText) -> schemas.Words:
        """Each Arabic word with its reading, alternatives and morphology."""
        words = diacritizer.analyze(body.text)
        return schemas.Words(words=[_described(word, body.doubtful_below) for word in words])

    @routes.post("/documents/passages")
    def read_document(body: schemas.OpenedFile) -> schemas.Passages:
        """The readable text of a file."""
        passages = body.document().passages(discard_marks=body.discard_marks)
        return schemas.Passages(format=format_of(body.name, body.format), passages=passages)

    @routes.post("/documents/diacritize", response_class=Download)
    def diacritize_document(body: schemas.StyledFile) -> Download:
        """The file with its marks, in its own format and encoding."""
        return Download(
            body.document().diacritized(diacritizer, body.edits, **asdict(body.options))
        )

    return routes


def _described(word: Word, doubtful_below: float) -> schemas.Word:
    known = {field.name: getattr(word, field.name) for field in fields(word)}
    known["alternatives"] = list(map(schemas.Alternative.model_validate, word.alternatives))
    return schemas.Word(
        **known, doubtful=is_doubtful(word, doubtful_below), editable=is_editable(word)
    )
