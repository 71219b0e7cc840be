"""The noun that a number counts: its gender, and its ending after the number."""

import re

from afad.morphology import tags
from afad.pipeline import ReadPassage
from afad.script.codec import has_article
from afad.script.marks import FATHA, FATHATAN, KASRA, KASRATAN, TANWIN, VOWEL_OF, with_vowel
from afad.speech.context import is_word_at, letters_at, tags_at
from afad.speech.number_words import Case
from afad.word_types import WordTypes

# Nouns that are feminine without ة, and plurals that hide the gender of their singular.
_FEMININE = re.compile(
    "بنت|أخت|أم|نساء|نسوة|أنثى|عروس|عين|أذن|يد|قدم|ساق|ذراع|كف|سن|إصبع|أرض|دار|نار|شمس|ريح|حرب|بئر"
    "|كأس|فأس|عصا|دعوى|فتوى|شكوى|ذكرى|صحراء|بنات|أخوات|ثواني?|ليالي?|قطع|قصص|سور"
)
_MASCULINE = re.compile("خليفة|داعية|(?:مشروع|موضوع|محرك|مؤشر|مولد|مفاعل|كائن|مكون)ات")
_SCALE = re.compile("[أا]لف|[آا]لاف|مليون|ملايين|(?:مليار|بليون|تري?ليون)(?:ات)?")
# Plurals that take no tanwin: مدارس, مفاتيح, علماء, أصدقاء; and those in ين, which end alike.
_DIPTOTE_PLURAL = re.compile("[^أآا].ا.ي?[^اةت]|أ.ا.ي?[^اةت]|[^أا]..اء|أ...اء|أشياء|..+ين")
_NO_NOUN = tags.CONJUNCTION | tags.PREPOSITION
_NOT_COUNTED = _NO_NOUN | tags.SUFFIXED
# How often the singular must be seen with ة, beside without, for a plural in ات to be feminine.
_SHARE_FOR_DOERS = 0.005  # طالبة, طبيبة
_SHARE_FOR_OTHERS = 0.05


def is_countable(passage: ReadPassage, i: int) -> bool:
    """Whether a token that follows a number can be what it counts."""
    letters = letters_at(passage, i)
    if len(letters) < 3 or has_article(letters, passage.readings[i]):
        return False
    stem = passage.readings[i][:-1]
    found = [x.tags for x in passage.words[i].candidates.unpack() if x.reading[:-1] == stem]
    if any(x & tags.BY_CLOSED_LIST for x in found) or (found and found[0] & _NOT_COUNTED):
        return False
    return any(x & tags.NOMINAL for x in found) or not any(x & tags.VERB for x in found)


def is_feminine(passage: ReadPassage, i: int, types: WordTypes) -> bool:
    """The gender of the singular, which is what a number agrees with."""
    letters, lemma = letters_at(passage, i), passage.words[i].candidates.lemma
    if any(map(_MASCULINE.fullmatch, (letters, lemma))):
        return False
    if any(map(_FEMININE.fullmatch, (letters, lemma))) or lemma.endswith("ة"):
        return True
    if letters.endswith("ات"):
        return _has_singular_in_ta(letters[:-2], passage.readings[i][:-3], types)
    return letters.endswith("ة") and not tags_at(passage, i) & tags.PLURAL


def _has_singular_in_ta(base: str, stem: bytes, types: WordTypes) -> bool:
    """طالبات is from طالبة, but مؤتمرات is from مؤتمر, which is never seen with ة."""
    with_ta, without = (
        sum(
            x.seen
            for x in word.candidates.unpack()
            if x.reading.startswith(stem) and not x.tags & tags.BY_ATTENTION
        )
        for word in types.lines([[base + "ة", base]])[0]
    )
    is_doer = KASRA in (VOWEL_OF[label] for label in stem[-2:])
    return with_ta > (_SHARE_FOR_DOERS if is_doer else _SHARE_FOR_OTHERS) * without


def in_case(passage: ReadPassage, i: int, case: Case, *, plural: bool) -> bytes:
    """The noun's reading with the ending of this case."""
    letters, reading = letters_at(passage, i), passage.readings[i]
    vowel = VOWEL_OF[reading[-1]]
    if not vowel or letters.endswith(("ليال", "ثوان")):
        return reading
    diptote = plural and _DIPTOTE_PLURAL.fullmatch(letters)
    if _SCALE.fullmatch(letters):
        governs = is_countable(passage, i + 1)
    else:
        may_govern = is_word_at(passage, i + 1) and not tags_at(passage, i + 1) & _NO_NOUN
        governs = may_govern and vowel not in TANWIN and not (diptote and vowel == FATHA)
    if case == Case.ACCUSATIVE:
        vowel = FATHATAN if not governs and letters.endswith(("ة", "اء", "أ")) else FATHA
    elif governs:
        vowel = KASRA
    else:
        vowel = FATHA if diptote else KASRATAN
    return reading[:-1] + bytes([with_vowel(reading[-1], vowel)])
