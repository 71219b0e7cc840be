"""The routes that read and change the user's entries and corrections."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query

from afad.diacritizer import Diacritizer
from afad.errors import InputError
from afad.learning.lexicon import form
from afad.morphology.stems import without_hamza
from afad.proofreading.words import choose
from afad.script.marks import bare
from afad.web import schemas

Row = TypeVar("Row")
Search = Annotated[schemas.Search, Query()]


def router(diacritizer: Diacritizer) -> APIRouter:
    routes = APIRouter(tags=["lexicon"])
    lexicon = diacritizer.user_lexicon

    @routes.get("/entries", response_model=schemas.Found[schemas.Entry])
    def list_entries(query: Search) -> Any:
        """In the order of the alphabet."""
        return _found(lexicon.entries(), lambda entry: entry.diacritized, query)

    @routes.post("/entries", status_code=201)
    def add_entry(body: schemas.Entry) -> schemas.Entry:
        """Teach a vocalized word or phrase."""
        return schemas.Entry.model_validate(diacritizer.add_entry(**body.model_dump()))

    @routes.put("/entries/{diacritized}")
    def replace_entry(diacritized: str, body: schemas.Entry) -> schemas.Entry:
        """The new entry is added first, so that a refused one loses nothing."""
        old = next((x for x in lexicon.entries() if x.diacritized == diacritized), None)
        if old is None:
            raise InputError(f"The user lexicon has no entry {diacritized}.")
        new = diacritizer.add_entry(**body.model_dump())
        if form(new) != form(old):
            lexicon.remove_entry(diacritized)
        return schemas.Entry.model_validate(new)

    @routes.delete("/entries/{diacritized}")
    def remove_entry(diacritized: str) -> schemas.Entry:
        return schemas.Entry.model_validate(lexicon.remove_entry(diacritized))

    @routes.get("/corrections", response_model=schemas.Found[schemas.Correction])
    def list_corrections(query: Search) -> Any:
        """The latest first."""
        return _found(lexicon.corrections()[::-1], lambda correction: correction.text, query)

    @routes.post("/corrections", status_code=201)
    def correct(body: schemas.Choice) -> schemas.SavedChoice:
        """Teach how a word of this text is read. It is on the disk before the answer is sent."""
        correction, text = choose(diacritizer, body.text, body.index, body.diacritized)
        return schemas.SavedChoice(
            correction=schemas.Correction.model_validate(correction), text=text
        )

    @routes.delete("/corrections/{id}")
    def undo(id: int) -> schemas.Correction:
        """Forget a correction and all that it taught."""
        return schemas.Correction.model_validate(lexicon.undo(id))

    return routes


def _found(rows: Sequence[Row], text: Callable[[Row], str], query: Search) -> dict[str, object]:
    if wanted := without_hamza(bare(query.search).strip()):
        rows = [row for row in rows if wanted in without_hamza(bare(text(row)))]
    return {"total": len(rows), "items": rows[query.offset : query.offset + query.limit]}
