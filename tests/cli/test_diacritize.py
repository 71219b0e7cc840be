import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from afad import Diacritizer
from afad.cli import main
from afad.documents.conversion import Converter

LINE = "ذهب الولد إلى المدرسة\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and locales")


@pytest.fixture
def marked(diacritizer):
    return diacritizer.diacritize(LINE)


@pytest.fixture
def run(diacritizer, monkeypatch, capsysbinary, tmp_path):
    """Run the command in this process, with the model that is loaded already."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("afad.cli.diacritize.Diacritizer", lambda **_: diacritizer)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    Path("a.txt").write_bytes(LINE.encode())

    def command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["afad", "diacritize", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsysbinary.readouterr()

    return command


def started(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "afad", "diacritize", *arguments]
    return subprocess.Popen(command, **pipes | options)


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def say(process, line):
    process.stdin.write(line.encode())
    process.stdin.flush()


def test_text_files_and_standard_input_agree(run, marked):
    Path("b.txt").write_bytes(LINE.encode("cp1256"))
    assert run("-t", LINE.strip()) == run("a.txt") == (0, marked.encode(), b"")
    assert run(stdin=LINE.encode())[1] == marked.encode()
    assert run("b.txt")[1] == marked.encode("cp1256")
    assert run("a.txt", "-", "b.txt", stdin=LINE.encode())[1] == 3 * marked.encode()


def test_format_encoding_and_style_are_passed_on(run, diacritizer):
    page = "<p title='ولد'>{}</p>"
    options = "--format", "html", "--encoding", "iso8859-6", "--style", "light", "--endings", "none"
    expected = diacritizer.diacritize(LINE.strip(), style="light", endings="none")
    result = run(*options, stdin=page.format(LINE.strip()).encode("iso8859-6"))
    assert result[1].decode("iso8859-6") == page.format(expected)


def test_the_user_lexicon_is_used(afad, tmp_path):
    Diacritizer(user_db=tmp_path / "mine.sqlite").add_entry("زُرْكُفْت")
    result = afad("diacritize", "--user-db", tmp_path / "mine.sqlite", "-t", "زركفت")
    assert result.stdout.decode().startswith("زُرْكُفْت")


def test_a_folder_is_done_despite_one_bad_file(run, marked):
    Path("in/deep").mkdir(parents=True)
    Path("in/bad.docx").write_bytes(b"no archive")
    Path("in/deep/b.md").write_bytes(f"# {LINE}".encode())
    code, _, errors = run("in", "a.txt", "-o", "out")
    assert code == "afad: 1 of 3 files could not be diacritized."
    assert b"bad.docx" in errors and b"3 of 3" in errors
    assert Path("out/deep/b.md").read_bytes() == f"# {marked}".encode()
    assert names_in("out") == ["a.txt", "deep"]


def test_the_output_may_be_the_input(run, marked):
    assert run("a.txt", "-o", "a.txt")[0] == 0
    assert Path("a.txt").read_bytes() == marked.encode()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.txt -o a.txt", "Cannot read missing.txt"),
        ("binary -o a.txt", "binary is a binary file"),
        ("late -o a.txt", "late is a binary file"),
        ("a.txt -o nowhere/a.txt", "Cannot write"),
        ("a.txt -o a.txt --spell-numbers", "also the input"),
        ("a.txt sub/a.txt -o out", "would both be written"),
        ("a.txt sub/a.txt -o a.txt", "Give -o a folder"),
        ("a.txt b.html", "cannot be joined"),
        ("sub", "Name a folder"),
        ("a.txt -t x", "not both"),
        ("a.txt --encoding nosuch", "not the name of a text encoding"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(run, arguments, cause):
    Path("binary").write_bytes(bytes(range(256)))
    Path("late").write_bytes(LINE.encode() + b"\n" * 70_000 + b"\xff")
    Path("sub").mkdir()
    Path("sub/a.txt").touch()
    code, *printed = run(*arguments.split())
    assert cause in code and "\n" not in code and printed == [b"", b""]
    assert names_in(".") == ["a.txt", "binary", "late", "sub"]
    assert Path("a.txt").read_bytes() == LINE.encode()


@pytest.mark.skipif(os.name != "posix" or os.getuid() == 0, reason="needs file permissions")
def test_permissions_are_respected(run):
    Path("a.txt").chmod(0)
    assert "Cannot read a.txt: Permission denied" in run("a.txt")[0]
    assert "read-only" in run("-t", "x", "-o", "a.txt")[0]


@pytest.mark.parametrize("unit", [LINE, LINE.replace("\n", " ")], ids=["lines", "one-line"])
def test_output_starts_long_before_the_input_ends(diacritizer, unit):
    stream = io.BytesIO(unit.encode() * 100_000)
    assert next(Converter(diacritizer, {}).convert(stream, "a", "text"))
    assert stream.tell() < 300_000


@posix
def test_each_line_is_answered_at_once_and_a_closed_pipe_ends_quietly(marked):
    with started() as process:
        for line, answer in ((LINE, marked), ("abc\n", "abc\n")):
            say(process, line)
            assert process.stdout.readline().decode() == answer
        process.stdout.close()
        say(process, LINE)
        assert (process.wait(), process.stderr.read()) == (1, b"")


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_the_old_output(tmp_path, number):
    (output := tmp_path / "out.txt").write_bytes(b"old")
    # A test run in the background inherits an ignored Ctrl-C.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with started("-o", output, **listening) as process:
        say(process, "\n" * 200_000)  # more than a pipe holds, so the command is at work
        process.send_signal(number)
        assert (process.wait(), process.stderr.read()) == (128 + number, b"")
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_bytes() == b"old"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_disk_gets_one_message(run):
    assert "No space left" in run("a.txt", "-o", "/dev/full")[0]
    with Path("/dev/full").open("wb") as full, started("a.txt", stdout=full) as process:
        assert (process.wait(), process.stderr.read()) == (1, b"afad: No space left on device.\n")


def test_a_file_is_not_appended_to_itself(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(LINE.encode())
    with path.open("ab") as same, started(path, stdout=same) as process:
        assert b"also standard output" in process.stderr.read()
    assert path.read_bytes() == LINE.encode()


@posix
def test_the_locale_does_not_matter(afad, marked):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = afad("diacritize", "-t", LINE.strip(), env=os.environ | ascii_only)
    assert (result.stdout, result.stderr) == (marked.encode(), b"")
