"""The rates that afad is required to reach. Every figure comes from a fresh process."""

from collections.abc import Iterator
from functools import partial

from timing.bench import Bench, Figures, pinned
from timing.features import AT_HALF_RATE
from timing.probe import FIRST
from timing.tables import print_table
from timing.texts import SENTENCE, Texts, count, invented

Row = tuple[str, ...]

_SYSTEMS = ("afad", "text2tashkeel")


def beside_the_peer(bench: Bench, texts: Texts) -> None:
    print_table(
        "Beside the peer, which is given one line at a time. Rates are in words a second.",
        ("", *_SYSTEMS, "measured", "required"),
        (row for part in (_unseen, _long, _sentence, _features) for row in part(bench, texts)),
    )


def _unseen(bench: Bench, texts: Texts) -> Iterator[Row]:
    words = count(texts.unseen)
    both = bench.best(*(partial(bench.probe, "whole", x, 1, text=texts.unseen) for x in _SYSTEMS))
    rates = [words / x["seconds"] for x in both]
    yield _rates(f"one core, {words:,} unseen words", *rates, "3 times the peer")
    rates = [words / (x["ready"] + x["seconds"]) for x in both]
    yield _rates("the same, counting the start", *rates, "3 times the peer")
    ours, theirs = (f"{x['ready']:.2f} s" for x in both)
    yield "launch of Python to first result", ours, theirs, ours, "0.4 s"


def _long(bench: Bench, texts: Texts) -> Iterator[Row]:
    def rate(system: str, text: str, cores: int) -> float:
        with pinned(cores):
            return count(text) / bench.probe("whole", system, cores, text=text)["seconds"]

    words, sample = count(texts.long), texts.ordinary(texts.sizes.peer)
    one, peer = rate("afad", texts.long, 1), rate("text2tashkeel", sample, 1)
    title = f"one core, {words:,} words (the peer: the first {count(sample):,})"
    yield _rates(title, one, peer, "4 times the peer")
    if not bench.cpu:  # CPU time cannot show what a second core saves
        two = rate("afad", texts.long, 2)
        ratio = f"{two / one:.2f} times"
        yield f"two cores, {words:,} words", f"{two:,.0f}", "", ratio, "1.7 times one core"


def _sentence(bench: Bench, texts: Texts) -> Iterator[Row]:
    text = "\n".join(texts.sentences)
    both = bench.best(*(partial(bench.probe, "lines", x, text=text) for x in _SYSTEMS))
    ours, theirs = (1000 * x["seconds"] for x in both)
    title = f"one unseen {SENTENCE}-word sentence, warm (median of {len(texts.sentences)})"
    ratio = f"{theirs / ours:.2f} times"
    yield title, f"{ours:.2f} ms", f"{theirs:.2f} ms", ratio, "as fast as the peer"


def _features(bench: Bench, texts: Texts) -> Iterator[Row]:
    names = ["`diacritize`", *bench.chosen(AT_HALF_RATE)]
    found = bench.best(*(partial(bench.probe, "feature", x, text=texts.unseen) for x in names))
    plain, *rates = (count(texts.unseen) / x["seconds"] for x in found)
    for name, rate in zip(names[1:], rates, strict=True):
        share = f"{rate / plain:.0%}"
        yield f"{name}, on the unseen words", f"{rate:,.0f}", "", share, "50% of `diacritize`"


def _rates(title: str, ours: float, theirs: float, required: str) -> Row:
    return title, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f} times", required


def linearity(bench: Bench, texts: Texts) -> None:
    def command(text: str) -> Figures:
        (source := bench.folder / "source.txt").write_text(text, "utf-8")
        return bench.probe("command", "diacritize", source, "-o", bench.folder / "result.txt")

    def rows() -> Iterator[Row]:
        for name, text in inputs.items():
            start, small = bench.best(partial(command, FIRST), partial(command, text(words)))
            both = small, command(text(10 * words))
            short, long = (x["seconds"] - start["seconds"] for x in both)
            times = f"{short:.2f} s", f"{long:.2f} s", f"{long / short:.1f} times"
            yield name, *times, " / ".join(f"{x['megabytes']:.0f} MB" for x in both)

    words = texts.sizes.linear
    inputs = {
        "ordinary text": texts.ordinary,
        "one line with no punctuation": texts.one_line,
        "words never seen before": invented,
    }
    print_table(
        "Ten times the text through `afad diacritize` on one core, less the time of its start.",
        ("", f"{words:,} words", f"{10 * words:,} words", "at most 11 times", "under 300 MB"),
        rows(),
    )
