"""Pattern matching and root extraction, for stems that the lexicon does not list.

In a template the letters ف, ع and ل stand for radicals. Its rules say where each radical is,
or which weak letter or hamza the spelling hides, so قال gives قول.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from afad.morphology import hamza
from afad.morphology.stems import Stem
from afad.script.codec import read_word
from afad.script.marks import FATHA, MADDA, NONE, SHADDA, UNKNOWN, bare
from afad.script.writer import full_marks
from lexicon_db.lexicon import Lexicon

_SLOTS = "فعل"
_ONE_HAMZA = str.maketrans(hamza.HAMZAS, "ء" * len(hamza.HAMZAS))
_TEMPLATES_KEPT = 1000

_Families = dict[int, list[Any]]
_Shape = tuple[Callable[[str], Any], dict[Any, list[tuple[str, str]]]]


class Match(NamedTuple):
    stem: Stem
    pattern_id: int


class _Guess(NamedTuple):
    spelling: str
    letters: str
    template: str
    root: str


class PatternMatcher:
    UNATTESTED = 1e-9  # the probability of a stem that no text has shown

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._patterns: dict[str, _Families] = {}

    def match(self, spellings: Collection[str]) -> dict[str, list[Match]]:
        """Every root and pattern that give each spelling."""
        guesses = [guess for spelling in spellings for guess in self._guess_roots(spelling)]
        families = {
            root: frozenset(array("H", packed))
            for root, packed in self._lexicon.roots({guess.root for guess in guesses})
        }
        guesses = [
            x for x in guesses if x.root in families and _fill(x.template, x.root) == x.letters
        ]
        patterns = self._patterns_of({guess.template for guess in guesses})
        matches = defaultdict(list)
        for guess in guesses:
            by_family = patterns[guess.template]
            for family in sorted(by_family.keys() & families[guess.root]):
                for row in by_family[family]:
                    if match := self._verify(guess, row):
                        matches[guess.spelling].append(match)
        return matches

    def _patterns_of(self, templates: set[str]) -> dict[str, _Families]:
        """A few short templates have most of the patterns, and nearly every batch needs them."""
        kept = self._patterns if len(self._patterns) < _TEMPLATES_KEPT else {}
        new: dict[str, _Families] = {x: {} for x in templates.difference(kept)}
        for row in self._lexicon.patterns(new):
            new[row[1]].setdefault(row[2], []).append(row)
        kept = self._patterns = kept | new
        return kept

    def _guess_roots(self, spelling: str) -> Iterator[_Guess]:
        written = as_template(spelling)
        # A madda is a hamza and an alef, or two hamzas.
        for letters in dict.fromkeys(written.replace("آ", x, 1) for x in ("آ", "ءا", "ءء")):
            for fixed_letters, templates in self._shapes.get(len(letters), ()):
                for template, rules in templates.get(fixed_letters(letters), ()):
                    for root in dict.fromkeys(rules.format(*letters).split()):
                        yield _Guess(spelling, letters, template, root)

    def _verify(self, guess: _Guess, pattern: Any) -> Match | None:
        number, _, _, reading, _, name, lemma, share, endings = pattern
        spelling, root = guess.spelling, guess.root
        if len(guess.letters) > len(spelling):
            madda = spelling.index("آ")
            if reading[madda : madda + 2] != bytes([FATHA, NONE]):
                return None
            reading = reading[:madda] + bytes([MADDA]) + reading[madda + 2 :]
        if not hamza.well_seated(spelling, reading + endings[:1]):
            return None
        probability = self.UNATTESTED * share
        stem = Stem(spelling, reading, endings, probability, _lemma(lemma, root), root, name)
        return Match(stem, number)

    @cached_property
    def _shapes(self) -> dict[int, list[_Shape]]:
        """Templates by length and by the places of their fixed letters: one lookup for each."""
        by_places: dict[tuple[int, ...], dict[Any, list[tuple[str, str]]]] = {}
        shapes: dict[int, list[_Shape]] = defaultdict(list)
        for template, rules in self._lexicon.templates():
            places = [i for i, letter in enumerate(template) if letter not in _SLOTS]
            fixed_letters = itemgetter(*places) if places else itemgetter(slice(0))
            shape = (len(template), *places)
            if shape not in by_places:
                by_places[shape] = {}
                shapes[len(template)].append((fixed_letters, by_places[shape]))
            by_places[shape].setdefault(fixed_letters(template), []).append((template, rules))
        return shapes


def as_template(pattern_letters: str) -> str:
    return pattern_letters.translate(_ONE_HAMZA)


def _fill(template: str, root: str) -> str:
    """A second ل is the fourth radical, or the third again."""
    filled = template.replace("ل", "{2}", 1).replace("ل", "{3}")
    return filled.replace("ف", "{0}").replace("ع", "{1}").format(*root, root[-1])


@lru_cache(maxsize=4096)
def _lemma(pattern: str, root: str) -> str:
    weak_end = root[-1] in "وي" and root[-1] != root[-2]
    if weak_end and bare(pattern).endswith("ع") and bare(pattern) not in ("فع", "افع"):
        pattern += "ِي"  # the dictionary form of قَاضٍ is قَاضِي
    template, reading = _read_pattern(pattern)
    letters = hamza.reseated(_fill(template, root), reading.replace(bytes([UNKNOWN]), b"\0"))
    marks = full_marks(letters, reading)
    if pattern.endswith(SHADDA):
        marks[-1] = SHADDA
    return "".join(map(str.__add__, letters, marks)).replace("أَا", "آ").replace("أَأْ", "آ")


_read_pattern = lru_cache(maxsize=4096)(read_word)
