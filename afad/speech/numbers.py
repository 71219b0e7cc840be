"""Puts words in the place of a passage's quantities, in agreement with their neighbours."""

import re
from collections.abc import Sequence

from afad.morphology import tags
from afad.pipeline import Pipeline, ReadPassage
from afad.script.codec import typed_reading
from afad.script.marks import DAMMA, DAMMATAN, FATHA, FATHATAN, VOWEL_OF
from afad.script.passages import Passage
from afad.script.tokens import parse
from afad.speech import counted
from afad.speech.context import governs_genitive, is_word_at, letters_at, plain_at, tags_at
from afad.speech.number_words import Case, cardinal, case_of_counted
from afad.speech.quantities import Quantity, quantities
from afad.word_types import WordTypes

_MONTH = re.compile(
    "يناير|فبراير|مارس|ابريل|مايو|يوني[وة]|يولي[وة]|اغسطس|سبتمبر|اكتوبر|نوفمبر|ديسمبر|كانون|شباط"
    "|اذار|نيسان|ايار|حزيران|تموز|اب|ايلول|تشرين|محرم|صفر|ربيع|جمادى|رجب|شعبان|رمضان|شوال"
)
_YEAR = re.compile("[وف]?(?:[بل]?ال|لل|[بل])?(?:عام|عامي|اعوام|(سنة|سنتي))")
_LIKELY_YEAR = "6"  # the symbol of such a number
_JOINERS = frozenset(["و", "او", "ام", "ثم"])
_PREFIXES = {"و": "وَ", "ف": "فَ", "ب": "بِ", "ل": "لِ", "ك": "كَ"}
_PERCENT = "فِي الْمِئَةِ"
_POINT = "فَاصِلَةُ"
_CASE_OF = {
    DAMMA: Case.NOMINATIVE,
    DAMMATAN: Case.NOMINATIVE,
    FATHA: Case.ACCUSATIVE,
    FATHATAN: Case.ACCUSATIVE,
}


def with_numbers_spelt(batch: Sequence[ReadPassage], pipeline: Pipeline) -> list[ReadPassage]:
    """The network tells a number's case by how it reads a number word in its place."""
    found = {n: x for n, passage in enumerate(batch) if (x := list(quantities(passage)))}
    probed = pipeline.read([_with_probes(batch[n], x) for n, x in found.items()])
    spelt = list(batch)
    for (n, numbers), probes in zip(found.items(), probed, strict=True):
        spelt[n] = _spelt(batch[n], numbers, probes, pipeline.types)
    return spelt


def _with_probes(passage: ReadPassage, numbers: list[Quantity]) -> Passage:
    """A probe is one word that shows its case in its last vowel: 25 طالبا is read as مائة طالب."""
    pieces = passage.pieces.copy()
    for number in numbers:
        pieces[2 * number.at + 1] = "ثلاثة" if _takes_plural(number) else "مائة"
        noun = number.last + 1
        if _counts_a_noun(passage, number):
            pieces[2 * noun + 1] = letters_at(passage, noun).removesuffix("ا")
    return pieces


def _spelt(
    passage: ReadPassage, numbers: list[Quantity], probes: ReadPassage, types: WordTypes
) -> ReadPassage:
    readings = passage.readings.copy()
    phrases, cases = [], dict[int, Case]()
    for number in numbers:
        noun, counting = number.last + 1, _counts_a_noun(passage, number)
        case = _governed_case(passage, number, cases)
        if case is None:
            case = _heard_case(passage, number, probes, counting)
        cases[number.last + counting] = case
        if counting:
            feminine = counted.is_feminine(passage, noun, types)
            if noun_case := Case.GENITIVE if number.fraction else case_of_counted(number.whole):
                plural = _takes_plural(number)
                readings[noun] = counted.in_case(passage, noun, noun_case, plural=plural)
        else:
            feminine = bool((year := _year_before(passage, number)) and year[1])
        phrases.append(_phrase(number, case, feminine, counting or _is_month(passage, noun)))
    spelt = ReadPassage(passage.pieces.copy(), passage.words.copy(), readings)
    for number, phrase in zip(reversed(numbers), reversed(phrases), strict=True):
        _replace(spelt, number.first, number.last + 1, phrase, types)
    return spelt


def _replace(passage: ReadPassage, start: int, end: int, phrase: str, types: WordTypes) -> None:
    """The new words go in bare, with their readings, so that every style applies to them."""
    tokens = [parse(word) for word in phrase.split()]
    spellings = [token.letters for token in tokens]
    for gap, neighbour in ((2 * start, start - 1), (2 * end, end)):
        if not passage.pieces[gap] and is_word_at(passage, neighbour):
            passage.pieces[gap] = " "  # 2014م
    passage.pieces[2 * start + 1 : 2 * end] = re.split("( )", " ".join(spellings))
    passage.words[start:end] = types.lines([spellings])[0]
    passage.readings[start:end] = map(typed_reading, tokens)


def _phrase(number: Quantity, case: Case, feminine: bool, counting: bool) -> str:
    if number.fraction:
        digits = number.fraction.lstrip("0")
        after = [0] * (len(number.fraction) - len(digits)) + [int(digits or 0)] * bool(digits)
        said = [cardinal(number.whole, case), _POINT, *(cardinal(x, Case.GENITIVE) for x in after)]
    else:
        said = [cardinal(number.whole, case, feminine=feminine, counting=counting)]
    prefix = "".join(_PREFIXES[letter] for letter in number.prefix)
    return prefix + " ".join(said + [_PERCENT] * number.percent)


def _governed_case(passage: ReadPassage, number: Quantity, cases: dict[int, Case]) -> Case | None:
    """The case, where a rule gives it. `cases` are those of earlier numbers, by their ends."""
    before = number.first - 1
    if number.prefix.lstrip("وف"):
        return Case.GENITIVE
    if number.prefix:
        return cases.get(before)
    if plain_at(passage, before) in _JOINERS:
        return cases.get(before - 1)
    in_date = _year_before(passage, number) or _is_month(passage, before)
    return Case.GENITIVE if in_date or governs_genitive(passage, before) else None


def _heard_case(
    passage: ReadPassage, number: Quantity, probes: ReadPassage, counting: bool
) -> Case:
    if counting or number.percent or tags_at(passage, number.first - 1) & tags.VERB:
        return _CASE_OF.get(VOWEL_OF[probes.readings[number.at][-1]], Case.GENITIVE)
    return Case.NOMINATIVE  # a label, said as when counting


def _counts_a_noun(passage: ReadPassage, number: Quantity) -> bool:
    noun = number.last + 1
    if number.percent or _is_month(passage, noun):
        return False
    if _year_before(passage, number):
        return False
    if letters_at(passage, number.at) == _LIKELY_YEAR and (
        _is_month(passage, number.first - 1) or tags_at(passage, noun) & tags.VERB
    ):
        return False
    return counted.is_countable(passage, noun)


def _year_before(passage: ReadPassage, number: Quantity) -> re.Match[str] | None:
    return None if number.prefix else _YEAR.fullmatch(plain_at(passage, number.first - 1))


def _is_month(passage: ReadPassage, i: int) -> bool:
    return bool(_MONTH.fullmatch(plain_at(passage, i)))


def _takes_plural(number: Quantity) -> bool:
    return 3 <= number.whole % 100 <= 10 and not number.fraction
