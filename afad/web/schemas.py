"""The JSON that the API takes and gives."""

from base64 import b64decode
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from afad import analysis
from afad.documents import Format
from afad.errors import InputError
from afad.proofreading.document import Document
from afad.proofreading.words import DOUBTFUL_BELOW
from afad.styles.options import Style
from afad.web.guard import LARGEST_FILE

LONGEST_ANALYZED = 100_000  # characters

Item = TypeVar("Item")
Analyzed = Annotated[str, Field(max_length=LONGEST_ANALYZED)]


class Model(BaseModel):
    # Any constraint on strings also makes Pydantic refuse a lone surrogate.
    model_config = ConfigDict(
        extra="forbid", from_attributes=True, use_attribute_docstrings=True, str_max_length=1 << 25
    )


class Refusal(Model):
    detail: str


class Settings(Model):
    extensions: list[str]
    largest_file: int
    parts_of_speech: list[str]


class Text(Model):
    text: str


class StyledText(Text):
    options: Style = Style()


class AnalyzedText(Model):
    text: Analyzed
    doubtful_below: float = Field(DOUBTFUL_BELOW, ge=0, le=1)


class Alternative(Model):
    """An object, where the library's named tuple would become an array."""

    diacritized: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Word(analysis.Word):
    """`start` and `end` count code points, not UTF-16 units. `editable` is false for what afad
    leaves alone, such as abbreviations and Quranic spelling."""

    alternatives: list[Alternative]  # type: ignore[assignment]
    doubtful: bool
    editable: bool


class Words(Model):
    words: list[Word]


class File(Model):
    data: str
    """The file's bytes in Base64."""
    name: str | None = None
    """Its extension gives the format."""
    format: Format | None = None
    encoding: str | None = None

    def document(self) -> Document:
        try:
            data = b64decode("".join(self.data.split()), validate=True)
        except ValueError as error:
            raise InputError("data must be the file's bytes in Base64.") from error
        if len(data) > LARGEST_FILE:
            raise InputError(f"The file is larger than the limit of {LARGEST_FILE >> 20} MB.")
        return Document(data, self.name, self.format, self.encoding)


class OpenedFile(File):
    discard_marks: bool = False


class StyledFile(File):
    options: Style = Style()
    edits: dict[int, str] = {}
    """Passages, by number, whose typed marks were changed."""


class Passages(Model):
    format: Format
    passages: list[str]


class Entry(Model):
    diacritized: str
    pos: str | None = None
    root: str | None = None
    pattern: str | None = None


class Choice(Model):
    text: Analyzed
    index: int = Field(strict=True)
    """Which Arabic word of the text, from 0."""
    diacritized: str


class Correction(Model):
    id: int
    text: str
    word: int | None
    diacritized: str


class SavedChoice(Model):
    correction: Correction
    text: str
    """The text that was sent, without the typed marks that would overrule the choice."""


class Search(Model):
    search: str = ""
    """Letters to look for. Marks are ignored."""
    offset: int = Field(0, ge=0)
    limit: int = Field(100, ge=1, le=1000)


class Found(Model, Generic[Item]):
    total: int
    items: list[Item]
