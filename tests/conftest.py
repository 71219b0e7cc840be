import os
import subprocess
import sys

import pytest
from hypothesis import settings

from afad import Diacritizer

settings.register_profile("afad", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("afad")


@pytest.fixture(scope="session", autouse=True)
def scratch_user_lexicon(tmp_path_factory):
    """No test may read or write the real user's lexicon."""
    os.environ["AFAD_USER_DB"] = str(tmp_path_factory.mktemp("user") / "lexicon.sqlite")


@pytest.fixture(scope="session")
def diacritizer(scratch_user_lexicon):
    return Diacritizer()


@pytest.fixture(scope="session")
def afad():
    """Run the command in a process of its own. Its output is bytes."""

    def run(*arguments, stdin=b"", **options):
        command = [sys.executable, "-m", "afad", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, check=False, **options)

    return run
