import os

import pytest

from afad import AfadError, Entry
from afad.learning.lexicon import UserLexicon
from lexicon_db.user_location import locate

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has other rules for names")


@pytest.mark.parametrize("name", ["a?mode=ro#b%41 c", "معجم", ":memory:", "file:a"])
def test_a_name_is_never_taken_for_part_of_a_uri(tmp_path, name):
    entries = UserLexicon(locate(tmp_path / name)).add_entries([Entry("عَمَّان")])
    assert UserLexicon(locate(tmp_path / name)).entries() == entries
    assert list(tmp_path.iterdir()) == [tmp_path / name]


@pytest.mark.parametrize(
    ("given", "cause"), [("~no-such-user/a", "home folder"), ("sqlite:///file:a?uri=true", "path")]
)
def test_a_place_that_cannot_be_meant_is_refused(given, cause):
    with pytest.raises(AfadError, match=cause):
        locate(given)
