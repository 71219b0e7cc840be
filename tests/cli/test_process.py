"""Every command ends cleanly, whatever happens around it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from afad import Diacritizer

pytest.importorskip("resource", reason="needs signals, permissions and locales")

LINE = "ذهب الولد إلى المدرسة\n"
MARKED = "ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ\n"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
PRINTING = [
    "diacritize a.txt",
    "strip a.txt",
    "analyze a.txt",
    "evaluate marked.txt a.txt",
    "lexicon add عَمَّان",
    "review a.txt --below 0",
    "serve --port 0",
    "strip --help",
]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
# Root writes anywhere, unless it gives up that power.
MORTAL = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
MORTAL *= os.getuid() == 0 and bool(shutil.which("setpriv"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("stdin").touch()
    Path("a.txt").write_bytes(LINE.encode())
    Path("marked.txt").write_bytes(MARKED.encode())


@pytest.fixture(scope="module")
def outcomes():
    """Each command's exit status, output and messages, after the code in `setting`."""

    def run(command, setting):
        print(json.dumps([str(Path.cwd()), command, setting]), file=parent.stdin, flush=True)
        status = int(parent.stdout.readline())
        return status, *(Path(name).read_text("utf-8") for name in ("stdout", "stderr"))

    program = [*MORTAL, sys.executable, Path(__file__).with_name("forking.py")]
    variables = os.environ | ASCII_LOCALE | {"AFAD_USER_DB": "user.sqlite", "PYTHONUNBUFFERED": ""}
    with subprocess.Popen(program, env=variables, text=True, **PIPES) as parent:
        yield lambda commands, setting="": {x: run(x, setting) for x in commands}


def started(*arguments):
    # A test run in the background inherits an ignored Ctrl-C.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    return subprocess.Popen([sys.executable, *arguments], **PIPES, **listening)


@pytest.mark.parametrize("module", ["numpy", "fastapi"])
def test_ctrl_c_during_an_import_is_silent(module):
    """Also where the import turns it into another error, as compiled modules do."""
    program = f"""
import signal, sys
def interrupt(event, details):
    if event == "import" and details[0] == "{module}":
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError("initialization failed") from None
sys.addaudithook(interrupt)
from afad.cli import main
main()
"""
    with started("-c", program, "serve", "--port", "0") as process:
        assert (*process.communicate(), process.returncode) == (b"", b"", 130)


@pytest.mark.parametrize(
    ("command", "number"), [("strip", signal.SIGHUP), ("analyze", signal.SIGTERM)]
)
def test_a_stop_in_mid_run_leaves_the_old_output(command, number):
    Path("out").mkdir()
    (output := Path("out/a.txt")).write_bytes(b"old")
    with started("-m", "afad", command, "-o", output) as process:
        while process.poll() is None and len(list(output.parent.iterdir())) < 2:
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.wait(), process.stderr.read()) == (128 + number, b"")
    assert list(output.parent.iterdir()) == [output]
    assert output.read_bytes() == b"old"


def test_a_closed_pipe_ends_quietly(outcomes):
    found = outcomes(PRINTING, "ends = os.pipe(); os.close(ends[0]); os.dup2(ends[1], 1)")
    assert found == dict.fromkeys(PRINTING, (1, "", ""))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_standard_output_gets_one_message(outcomes):
    found = outcomes(PRINTING, "os.dup2(os.open('/dev/full', os.O_WRONLY), 1)")
    assert found == dict.fromkeys(PRINTING, (1, "", "afad: No space left on device.\n"))


def test_a_full_disk_is_named_and_loses_nothing(outcomes):
    learner = Diacritizer(user_db="user.sqlite")
    entry = learner.add_entry(" ".join(["عَمَّان"] * 20))
    Path("long.txt").write_bytes(30 * MARKED.encode())
    Path("out").mkdir()
    (output := Path("out/a.txt")).write_bytes(b"old")
    writing = ["diacritize long.txt", "strip long.txt", "analyze long.txt", "lexicon export"]
    writing = [f"{x} -o {output}" for x in [*writing, "review long.txt --below 0"]]
    teaching = ["add زُرْكُفْت", "correct علم 0 عَلَمٌ", "learn marked.txt", "add عَمَّان --user-db new"]
    teaching = [f"lexicon {x}" for x in teaching]
    found = outcomes(writing + teaching, "resource.setrlimit(resource.RLIMIT_FSIZE, (250, 250))")
    for command, (status, _, message) in found.items():
        subject = f"{output}: " if command in writing else "Cannot use the user lexicon"
        assert (status, message.count("\n")) == (1, 1) and message.startswith(f"afad: {subject}")
    assert list(output.parent.iterdir()) == [output] and output.read_bytes() == b"old"
    assert (learner.user_lexicon.entries(), learner.user_lexicon.corrections()) == ([entry], [])


@pytest.mark.skipif(os.getuid() == 0 and not MORTAL, reason="root writes anywhere")
def test_a_read_only_home_folder_stops_only_writes(outcomes, tmp_path):
    (home := tmp_path / "home").mkdir()
    Diacritizer(user_db=home / "mine").add_entry("زُرْكُفْت")
    (home / "mine").chmod(0o444)
    home.chmod(0o555)
    reading = ["diacritize -t زركفت --user-db home/mine", "analyze a.txt", "lexicon list"]
    writing = ["lexicon add عَمَّان", "lexicon add عَمَّان --user-db home/mine", "strip a.txt -o home/a"]
    setting = f"os.environ.update(HOME={str(home)!r}, XDG_DATA_HOME='', AFAD_USER_DB='')"
    found = outcomes(reading + writing, setting)
    assert [found[x][::2] for x in reading] == [(0, "")] * len(reading)
    assert found[reading[0]][1].startswith("زُرْكُفْت")
    for status, output, message in map(found.get, writing):
        assert (status, output, message.count("\n")) == (1, "", 1)
        assert "Permission denied" in message or "readonly" in message
    assert list(home.iterdir()) == [home / "mine"]


def test_the_locale_does_not_matter(outcomes):
    Path("درس.txt").write_bytes("علم\n".encode())
    expected = {
        "review درس.txt --below 1 --user-db معجم": "Choices saved: 1. Wrote درس.vocalized.txt",
        "lexicon corrections --user-db معجم": "عُلُمٌ",
        "lexicon add عَمَّان --root عمن --pattern فَعَّال": "Added عَمَّان.",
        "lexicon list": "عَمَّان\t\tعمن\tفَعَّال",
        "lexicon remove عَمَّان": "Removed عَمَّان.",
        "lexicon correct علم 0 عَلَمٌ": "Saved correction 1.",
        "diacritize درس.txt -o نتيجة.txt": "",
        "strip -t عَلَمٌ": "علم",
        "analyze درس.txt a.txt --format tsv": "درس.txt",
        "evaluate marked.txt a.txt --errors 1": "ذَهَبَ",
    }
    Path("stdin").write_bytes("عُلُمٌ\nq\n".encode())
    found = outcomes([*expected, "strip غائب.txt"])
    for command, text in expected.items():
        assert found[command][::2] == (0, "") and text in found[command][1]
    assert Path("نتيجة.txt").read_text("utf-8") == "عَلَمٌ\n"
    assert "Cannot read غائب.txt" in found["strip غائب.txt"][2]
