"""The questions and answers of a review."""

import locale
import re
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from afad.errors import InputError
from afad.proofreading.review import Doubt, Review

_HELP = "Enter: keep 1 · a number · type the word · s: skip · u: undo · q: save and quit"
_ARABIC_KEYBOARD = {"س": "s", "ع": "u", "ض": "q"}  # the same keys, without switching the layout
_SENTENCE_END = re.compile(r"[.!?؟…]+(?=\s|$)")
_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f]")  # a file's text must not drive the terminal


def converse(review: Review, console: Console) -> None:
    """Ask until the user quits. The end asks too, so that the last choice can be undone."""
    if locale.getencoding().upper() == "UTF-8":  # else it takes the bytes of Arabic for commands
        with suppress(ImportError):
            import readline  # noqa: F401 (lets `input` edit a line of Arabic)

    asked = False
    while (doubt := review.next_doubt()) or asked:
        asked = True
        if doubt:
            _show(doubt, len(review.passages), console)
        else:
            console.print("\nNo more doubtful words. Enter: save and quit · u: undo")
        if not _answer(review, doubt, console):
            return
    console.print("No doubtful words.")


def _answer(review: Review, doubt: Doubt | None, console: Console) -> bool:
    """Whether to go on. An answer that cannot be used is asked for again."""
    while True:
        try:
            answer = input("> ").strip()
            answer = _ARABIC_KEYBOARD.get(answer, answer).lower()
            if answer == "u":
                review.undo()
            elif answer == "q" or doubt is None:
                return False
            elif answer == "s":
                review.skip(doubt)
            else:
                review.choose(doubt, _chosen(doubt, answer or "1"))
        except InputError as error:
            console.print(Text(_printable(str(error)), "red"))
        except UnicodeDecodeError:
            console.print("That was not valid text. Type it again.", style="red")
        else:
            return True


def _chosen(doubt: Doubt, answer: str) -> str:
    if not answer.isdecimal():
        return answer
    if len(answer) > 2 or not 1 <= int(answer) <= len(doubt.choices):
        raise InputError(f"Choose a number from 1 to {len(doubt.choices)}.")
    return doubt.choices[int(answer) - 1][0]


def _show(doubt: Doubt, passages: int, console: Console) -> None:
    before, after = _context(doubt)
    word = f"[{doubt.word.diacritized}]"
    console.print()
    console.rule(f"Passage {doubt.passage + 1} of {passages}", style="dim")
    console.print(Text.assemble(before, (word, "bold reverse"), after), end="\n\n")
    for number, (diacritized, confidence) in enumerate(doubt.choices, 1):
        share = f"  {confidence:4.0%}  "
        console.print(Text.assemble((f"{number:3}", "bold cyan"), (share, "dim"), diacritized))
    console.print(f"\n{_HELP}", style="dim")


def _context(doubt: Doubt) -> tuple[str, str]:
    """The vocalized sentence on either side of the word."""
    pieces: list[str] = []
    done = 0
    for word in doubt.words:
        pieces += doubt.text[done : word.start], word.diacritized
        done = word.end
    before = "".join(pieces[: 2 * doubt.place + 1])
    after = "".join(pieces[2 * doubt.place + 2 :]) + doubt.text[done:]
    if end := _SENTENCE_END.search(after):
        after = after[: end.end()]
    return _printable(_SENTENCE_END.split(before)[-1]).lstrip(), _printable(after).rstrip()


def _printable(text: str) -> str:
    return _CONTROL.sub(" ", text)
