"""The queries of the shipped lexicon. Each takes many keys at once."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Text, func, select

from lexicon_db import schema
from lexicon_db.schema import closed_words, endings, lexemes, patterns, roots, stems, words
from lexicon_db.shipped import FOLDER, ShippedDatabase, among_keys

SHIPPED_LEXICON = FOLDER / "lexicon.sqlite"

_WORDS = select(words).where(among_keys(words.c.spelling))
_CLOSED_WORDS = select(closed_words).where(among_keys(closed_words.c.spelling))
_ROOTS = select(roots).where(among_keys(roots.c.root))
_PATTERNS = (
    select(patterns, endings.c.packed)
    .select_from(patterns.join(endings))
    .where(among_keys(patterns.c.template))
)
_STEMS = (
    select(
        stems.c.key,
        func.coalesce(stems.c.spelling, stems.c.key),
        stems.c.reading,
        endings.c.packed,
        stems.c.frequency * 1e-10,
        lexemes.c.lemma,
        lexemes.c.root,
        patterns.c.name,
    )
    .select_from(stems.join(endings).join(lexemes))
    .outerjoin(patterns, stems.c.pattern == patterns.c.id)
    .where(among_keys(stems.c.key))
)
_INNER_READING = stems.c.key + func.hex(func.substr(stems.c.reading, 2), type_=Text)
_STEMS_READ_AS = _STEMS.where(among_keys(_INNER_READING, "readings"))


class Lexicon(ShippedDatabase):
    def __init__(self, path: Path = SHIPPED_LEXICON) -> None:
        super().__init__(path, schema.FORMAT_VERSION)

    def words(self, spellings: Iterable[str]) -> Sequence[Any]:
        return self.rows(_WORDS, spellings)

    def closed_words(self, spellings: Iterable[str]) -> Sequence[Any]:
        return self.rows(_CLOSED_WORDS, spellings)

    def stems(self, keys: Iterable[str]) -> Sequence[Any]:
        """Rows of key, spelling, reading, endings, probability, lemma, root and pattern."""
        return self.rows(_STEMS, keys)

    def stems_read_as(self, wanted: Collection[tuple[str, bytes]]) -> Sequence[Any]:
        """The same for pairs of a key and the labels between a stem's first and last letters."""
        readings = [key + labels.hex().upper() for key, labels in wanted]
        return self.rows(_STEMS_READ_AS, {key for key, _ in wanted}, readings=readings)

    def patterns(self, templates: Iterable[str]) -> Sequence[Any]:
        return self.rows(_PATTERNS, templates)

    def roots(self, candidates: Iterable[str]) -> Sequence[Any]:
        return self.rows(_ROOTS, candidates)

    def templates(self) -> Sequence[Any]:
        return self.rows(select(schema.templates))

    def clitics(self) -> Sequence[Any]:
        return self.rows(select(schema.clitics))
