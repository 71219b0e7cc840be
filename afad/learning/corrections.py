"""What a correction teaches, and how far that reaches.

It holds in its own sentence, and between the same neighbours. The stem of a name or an
unknown word holds everywhere, and that of an ambiguous word in related sentences: those with
one of its neighbours, or two uncommon words of its own sentence.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from afad.errors import InputError
from afad.learning.checks import checked_word
from afad.learning.keys import stem_rules
from afad.learning.lexicon import Correction, UserLexicon
from afad.learning.names import Names
from afad.learning.narrowing import agrees, as_pronounced
from afad.learning.phrases import EDGE, outline, phrase_rule, sentences, subject_rule, subjects
from afad.morphology.entries import Headword
from afad.pipeline import Pipeline, ReadPassage
from afad.script.codec import read_word
from afad.script.marks import (
    FATHATAN,
    IS_DOUBLED,
    SHADDA,
    TYPED_SHADDA,
    TYPED_VOWEL,
    UNKNOWN,
    VOWEL_MARKS,
    VOWEL_OF,
    bare,
)
from afad.script.passages import Passage, batches
from afad.script.tokens import Token, parse
from afad.stages.lexical import Lexical
from afad.styles.full import render
from afad.word_types import Line, WordType
from lexicon_db.user_rules import Rule, Teaching

_COMMONEST_CUE = 2e-4  # of running text: a commoner word says nothing about a sentence's subject


class Sentence(NamedTuple):
    passage: ReadPassage
    tokens: range

    def text(self, pieces: Passage) -> str:
        text = "".join(pieces[2 * self.tokens.start + 1 : 2 * self.tokens.stop + 2])
        # No database holds a lone surrogate, and PostgreSQL holds no NUL.
        return text.strip().encode(errors="replace").decode().replace("\0", "?")


class Corrector:
    def __init__(self, lexicon: UserLexicon, pipeline: Pipeline, lexical: Lexical) -> None:
        self._lexicon = lexicon
        self._pipeline = pipeline
        self._names = Names(lexical)
        self._grammar = lexical.grammar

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
        sentence = next(Sentence(passage, x) for x in sentences(passage.words) if place in x)
        number = sum(passage.words[i].token.is_word for i in range(sentence.tokens.start, place))
        fields = sentence.text(pieces), number, taught.text
        found = self._rules(sentence, {place: taught}, [place]) | _passage_rule(passage.words)
        return self._save([(fields, found)])[0]

    def learn(self, proofread: str) -> list[Correction]:
        if proofread == bare(proofread):
            raise InputError("The text has no vowel marks to learn from.")
        teachings: list[Teaching] = []
        known = self._lexicon.proofread_sentences()
        for batch in batches([proofread]):
            read = self._pipeline.read(list(map(_unmarked, batch)))
            for pieces, passage in zip(batch, read, strict=True):
                written = render(passage.words, passage.readings)
                for tokens in sentences(passage.words):
                    sentence, taught = Sentence(passage, tokens), dict(_vocalized(pieces, tokens))
                    wrong = [
                        i for i, x in taught.items() if _differs(x, passage.readings[i], written[i])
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

    def _rules(
        self, sentence: Sentence, taught: Mapping[int, Token], wrong: list[int]
    ) -> set[Rule]:
        line, tokens = sentence.passage.words, sentence.tokens
        letters = outline(line)[1:]  # so the opening edge is found at -1
        whole = [taught[i].text if i in taught else letters[i] for i in tokens]
        found = {phrase_rule([EDGE, *whole, EDGE])}
        for i in wrong:
            # Punctuation and particles stand beside a word in unrelated sentences too.
            if any(map(subjects, _neighbours(line, i))):
                found.add(phrase_rule([letters[i - 1], taught[i].text, letters[i + 1]]))
            found.update(self._wider_rules(sentence, i, taught[i]))
        return found

    def _wider_rules(self, sentence: Sentence, place: int, taught: Token) -> Iterator[Rule]:
        line, chosen = sentence.passage.words, sentence.passage.readings[place]
        head = Headword.whole(taught)
        ending = self._place_of_ending(head, chosen)
        changed = _changes_stem(head, chosen, ending)
        is_fixed = self._names.is_indeclinable(head)
        names = self._names.taught_by(head, changed or is_fixed)
        for entry in names:
            yield from stem_rules(entry, Headword.of(entry.diacritized))
        if changed and not names:
            stem = taught.text if is_fixed else _without_ending(taught, ending)
            before, after = _neighbours(line, place)
            if subjects(before):
                yield phrase_rule([before[0].token.letters, stem])
            if subjects(after):
                yield phrase_rule([stem, after[0].token.letters])
            if own := subjects([line[place]]):
                cues = subjects(line[i] for i in sentence.tokens if _is_uncommon(line[i]))
                yield from subject_rule(stem, cues - own)

    def _place_of_ending(self, word: Headword, chosen: bytes) -> int:
        """The last letter, or the last before a pronoun or before the alef of a tanwin."""
        if any(VOWEL_OF[x] == FATHATAN for x in word.inside[-1:] + chosen[-2:-1]):
            return len(word.letters) - 2
        analyses = self._grammar.analyze([word.letters]).get(word.letters, ())
        suffixes = [
            (x.probability, x.suffix_length) for x in analyses if word.is_stem_of(x.reading)
        ]
        return len(word.letters) - 1 - max(suffixes, default=(0, 0))[1]


def _passage_rule(line: Line) -> set[Rule]:
    """Teaches no word, but records that the sentences around a correction were proofread too."""
    first, *others = filter(None, sentences(line))
    return {phrase_rule(outline(line)[first.start : others[-1].stop + 2])} if others else set()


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


def _vocalized(pieces: Passage, tokens: range) -> Iterator[tuple[int, Token]]:
    """The words that have marks, and no impossible one."""
    for i in tokens:
        try:
            yield i, checked_word(pieces[2 * i + 1])
        except InputError:
            continue


def _neighbours(line: Line, place: int) -> tuple[Line, Line]:
    return line[max(place - 1, 0) : place], line[place + 1 : place + 2]


def _is_uncommon(word: WordType) -> bool:
    return sum(x.frequency for x in word.candidates.unpack()) < _COMMONEST_CUE


def _differs(taught: Token, reading: bytes, written: str) -> bool:
    """A helping vowel may be typed or not."""
    readings = reading, read_word(written)[1]
    return not any(agrees(x, y) for x in (taught, as_pronounced(taught)) for y in readings)


def _changes_stem(word: Headword, chosen: bytes, ending: int) -> bool:
    if any(x not in (y, UNKNOWN) for x, y in zip(word.inside[:ending], chosen, strict=False)):
        return True
    if ending < len(word.inside):
        return IS_DOUBLED[word.inside[ending]] != IS_DOUBLED[chosen[ending]]
    if word.ends_in_i:  # الْخَالِدِي is الْخَالِدِيُّ without its case
        return False
    return word.doubled != IS_DOUBLED[chosen[-1]] and bool(word.ending or word.doubled)


def _without_ending(taught: Token, ending: int) -> str:
    return "".join(
        letter + SHADDA * (hint >= TYPED_SHADDA) + VOWEL_MARKS[hint & TYPED_VOWEL] * (i < ending)
        for i, (letter, hint) in enumerate(zip(taught.letters, taught.hints, strict=True))
    )
