import pytest

from afad import AfadError, Diacritizer
from afad.corpus import diacritize_corpus
from afad.corpus.shards import destinations


@pytest.fixture
def shards(tmp_path):
    for name in ("a.txt", "part/b.txt", "_notes.txt", "info.json"):
        (tmp_path / "in" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "in" / name).write_text("ذهب الولد إلى عمان\n", "utf-8")
    return tmp_path / "in"


def test_a_rerun_skips_only_what_is_still_right(run, shards, tmp_path):
    def written(**options):
        outcomes = run(shards, user_db=tmp_path / "user.sqlite", **options)
        return [
            x.target.relative_to(tmp_path).as_posix() for x in outcomes if x.status != "skipped"
        ]

    both = ["out/a.txt", "out/part/b.txt"]
    assert written() == both
    assert written(style="full") == []
    (shards / "a.txt").write_text("ذهب الرجل إلى عمان\n", "utf-8")
    assert written() == both[:1]
    (tmp_path / both[1]).write_text("cut")
    assert written() == both[1:]
    (tmp_path / both[1]).unlink()
    assert written() == both[1:]
    assert written(style="light") == both
    assert written() == both
    Diacritizer(user_db=tmp_path / "user.sqlite").add_entry("عِمَان", pos="proper_noun")
    assert written() == both
    assert "عِمَان" in (tmp_path / both[0]).read_text("utf-8")


def test_a_failed_shard_does_not_stop_the_others(run, shards):
    (shards / "b.parquet").write_text("no")
    assert [x.status for x in run(shards)] == ["written", "failed", "written"]
    assert [x.status for x in run(shards)] == ["skipped", "failed", "skipped"]


def test_results_inside_the_input_folder_are_no_input(run, shards):
    run(shards, folder=shards / "out")
    assert [x.status for x in run(shards, folder=shards / "out")] == ["skipped"] * 2


def test_a_lexicon_that_changes_stops_the_run(run, tmp_path, text, small_pieces):
    teacher = Diacritizer(user_db=tmp_path / "user.sqlite")
    (tmp_path / "a.txt").write_text(text * 3, "utf-8")
    with pytest.raises(AfadError, match="changed during the run"):
        run(
            tmp_path / "a.txt",
            user_db=tmp_path / "user.sqlite",
            on_progress=lambda *_: teacher.add_entry("عَمَّان"),
        )
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.parametrize(
    ("sources", "folder", "options", "message"),
    [
        (["in"], "in", {}, "is an input"),
        (["in"], "out.jsonl", {}, "names a file"),
        (["in/none.txt"], "out", {}, "no file or folder"),
        (["in/a.txt", "a.txt"], "out", {}, "would both be written"),
        (["a.csv"], "out", {}, "must end in"),
        (["in"], "out", {"workers": 0}, "whole number"),
        (["in"], "out", {"style": "bold"}, "style must be"),
    ],
)
def test_bad_arguments(shards, tmp_path, sources, folder, options, message):
    (tmp_path / "a.txt").touch()
    (tmp_path / "a.csv").touch()
    with pytest.raises(AfadError, match=message):
        diacritize_corpus([tmp_path / x for x in sources], tmp_path / folder, **options)


def test_linked_folders_are_searched_once_even_if_they_link_back(tmp_path):
    for name, other in ("in", "other"), ("other", "in"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").touch()
        (tmp_path / name / "link").symlink_to(tmp_path / other, target_is_directory=True)
    targets = destinations([tmp_path / "in"], tmp_path / "out")
    assert list(targets.values()) == [tmp_path / "out/a.txt", tmp_path / "out/link/a.txt"]
