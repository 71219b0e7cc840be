import sqlite3
from contextlib import closing
from pathlib import Path

from afad import Diacritizer


def test_a_lexicon_that_the_first_release_wrote_opens_whole(tmp_path):
    path = tmp_path / "lexicon.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("format_1.sql").read_text("utf-8"))
    diacritizer = Diacritizer(user_db=path)
    assert len(diacritizer.user_lexicon.entries()) == 2
    assert len(diacritizer.user_lexicon.corrections()) == 3
    assert "زُمُرْقَانَ" in diacritizer.diacritize("سافرت إلى زمرقان")
    assert "الْعَلَمَ" in diacritizer.diacritize("رأيت العلم أمس")
    assert "بُرُنْتُوفْ" in diacritizer.diacritize("قابلت برنتوف")
    assert diacritizer.diacritize("كتب الدرس مساء.").startswith("كُتِبَ")
