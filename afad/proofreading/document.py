"""A file of any format as numbered passages, and the same file with its marks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Unpack

from afad.diacritizer import Diacritizer
from afad.documents import Format, diacritize_bytes
from afad.errors import InputError
from afad.script.marks import bare
from afad.script.passages import passages
from afad.styles.options import StyleOptions
from afad.styles.stripping import without_typed_marks


@dataclass(frozen=True)
class Document:
    data: bytes
    name: str | None = None
    format: Format | None = None
    encoding: str | None = None

    def passages(self, *, discard_marks: bool = False) -> list[str]:
        """The readable text, in the pieces that afad reads one by one."""
        visitor = _Visitor(None, {})
        self._visit(visitor)
        if not discard_marks:
            return visitor.seen
        return ["".join(without_typed_marks(x)) for text in visitor.seen for x in passages(text)]

    def diacritized(
        self, diacritizer: Diacritizer, edits: Mapping[int, str], **options: Unpack[StyleOptions]
    ) -> bytes:
        """`edits` gives some passages, by number, with other typed marks than the file has."""
        visitor = _Visitor(diacritizer, edits)
        result = self._visit(visitor, **options)
        if absent := [number for number in edits if not 0 <= number < len(visitor.seen)]:
            raise InputError(f"The document has no passage {absent[0]}.")
        return result

    def _visit(self, visitor: "_Visitor", **options: Unpack[StyleOptions]) -> bytes:
        return diacritize_bytes(
            self.data,
            name=self.name,
            format=self.format,
            encoding=self.encoding,
            diacritizer=visitor,
            **options,
        )


class _Visitor:
    """Stands between a format and the diacritizer, to number the passages and apply the edits."""

    def __init__(self, diacritizer: Diacritizer | None, edits: Mapping[int, str]) -> None:
        self.seen: list[str] = []
        self._diacritizer = diacritizer
        self._edits = edits

    def diacritize_many(
        self, texts: Iterable[str], /, **options: Unpack[StyleOptions]
    ) -> Iterable[str]:
        edited = ["".join(self._edited(text)) for text in texts]
        return self._diacritizer.diacritize_many(edited, **options) if self._diacritizer else edited

    def diacritize_stream(
        self, chunks: Iterable[str], /, **options: Unpack[StyleOptions]
    ) -> Iterable[str]:
        return self.diacritize_many(["".join(chunks)], **options)

    def _edited(self, text: str) -> Iterator[str]:
        for passage in map("".join, passages(text)):
            edit = self._edits.get(len(self.seen))
            if edit is not None and bare(edit) != bare(passage):
                raise InputError(f"The edit of passage {len(self.seen)} changes more than marks.")
            self.seen.append(passage)
            yield passage if edit is None else edit
