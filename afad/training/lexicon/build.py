"""The steps of building the lexicon. Each later step reads what the earlier ones wrote."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Table

from afad.morphology.stems import Stem, pack_endings, without_hamza
from afad.stages.grammar import Grammar
from afad.training import corpus
from afad.training.lexicon import alkhalil, clitics
from afad.training.lexicon.closed_words import closed_word_rows
from afad.training.lexicon.harvest import harvested_stems
from afad.training.lexicon.ngrams import build_ngrams
from afad.training.lexicon.stems import dictionary_stems
from afad.training.lexicon.words import count_readings, count_words, word_rows
from afad.training.recipe import Source
from lexicon_db import schema
from lexicon_db.lexicon import Lexicon
from lexicon_db.shipped import writing

_Rows = Mapping[Table, Iterable[Mapping[str, Any]]]


def build_lexicon(
    path: Path,
    lists: Path,
    sources: Sequence[Source],
    plain: Sequence[corpus.Text],
    report: Callable[[str], None],
) -> None:
    """Write the lexicon from AlKhalil's tables, our `lists`, and vocalized and plain text."""
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    endings: dict[bytes, int] = {}
    in_plain, seen = count_words(plain), count_readings(sources)
    report("Closed lists, clitics, patterns and roots")
    _write(partial, _grammar_rows(lists, endings))
    report("Stems")
    everywhere = count_words(source.text for source in sources) + in_plain
    with closing(Lexicon(partial)) as lexicon:
        stems = dictionary_stems(lexicon, lists / "names.tsv", everywhere, in_plain)
    _write(partial, _stem_rows(stems, endings))
    with closing(Lexicon(partial)) as lexicon:
        stems += [(stem, None) for stem in harvested_stems(Grammar(lexicon), seen)]
    _write(partial, _stem_rows(stems, endings))
    report("Words")
    with closing(Lexicon(partial)) as lexicon:
        words = list(word_rows(Grammar(lexicon), seen, in_plain))
    _write(partial, {schema.words: words})
    partial.replace(path)
    report("N-grams")
    with closing(Lexicon(path)) as lexicon:
        build_ngrams(path.parent, sources, lexicon)


def _write(path: Path, tables: _Rows) -> None:
    with writing(path, schema.metadata, schema.FORMAT_VERSION) as connection:
        for table, rows in tables.items():
            connection.execute(table.delete())
            if rows := list(rows):
                connection.execute(table.insert(), rows)


def _ending_rows(endings: dict[bytes, int]) -> list[dict[str, Any]]:
    return [{"id": number, "packed": packed} for packed, number in endings.items()]


def _grammar_rows(lists: Path, endings: dict[bytes, int]) -> _Rows:
    patterns, roots = alkhalil.patterns_and_roots()
    pattern_rows = [
        x._asdict() | {"endings": endings.setdefault(pack_endings(x.endings), len(endings))}
        for x in patterns
    ]
    sides = {"prefix": clitics.prefixes(), "suffix": clitics.suffixes()}
    return {
        schema.closed_words: closed_word_rows(lists / "closed_words.tsv"),
        schema.clitics: [
            x._asdict() | {"side": side, "frequency": x.probability}
            for side, found in sides.items()
            for x in found
        ],
        schema.templates: [
            {"spelling": x, "root_rules": y} for x, y in alkhalil.templates().items()
        ],
        schema.roots: [{"root": x, "families": y} for x, y in sorted(roots.items())],
        schema.patterns: pattern_rows,
        schema.endings: _ending_rows(endings),
    }


def _stem_rows(stems: list[tuple[Stem, int | None]], endings: dict[bytes, int]) -> _Rows:
    lexemes: dict[tuple[str, str | None], int] = {}
    numbers: Counter[str] = Counter()
    rows = []
    for stem, pattern in stems:
        key = without_hamza(stem.spelling)
        numbers[key] += 1
        rows.append(
            {
                "key": key,
                "number": numbers[key],
                "spelling": None if stem.spelling == key else stem.spelling,
                "reading": stem.reading,
                "endings": endings.setdefault(stem.endings, len(endings)),
                "lexeme": lexemes.setdefault((stem.lemma, stem.root), len(lexemes)),
                "pattern": pattern,
                "frequency": max(round(stem.probability * 1e10), 1),
            }
        )
    return {
        schema.stems: rows,
        schema.lexemes: [{"id": n, "lemma": x, "root": y} for (x, y), n in lexemes.items()],
        schema.endings: _ending_rows(endings),
    }
