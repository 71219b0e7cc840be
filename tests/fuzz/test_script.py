from hypothesis import given
from hypothesis import strategies as st

from afad.script import codec, writer
from afad.script.marks import UNKNOWN, bare
from afad.script.passages import batches, passages
from afad.script.tokens import parse

from .strategies import options, texts, words


def is_within(text, result):
    rest = iter(result)
    return bare(result) == bare(text) and all(character in rest for character in text)


@given(texts, st.integers(1, 9))
def test_tokens_rebuild_the_text_however_it_arrives(text, size):
    chunks = [text[i : i + size] for i in range(0, len(text), size)]
    for found in (passages(text), [x for batch in batches(chunks) for x in batch]):
        assert "".join(map("".join, found)) == text
        for token in (parse(piece) for passage in found for piece in passage[1::2]):
            assert len(token.letters) == len(token.hints) > 0


@given(words, st.randoms(use_true_random=False))
def test_any_allowed_reading_only_adds_marks_to_a_word(word, random):
    token = parse(word)
    assert len(codec.read(token)) == len(token.letters)
    if token.is_word:
        allowed = codec.allowed_labels(token.letters, token.hints)
        reading = bytes(random.choice(row.nonzero()[0].tolist()) for row in allowed)
        assert UNKNOWN not in reading and codec.fits(token.letters, token.hints, reading)
        written = writer.write(token, reading)
        assert is_within(word, written) and parse(written).letters == token.letters


@given(text=texts, options=options)
def test_a_style_changes_only_what_it_says(diacritizer, text, options):
    result = diacritizer.diacritize(text, **options)
    if not any(map(options.get, ["discard_marks", "restore_hamzas", "spell_numbers"])):
        assert is_within(text, result)
    assert len(result.splitlines()) == len(text.splitlines())
    assert all(text[x.start : x.end] == x.text for x in diacritizer.analyze(text))
