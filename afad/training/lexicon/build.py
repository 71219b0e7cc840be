"""The steps of building the lexicon. Each later step reads what the earlier ones wrote."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Table

from afad.morphology.clitics import Clitics
from afad.morphology.patterns import PatternMatcher
from afad.morphology.stems import Stem, pack_endings, without_hamza
from afad.script.marks import UNKNOWN
from afad.stages.candidates import Candidates, Proposal
from afad.stages.grammar import Grammar
from afad.training import corpus
from afad.training.lexicon import alkhalil, clitics
from afad.training.lexicon.closed_words import closed_word_rows
from afad.training.lexicon.ngrams import build_ngrams
from afad.training.lexicon.stems import derived_stems, listed_stems
from afad.training.recipe import Source
from lexicon_db import schema
from lexicon_db.lexicon import Lexicon
from lexicon_db.shipped import writing

_STORED_WORDS = 250_000
_NOISE = 0.002  # the share of a word's count below which a reading without an analysis is a typo
_BATCH = 20_000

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
    in_plain = _count_words(plain)
    report("Closed lists, clitics, patterns and roots")
    _write(partial, _grammar_rows(lists, endings))
    report("Stems")
    everywhere = _count_words(source.text for source in sources) + in_plain
    with closing(Lexicon(partial)) as lexicon:
        rows = _stem_rows(lexicon, lists, everywhere, in_plain, endings)
    _write(partial, rows)
    report("Words")
    write_words(partial, sources, in_plain)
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


def _count_words(texts: Iterable[corpus.Text]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        for (letters, reading), count in text.counts():
            if reading:
                counts[letters] += count
    return counts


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


def _stem_rows(
    lexicon: Lexicon,
    lists: Path,
    everywhere: Counter[str],
    in_plain: Counter[str],
    endings: dict[bytes, int],
) -> _Rows:
    splits = Clitics(lexicon).splits
    spellings = {
        x.stem for word, n in everywhere.items() if n > 1 for x in splits(word) if not x.slip
    }
    total = in_plain.total()
    frequencies = {word: count / total for word, count in in_plain.items()}
    found: list[tuple[Stem, int | None]] = [*derived_stems(PatternMatcher(lexicon), spellings)]
    found += [
        (stem, None)
        for stem in listed_stems(lists / "names.tsv", frequencies)
        if stem.spelling in spellings or stem.probability > 1e-7
    ]
    lexemes: dict[tuple[str, str | None], int] = {}
    numbers: Counter[str] = Counter()
    rows = []
    for stem, pattern in found:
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


def write_words(path: Path, sources: Sequence[Source], in_plain: Counter[str]) -> None:
    """Store the words that gain most: frequent ones, and those that only the corpus explains."""
    seen: dict[str, dict[bytes, float]] = defaultdict(lambda: defaultdict(float))
    for source in sources:
        for (letters, reading), count in source.text.counts():
            if count and reading and UNKNOWN not in reading:
                seen[letters][reading] += count * source.weight
    # A word typed without its hamza was seen whenever the proper spelling was.
    for letters, readings in list(seen.items()):
        if (typed := without_hamza(letters)) != letters and typed in in_plain:
            for reading, weight in list(readings.items()):
                seen[typed][reading] += 0.03 * weight
    worth = Counter({word: 0.4 * count for word, count in in_plain.items()})
    worth.update({word: sum(readings.values()) for word, readings in seen.items()})
    words = [word for word, _ in worth.most_common(_STORED_WORDS)]
    rows = []
    with closing(Lexicon(path)) as lexicon:
        grammar = Grammar(lexicon)
        for start in range(0, len(words), _BATCH):
            analysed = grammar.propose(words[start : start + _BATCH])
            for word in words[start : start + _BATCH]:
                merged = _merge(analysed.get(word, Candidates()), seen.get(word, {}))
                rows.append(merged._asdict() | {"spelling": word})
    _write(path, {schema.words: rows})


def _merge(analysed: Candidates, seen: Mapping[bytes, float]) -> Candidates:
    proposals = {proposal.reading: proposal for proposal in analysed.unpack()}
    floor = _NOISE * sum(seen.values())
    for written, count in sorted(seen.items(), key=lambda item: -item[1]):
        reading = (
            written if written in proposals else corpus.settle_helping_vowel(written, analysed)
        )
        if known := proposals.get(reading):
            proposals[reading] = known._replace(seen=known.seen + count)
        elif count > floor:
            proposals[reading] = Proposal(reading, 0, 0, count)
    return Candidates.pack(proposals.values(), analysed.lemma)
