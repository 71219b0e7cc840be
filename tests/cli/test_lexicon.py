import pytest

from afad import AfadError
from afad.cli.lexicon import lexicon


@pytest.fixture
def run(tmp_path, capsys):
    def invoke(*arguments, db="user.sqlite"):
        arguments = [*map(str, arguments), "--user-db", str(tmp_path / db)]
        lexicon(arguments, standalone_mode=False)
        return capsys.readouterr().out

    return invoke


@pytest.mark.parametrize("name", ["words.csv", "words.tsv"])
def test_entries_are_added_exported_imported_and_removed(run, tmp_path, name):
    run("add", "عَمَّان", "--pos", "proper_noun", "--root", "عمن", "--pattern", "فَعَّال")
    run("add", "رَأْسُ الْخَيْمَةِ")
    assert run("list") == "رَأْسُ الْخَيْمَةِ\nعَمَّان\tproper_noun\tعمن\tفَعَّال\n"
    run("export", tmp_path / name)
    assert run("import", tmp_path / name, db="other") == "Entries imported: 2.\n"
    assert run("list", db="other") == run("list")
    run("remove", "عَمَّان")
    assert run("list") == "رَأْسُ الْخَيْمَةِ\n"


def test_export_does_not_overwrite_the_lexicon(run, tmp_path):
    run("add", "عَمَّان")
    with pytest.raises(AfadError, match="the user lexicon itself"):
        run("export", tmp_path / "user.sqlite")


def test_corrections_are_learned_listed_exported_and_undone(run, tmp_path):
    (tmp_path / "text").write_text("ذَهَبُ الْوَلَدِ كَثِيرٌ.\n", "utf-16")
    assert run("learn", tmp_path / "text") == "Sentences learned: 1.\n"
    run("correct", "علم", 0, "عَلَمٌ")
    assert run("corrections") == "1\tذَهَبُ الْوَلَدِ كَثِيرٌ.\n2\tعَلَمٌ\tعلم\n"
    assert run("export", "--corrections") == "ذَهَبُ الْوَلَدِ كَثِيرٌ.\nعَلَمٌ\n"
    run("undo", 1)
    assert run("corrections") == "2\tعَلَمٌ\tعلم\n"


def test_a_bad_import_adds_nothing_and_shows_no_traceback(afad, tmp_path):
    sheet = "عَمَّان\nعمان\n".encode()
    result = afad("lexicon", "import", "-", "--user-db", tmp_path / "db", stdin=sheet)
    assert result.returncode == 1
    assert result.stderr.decode().splitlines() == [
        "afad: Nothing was imported, because Standard input has bad rows:",
        "  row 2: عمان has no vowel marks.",
    ]
    assert not (tmp_path / "db").exists()
