"""`afad review` in a real terminal. With --below 1, every ambiguous word is asked about."""

import os
import re
import signal
import sys

import pytest

from afad import Diacritizer
from afad.styles import strip

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

TEXT = "كتب علم.\r\nحسب قدم\r\n"


class Terminal:
    def __init__(self, folder):
        self.folder = folder
        self.learner = Diacritizer(user_db=folder / "user.sqlite")
        self.process = None

    def start(self, name="a.txt", *arguments, locale="C.UTF-8"):
        command = ["-m", "afad", "review", name, "--below", "1", "--user-db", "user.sqlite"]
        self.process = pexpect.spawn(
            sys.executable,
            [*command, *arguments],
            cwd=self.folder,
            env=os.environ | {"NO_COLOR": "1", "TERM": "dumb", "LC_ALL": locale},
            encoding="utf-8",
            timeout=60,
            # A background job inherits Ctrl-C as ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        return self._screen()

    def answer(self, line):
        self.process.sendline(line)
        return self._screen()

    def _screen(self):
        self.process.expect(["\n> ", pexpect.EOF])
        assert "Traceback" not in self.process.before
        return self.process.before

    def finish(self):
        self.process.expect(pexpect.EOF)
        self.process.close()
        return self.process.exitstatus

    def saved(self):
        return [x.diacritized for x in self.learner.user_lexicon.corrections()]

    def read(self, name="a.vocalized.txt", encoding="utf-8"):
        return (self.folder / name).read_bytes().decode(encoding)


@pytest.fixture
def terminal(tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    terminal = Terminal(tmp_path)
    yield terminal
    if terminal.process:
        terminal.process.close(force=True)


def asked(screen):
    return strip(re.search(r"\[(\S+)\]", screen)[1])


def choices(screen):
    return re.findall(r"^ +\d +\d+% +(\S+)", screen, re.MULTILINE)


def test_numbers_typing_skipping_and_undo(terminal):
    first = terminal.start()
    assert "[كتب] علم." in strip(first)
    assert "nothing to undo" in terminal.answer("u")
    assert "from 1 to" in terminal.answer("99")
    assert "other letters" in terminal.answer("دَرَسَ")
    assert asked(terminal.answer("3")) == "علم"
    assert terminal.answer("u").endswith(first.strip() + "\r")
    assert terminal.saved() == []
    terminal.answer("٢")
    assert asked(terminal.answer("عُلُمٌ")) == "حسب"
    last = terminal.answer("س")
    assert "No more doubtful words" in terminal.answer("")
    assert "Choices saved: 3" in terminal.answer("")
    assert terminal.finish() == 0
    assert terminal.saved() == [choices(first)[1], "عُلُمٌ", choices(last)[0]]
    assert terminal.read().startswith(f"{choices(first)[1]} عُلُمٌ.\r\n")
    assert terminal.read() == terminal.learner.diacritize(TEXT)
    assert terminal.read("a.txt") == TEXT


def test_a_second_review_goes_on_and_keeps_the_first_result(terminal):
    terminal.start()
    terminal.answer("كُتُبٌ")
    terminal.answer("q")
    first = terminal.read()
    assert asked(terminal.start()) == "علم"
    terminal.answer("عُلُمٌ")
    terminal.answer("q")
    assert terminal.read() == first
    assert terminal.read("a.vocalized-2.txt").startswith("كُتُبٌ عُلُمٌ.")


@pytest.mark.parametrize("stop", ["sendintr", "sendeof"])
def test_ctrl_c_and_ctrl_d_save_and_quit(terminal, stop):
    terminal.start()
    terminal.answer("كُتُبٌ")
    getattr(terminal.process, stop)()
    assert terminal.finish() == 0
    assert terminal.read().startswith("كُتُبٌ ")


def test_a_killed_review_has_lost_no_choice(terminal):
    terminal.start()
    terminal.answer("كُتُبٌ")
    terminal.process.kill(signal.SIGKILL)
    assert terminal.learner.diacritize(TEXT).startswith("كُتُبٌ ")


def test_a_document_keeps_its_markup_and_cannot_drive_the_terminal(terminal):
    page = "<p>\x1b]0;x\x07 [red] <b>{}</b></p>"
    (terminal.folder / "a.html").write_bytes(page.format("عِلم").encode("utf-16"))
    screen = terminal.start("a.html", "-o", "b.html")
    assert "\x1b]" not in screen
    assert "[red]" in screen
    terminal.answer("عَلَمٌ")
    terminal.answer("q")
    assert terminal.read("b.html", "utf-16") == page.format("عَلَمٌ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["b.txt"], "Cannot read b.txt"), (["a.txt", "-o", "no/b.txt"], "Cannot write")],
)
def test_a_bad_name_is_refused_before_any_question(terminal, arguments, cause):
    assert cause in terminal.start(*arguments)
    assert terminal.finish() == 1


def test_a_word_may_be_typed_in_any_locale(terminal):
    terminal.start(locale="C")
    terminal.answer("كُتُبُ")
    assert terminal.saved() == ["كُتُبُ"]
