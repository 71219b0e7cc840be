import pytest

from afad import Diacritizer


@pytest.fixture
def user_db(tmp_path):
    return tmp_path / "data" / "user.sqlite"


@pytest.fixture
def learner(user_db):
    return Diacritizer(user_db=user_db)


@pytest.fixture
def forms():
    """The readings that are open to a word of a text, whichever the model prefers."""

    def readings(diacritizer, text, index=0):
        word = diacritizer.analyze(text)[index]
        return {word.diacritized, *(x.diacritized for x in word.alternatives)}

    return readings
