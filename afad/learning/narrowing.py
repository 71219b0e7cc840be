"""Makes a word's type anew with just the readings that the user taught for one place."""

from collections.abc import Iterable, Sequence

from afad.morphology import tags
from afad.morphology.entries import PROBABILITY, Entry, Headword, completed, restricted, stems
from afad.script.codec import allowed_labels, read
from afad.script.marks import (
    DAMMA,
    DAMMATAN,
    FATHA,
    IS_DOUBLED,
    KASRA,
    MADDA,
    NONE,
    TYPED_SHADDA,
    TYPED_SUKUN,
    UNKNOWN,
)
from afad.script.tokens import Token, parse
from afad.script.writer import write
from afad.stages.candidates import Candidates, Proposal
from afad.stages.user import User, by_user
from afad.word_types import WordType

_CITED = (0, DAMMA, DAMMATAN)  # the endings of a dictionary form
_UNLISTED = 0.01  # the share of an ending that none of the word's other readings has


def as_typed(word: WordType, taught: str) -> WordType | None:
    """None if the marks in the text say otherwise. The ranker fills in what was left bare."""
    made = word.narrowed = word.narrowed or {}
    if taught not in made:
        token, known = parse(taught), word.candidates.unpack()
        pronounced = as_pronounced(token)
        found = _agreeing(pronounced, known) or _new(pronounced, known)
        own = (x._replace(tags=by_user(x.tags)) for x in found)
        narrowed = _retyped(word, Candidates.pack(own, word.candidates.lemma))
        if narrowed and TYPED_SUKUN in token.hints[-2:]:
            _keep_sukun(narrowed, token)
        made[taught] = narrowed
    return made[taught]


def as_entry(
    words: Sequence[WordType], taught: Sequence[str], pos: str | None, user: User
) -> list[WordType] | None:
    """The words of a phrase entry, or None if the first is another word.

    A phrase that opens in its dictionary form declines, and so do its other words in that form.
    """
    first, name = words[0], f"{pos} {taught[0]}"
    made = first.narrowed = first.narrowed or {}
    if name not in made:
        found = _declined(first.token.letters, Entry(taught[0], pos), user)
        if found is None:
            return None
        made[name] = _retyped(first, found)
    heads = [Headword.whole(parse(text)) for text in taught]
    narrowed = [made[name] or first]
    for word, text, head in zip(words[1:], taught[1:], heads[1:], strict=True):
        declines = heads[0].ending in _CITED and head.ending in _CITED
        narrowed.append(as_typed(word, head._replace(ending=0).text if declines else text) or word)
    return narrowed


def respelled(earlier: WordType, word: WordType) -> WordType:
    """The word's readings, with the grammar and frequency of the nearest that it had earlier.

    A ranker reads the other words by those, so a name that is learned leaves them as they were.
    """
    if earlier.candidates == word.candidates:
        return word
    found = {x.reading: Proposal(x.reading, x.tags) for x in word.candidates.unpack()}
    for old in reversed(earlier.candidates.unpack()):
        new = _nearest(found.values(), old.reading)
        features = by_user(old.tags) if new.tags & tags.BY_USER else old.tags
        found[new.reading] = Proposal(
            new.reading, features, new.probability + old.probability, new.seen + old.seen
        )
    return WordType(word.token, Candidates.pack(found.values(), earlier.candidates.lemma))


def as_pronounced(taught: Token) -> Token:
    """An alef with a vowel stands for a hamza that the text leaves out, and ى with shadda for ي."""
    return taught._replace(letters="".join(map(_pronounced, taught.letters, taught.hints)))


def _pronounced(letter: str, hint: int) -> str:
    if letter == "ا" and 0 < hint < TYPED_SUKUN:
        return "أ"
    return "ي" if letter == "ى" and hint >= TYPED_SHADDA else letter


def agrees(taught: Token, reading: bytes) -> bool:
    """Unlike marks in a text, a taught word has every shadda that it should."""
    return all(
        x == label
        or (x, label) == (NONE, MADDA)
        or (x == UNKNOWN and (hint < TYPED_SHADDA or IS_DOUBLED[label]))
        for x, label, hint in zip(read(taught), reading, taught.hints, strict=True)
    )


def _agreeing(taught: Token, known: list[Proposal]) -> list[Proposal]:
    """A word that is given without its ending has no shadda there, if it can do without."""
    found = [x for x in known if agrees(taught, x.reading)]
    return [x for x in found if not IS_DOUBLED[x.reading[-1]]] or found


def _new(taught: Token, known: list[Proposal]) -> Iterable[Proposal]:
    """A reading that no stage proposed, with the tags of the nearest that one did."""
    labels, allowed = completed(taught), allowed_labels(taught.letters, taught.hints)
    nearest = _nearest(known, labels)
    inside = bytes(
        x if x != UNKNOWN else y if ok[y] else ok.argmax()
        for x, y, ok in zip(labels[:-1], nearest.reading, allowed, strict=False)
    )
    by_ending = {x.reading[-1]: x.tags for x in reversed(known)}
    doubled = taught.hints[-1] >= TYPED_SHADDA
    endings = [labels[-1]] if labels[-1] != UNKNOWN else allowed[-1].nonzero()[0].tolist()
    for last in endings:
        if len(endings) == 1 or IS_DOUBLED[last] == doubled:
            share = 1 if last in by_ending else _UNLISTED
            features = by_ending.get(last, nearest.tags & ~tags.ANY_CASE)
            yield Proposal(inside + bytes([last]), features, PROBABILITY * share)


def _nearest(proposals: Iterable[Proposal], labels: bytes) -> Proposal:
    return max(proposals, key=lambda x: sum(map(int.__eq__, x.reading, labels)))


def _keep_sukun(word: WordType, taught: Token) -> None:
    """A sukun that the user chose is written even where a helping vowel would replace it."""
    place = len(taught.letters) - 1 - taught.letters.endswith("وا")
    if taught.hints[place] == TYPED_SUKUN:
        for reading, *_ in word.candidates.unpack():
            for vowel in (FATHA, DAMMA, KASRA):
                helped = reading[:place] + bytes([vowel]) + reading[place + 1 :]
                word.written[helped] = write(word.token, reading)


def _declined(letters: str, entry: Entry, user: User) -> Candidates | None:
    """The first word of a phrase, with any prefix."""
    head = Headword.of(entry.diacritized)
    if not head.article and head.ending in (0, DAMMA) and entry.pos != "verb":
        found = restricted(stems(head, "noun"), tags.CONSTRUCT)  # رَأْسُ الْخَيْمَةِ
    else:
        found = stems(head, None, user.listed([head])[head.letters])
    analyses = [
        analysis
        for split in user.clitics.splits(letters)
        if not split.suffix and len(split.stem) == len(head.letters)
        for analysis in user.attach(letters, split, entry, found)
    ]
    return Candidates.of(analyses) if analyses else None


def _retyped(word: WordType, candidates: Candidates) -> WordType | None:
    fitting = candidates.fitting(word.token.letters, word.token.hints)
    return WordType(word.token, fitting) if fitting.size else None
