"""The store, as a SQLite file and, if AFAD_TEST_POSTGRES gives a URL, on a PostgreSQL server."""

import os
import secrets
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import create_engine, text

from afad import AfadError, Diacritizer
from lexicon_db.lexicon import SHIPPED_LEXICON
from lexicon_db.user import UserStore
from lexicon_db.user_location import locate
from lexicon_db.user_rules import Rule

# Writes batches of entries, and prints the name of each batch once it is acknowledged.
WRITER = """
import sys
from lexicon_db.user import UserStore
from lexicon_db.user_location import locate
from lexicon_db.user_rules import Rule

_, location, name, batches, size = sys.argv
store = UserStore(locate(location))
print("ready", flush=True)
input()
for batch in range(int(batches)):
    words = [f"{name}-{batch} {i}" for i in range(int(size))]
    store.add_entries({x: ((x, None, None, None), [Rule(False, x, x)]) for x in words})
    print(f"{name}-{batch}", flush=True)
"""
# Stops inside a transaction that is too large for SQLite to keep in memory.
UNFINISHED = """
import sys
from lexicon_db.user import UserStore
from lexicon_db.user_location import locate
from lexicon_db.user_schema import entries

with UserStore(locate(sys.argv[1])).writing() as connection:
    connection.execute(entries.delete())
    rows = [{"form": str(i), "diacritized": "x" * 9000} for i in range(500)]
    connection.execute(entries.insert(), rows)
    print("ready", flush=True)
    input()
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    if request.param == "sqlite":
        yield str(tmp_path / "new folder" / "user #1.sqlite")
        return
    if not os.environ.get("AFAD_TEST_POSTGRES"):
        pytest.skip("AFAD_TEST_POSTGRES names no server")
    url, schema = locate(os.environ["AFAD_TEST_POSTGRES"]), f"test_{secrets.token_hex(4)}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.execute(text(f"CREATE SCHEMA {schema}"))
        url = url.update_query_dict({"options": f"-csearch_path={schema}"})
        yield url.render_as_string(hide_password=False)
        connection.execute(text(f"DROP SCHEMA {schema} CASCADE"))
    engine.dispose()


def start(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def release(*writers):
    for writer in writers:
        assert writer.stdout.readline() == "ready\n"
    for writer in writers:
        print(file=writer.stdin, flush=True)


def stored(location):
    return {word for word, *_ in UserStore(locate(location)).entries()}


def add(store, *words):
    store.add_entries({x: ((x, None, None, None), [Rule(False, x, x)]) for x in words})


def test_a_running_diacritizer_sees_what_another_process_wrote(location, afad):
    reader = Diacritizer(user_db=location)
    assert reader.analyze("وزخلوب")[0].stage != "user"
    assert afad("lexicon", "add", "زُخْلُوبْ", "--user-db", location).returncode == 0
    assert reader.diacritize("وزخلوب") == "وَزُخْلُوبْ"
    writer = Diacritizer(user_db=location)
    correction = writer.correct("رأيت العلم أمس", 1, "الْعُلُمَ")
    assert "الْعُلُمَ" in reader.diacritize("رأيت العلم أمس")
    assert reader.user_lexicon.undo() == correction
    assert "الْعُلُمَ" not in writer.diacritize("رأيت العلم أمس")
    writer.user_lexicon.remove_entry("زُخْلُوبْ")
    assert reader.analyze("وزخلوب")[0].stage != "user"


def test_eight_processes_create_and_write_at_once(location):
    writers = [start(WRITER, location, name, 10, 1) for name in range(8)]
    release(*writers)
    acknowledged = [line for writer in writers for line in writer.communicate()[0].split()]
    assert len(acknowledged) == 80
    assert stored(location) == {f"{batch} 0" for batch in acknowledged}


def test_threads_share_one_store(location):
    store = UserStore(locate(location))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda word: (add(store, word), store.revision()), map(str, range(24))))
    assert stored(location) == set(map(str, range(24)))


def test_a_killed_writer_loses_nothing_that_was_acknowledged(location):
    writer = start(WRITER, location, "a", 10_000, 200)
    release(writer)
    acknowledged = [writer.stdout.readline().strip() for _ in range(3)]
    writer.kill()
    acknowledged += writer.communicate()[0].split()
    words = stored(location)
    batches = {word.split()[0] for word in words}
    assert batches >= set(acknowledged)
    assert len(words) == 200 * len(batches)


def test_a_write_that_is_killed_halfway_leaves_no_trace(location):
    add(UserStore(locate(location)), "kept")
    writer = start(UNFINISHED, location)
    assert writer.stdout.readline() == "ready\n"
    writer.kill()
    writer.communicate()
    assert stored(location) == {"kept"}
    add(UserStore(locate(location)), "later")
    assert stored(location) == {"kept", "later"}


def test_a_write_that_fails_leaves_no_trace(location):
    store = UserStore(locate(location))
    add(store, "kept")
    with pytest.raises(AfadError, match="Cannot use"):
        store.add_entries({"new": (("new", None, None, None), [Rule(False, None, "new")])})
    add(store, "later")
    assert stored(location) == {"kept", "later"}


def test_a_newer_format_is_refused(location):
    store = UserStore(locate(location))
    with store.writing() as connection:
        connection.execute(text("UPDATE afad_state SET format = 2"))
    for use in store.revision, store.entries, lambda: add(store, "new"):
        with pytest.raises(AfadError, match=r"has format 2, but this afad reads format 1"):
            use()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"word,pos\n" * 99, "is damaged"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data[:8192] + bytes(len(data) - 8192), "is damaged"),
    ],
)
def test_a_damaged_file_is_refused_untouched(tmp_path, spoil, cause):
    add(UserStore(tmp_path / "good"), *map(str, range(500)))
    path, data = tmp_path / "bad", spoil((tmp_path / "good").read_bytes())
    path.write_bytes(data)
    diacritizer = Diacritizer(user_db=path)
    for use in diacritizer.diacritize, diacritizer.add_entry:
        with pytest.raises(AfadError, match=cause):
            use("زَيْد")
    assert path.read_bytes() == data


def test_another_database_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as connection:
        connection.execute("CREATE TABLE accounts (name)")
    data = (tmp_path / "other").read_bytes()
    with pytest.raises(AfadError, match="not a user lexicon"):
        add(UserStore(tmp_path / "other"), "new")
    assert (tmp_path / "other").read_bytes() == data
    with pytest.raises(AfadError, match="not a user lexicon"):
        UserStore(SHIPPED_LEXICON).revision()


def test_a_write_to_a_file_that_was_at_rest_is_noticed(tmp_path):
    reader, writer = UserStore(tmp_path / "db"), UserStore(tmp_path / "db")
    add(writer, "old")
    os.utime(tmp_path / "db", (0, 0))
    before = reader.revision()
    add(writer, "new")
    assert reader.revision() not in (before, None)


@pytest.mark.skipif(os.name == "nt", reason="an open file cannot be replaced")
def test_a_file_may_be_replaced_or_deleted_while_in_use(tmp_path):
    store = UserStore(tmp_path / "db")
    add(store, "old")
    add(UserStore(tmp_path / "backup"), "restored")
    (tmp_path / "backup").replace(tmp_path / "db")
    assert [word for word, *_ in store.entries()] == ["restored"]
    (tmp_path / "db").unlink()
    assert store.revision() is None
    add(store, "new")
    assert stored(tmp_path / "db") == {"new"}


@pytest.mark.parametrize("given", ["mysql://me:secret@localhost/db", "sqlite://", "://secret", 3])
def test_an_unusable_address_is_refused_without_its_password(given):
    with pytest.raises(AfadError, match="user lexicon") as error:
        locate(given)
    assert "secret" not in str(error.value)


def test_a_folder_is_no_lexicon(tmp_path):
    with pytest.raises(AfadError, match="Cannot use the user lexicon"):
        add(UserStore(tmp_path), "new")
