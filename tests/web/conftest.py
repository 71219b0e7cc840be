import io
import re
import subprocess
import sys
from contextlib import contextmanager
from zipfile import ZipFile

import pytest
from fastapi.testclient import TestClient

from afad import Diacritizer
from afad.web.app import create_app


@pytest.fixture
def learner(tmp_path):
    return Diacritizer(user_db=tmp_path / "user.sqlite")


@pytest.fixture
def client(learner):
    return TestClient(create_app(learner), base_url="http://localhost:8000")


@pytest.fixture(scope="session")
def serving():
    """`afad serve` on a free port of loopback. Gives the address that it prints."""

    @contextmanager
    def serve(*arguments):
        command = [sys.executable, "-m", "afad", "serve", "--port", "0", *map(str, arguments)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0]
            finally:
                server.terminate()

    return serve


@pytest.fixture(scope="session")
def documents():
    """For each extension, a file that reads رأيت العلم أمس, split by markup where there is any."""
    page = "<html><body><p title='العلم'>رأيت <b>الع</b>لم أمس</p></body></html>"
    runs = "".join(f"<w:r><w:t>{text}</w:t></w:r>" for text in ("رأيت الع", "لم أمس"))
    word = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return {
        "txt": "رأيت العلم أمس\r\n".encode("cp1256"),
        "html": page.encode(),
        "md": "# رأيت **العلم** أمس\n".encode(),
        "srt": "1\r\n00:00:01,000 --> 00:00:02,000\r\nرأيت العلم\r\nأمس\r\n".encode("utf-16"),
        "vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\nرأيت <i>العلم</i> أمس\n".encode(),
        "docx": zipped(
            {
                "[Content_Types].xml": "<Types/>",
                "word/document.xml": f'<w:document xmlns:w="{word}"><w:p>{runs}</w:p></w:document>',
            }
        ),
        "epub": zipped(
            {
                "mimetype": "application/epub+zip",
                "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
                "a.opf": '<package><item href="a.html" media-type="text/html"/></package>',
                "a.html": page,
            }
        ),
    }


def zipped(members):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()
