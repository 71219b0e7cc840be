"""What a correction teaches, and how far that reaches.

It always holds in its own sentence, and beside the same neighbours. Only the stem of a name or
of an unknown word holds everywhere.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from afad.errors import InputError
from afad.learning.checks import checked_word
from afad.learning.lexicon import Correction, UserLexicon, rules
from afad.learning.names import Names
from afad.learning.narrowing import agrees
from afad.learning.phrases import EDGE, outline, phrase_rule
from afad.morphology import tags
from afad.pipeline import Pipeline, ReadPassage
from afad.script.codec import read_word
from afad.script.marks import SHADDA, TYPED_SHADDA, TYPED_VOWEL, VOWEL_MARKS, bare
from afad.script.passages import Passage, batches
from afad.script.tokens import Token, parse
from afad.stages.lexical import Lexical
from afad.styles.full import render
from afad.word_types import WordType
from lexicon_db.user_rules import Rule, Teaching


class Sentence(NamedTuple):
    passage: ReadPassage
    tokens: range
    """Without the mark that ends it."""

    def text(self, pieces: Passage) -> str:
        text = "".join(pieces[2 * self.tokens.start + 1 : 2 * self.tokens.stop + 2])
        # No database holds a lone surrogate, and PostgreSQL holds no NUL.
        return text.strip().encode(errors="replace").decode().replace("\0", "?")


class Corrector:
    def __init__(self, lexicon: UserLexicon, pipeline: Pipeline, lexical: Lexical) -> None:
        self._lexicon = lexicon
        self._pipeline = pipeline
        self._names = Names(lexical)

    def correct(self, text: str, index: int, diacritized: str) -> Correction:
        pieces, place = _find(text, index)
        word, taught = parse(pieces[2 * place + 1]), checked_word(diacritized)
        if taught.letters != word.letters:
            raise InputError(
                f"Word {index} is {word.text}, but {taught.text} has other letters."
                " A correction changes only marks."
            )
        if not word.editable:
            raise InputError(f"Word {index}, {word.text}, has signs that afad leaves alone.")
        (passage,) = self._pipeline.read([_unmarked(pieces)])
        sentence = next(x for x in _sentences(passage) if place in x.tokens)
        number = sum(passage.words[i].token.is_word for i in range(sentence.tokens.start, place))
        fields = sentence.text(pieces), number, taught.text
        return self._save([(fields, self._rules(sentence, {place: taught}, [place]))])[0]

    def learn(self, proofread: str) -> list[Correction]:
        teachings: list[Teaching] = []
        known = {x.diacritized for x in self._lexicon.corrections() if x.word is None}
        for batch in batches([proofread]):
            read = self._pipeline.read(list(map(_unmarked, batch)))
            for pieces, passage in zip(batch, read, strict=True):
                written = render(passage.words, passage.readings)
                for sentence in _sentences(passage):
                    taught = dict(_vocalized(pieces, sentence))
                    wrong = [
                        i
                        for i, token in taught.items()
                        if not agrees(token, passage.readings[i])
                        and not agrees(token, read_word(written[i])[1])
                    ]
                    text = sentence.text(pieces)
                    if wrong or (taught and text not in known):
                        known.add(text)
                        fields = bare(text), None, text
                        teachings.append((fields, self._rules(sentence, taught, wrong)))
        return self._save(teachings) if teachings else []

    def _save(self, teachings: list[Teaching]) -> list[Correction]:
        ids = self._lexicon.store.add_corrections(teachings)
        return [Correction(i, *fields) for i, (fields, _) in zip(ids, teachings, strict=True)]

    def _rules(self, sentence: Sentence, taught: dict[int, Token], new: list[int]) -> set[Rule]:
        passage, tokens = sentence
        letters = outline(passage.words)[1:]
        whole = [taught[i].text if i in taught else letters[i] for i in tokens]
        found = {phrase_rule([EDGE, *whole, EDGE])}
        for i in new:
            word, chosen = passage.words[i], passage.readings[i]
            before, after = (_is_telling(passage.words, x) for x in (i - 1, i + 1))
            if before or after:
                found.add(phrase_rule([letters[i - 1], taught[i].text, letters[i + 1]]))
            stem = _without_ending(taught[i])
            if not agrees(parse(stem), chosen):
                if before:
                    found.add(phrase_rule([letters[i - 1], stem]))
                if after:
                    found.add(phrase_rule([stem, letters[i + 1]]))
            for entry in self._names.taught_by(taught[i], chosen):
                found.update(rules(entry))
        return found


def _find(text: str, index: int) -> tuple[Passage, int]:
    """The passage that holds a word, and the word's place among its tokens."""
    if not isinstance(index, int) or isinstance(index, bool):
        raise InputError(f"The index of a word must be a whole number, not {index!r}.")
    count = 0
    for batch in batches([text]):
        for pieces in batch:
            for place, token in enumerate(pieces[1::2]):
                if parse(token).is_word:
                    if count == index:
                        return pieces, place
                    count += 1
    words = f"its Arabic words are 0 to {count - 1}" if count else "it has no Arabic words"
    raise InputError(f"The text has no word {index}: {words}.")


def _unmarked(pieces: Passage) -> Passage:
    return [(bare(piece) or piece) if i % 2 else piece for i, piece in enumerate(pieces)]


def _sentences(passage: ReadPassage) -> Iterator[Sentence]:
    start = 0
    for i, letters in enumerate(outline(passage.words)[1:]):
        if letters == EDGE:
            yield Sentence(passage, range(start, i))
            start = i + 1


def _vocalized(pieces: Passage, sentence: Sentence) -> Iterator[tuple[int, Token]]:
    """The words that have marks, and no impossible one."""
    for i in sentence.tokens:
        try:
            yield i, checked_word(pieces[2 * i + 1])
        except InputError:
            continue


def _is_telling(line: Sequence[WordType], i: int) -> bool:
    """Punctuation and particles stand beside a word in unrelated sentences too."""
    if not 0 <= i < len(line) or not line[i].token.is_word:
        return False
    return not line[i].candidates.unpack()[0].tags & tags.BY_CLOSED_LIST


def _without_ending(taught: Token) -> str:
    marks = [SHADDA * (x >= TYPED_SHADDA) + VOWEL_MARKS[x & TYPED_VOWEL] for x in taught.hints]
    marks[-1] = SHADDA * (taught.hints[-1] >= TYPED_SHADDA)
    return "".join(map(str.__add__, taught.letters, marks))
