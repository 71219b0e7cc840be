import io
import re
import zipfile

import pytest

from afad.documents import diacritize_bytes


class Marker:
    """Stands in for the model: it puts a fatha on every ب, and keeps the passages it was given."""

    def __init__(self, replacements=None):
        self.passages = []
        self._replacements = replacements or {"ب": "بَ"}

    def diacritize_many(self, texts, **options):
        for text in texts:
            self.passages.append(text)
            yield re.sub("|".join(self._replacements), lambda x: self._replacements[x[0]], text)

    diacritize_stream = diacritize_many


@pytest.fixture
def marker():
    return Marker()


@pytest.fixture
def check():
    """Assert that `expected` without its fathas becomes `expected`, and give the passages."""

    def run(format, expected):
        marker = Marker()
        source = expected.replace("َ", "").encode()
        assert diacritize_bytes(source, format=format, diacritizer=marker).decode() == expected
        return marker.passages

    return run


@pytest.fixture
def replaced():
    def run(format, source, replacements):
        marker = Marker(replacements)
        return diacritize_bytes(source.encode(), format=format, diacritizer=marker).decode()

    return run


@pytest.fixture
def zipped():
    def run(members):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
        return data.getvalue()

    return run
