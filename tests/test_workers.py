import gc

import pytest

from afad import Diacritizer, word_types, workers
from afad.script import passages

TEXT = "".join(f"قرأ الطالب {n} صفحة من الكتاب، ثم نام.\nوعاد المعلمون مبكرين\n" for n in range(60))


def test_threads_and_evictions_change_no_result(diacritizer, monkeypatch):
    expected = diacritizer.diacritize(TEXT), diacritizer.analyze(TEXT)
    monkeypatch.setattr(passages, "BATCH", 200)
    monkeypatch.setattr(word_types, "_MOST_KEPT", 5)
    threaded = Diacritizer(threads=3)
    assert (threaded.diacritize(TEXT), threaded.analyze(TEXT)) == expected
    assert "".join(threaded.diacritize_many(TEXT.splitlines(keepends=True))) == expected[0]


def test_threads_answer_a_chunk_before_they_ask_for_the_next(monkeypatch):
    monkeypatch.setattr(passages, "BATCH", 200)
    answered = []

    def chunks():
        yield TEXT
        assert "".join(answered).count("\n") == TEXT.count("\n")

    for piece in Diacritizer(threads=2).diacritize_stream(chunks()):
        answered.append(piece)
    assert answered


@pytest.mark.parametrize("threads", [1, 2])
def test_an_error_reaches_the_caller_and_the_collector_is_back_on(threads):
    with pytest.raises(ZeroDivisionError):
        list(workers.each(lambda x: 1 / x, [2, 1, 0, 3, 4], threads))
    assert gc.isenabled()


def test_a_collector_that_was_off_stays_off():
    gc.disable()
    try:
        assert list(workers.each(abs, [-1], 1)) == [1]
        assert not gc.isenabled()
    finally:
        gc.enable()
