"""Markdown tables, printed row by row as their figures come."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from timing.texts import Texts, count

Item = TypeVar("Item")


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"{title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def print_shares(
    title: str,
    features: Mapping[str, Item],
    rates: Callable[[Item, list[str]], tuple[float, float]],
    texts: Texts,
) -> None:
    """`rates` gives that of a feature on some texts, and that of plain `diacritize`."""

    def cell(feature: Item, given: list[str]) -> str:
        rate, plain = rates(feature, given)
        return f"{rate:,.0f} ({rate / plain:.0%})"

    lengths = texts.by_length
    print_table(
        f"{title}\nWords a second, and the share of the rate of `diacritize`.",
        ["", *(f"{name}, {count(x[0]):,} words" for name, x in lengths.items())],
        ([name, *(cell(x, given) for given in lengths.values())] for name, x in features.items()),
    )
