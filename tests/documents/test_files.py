import io

import pytest

from afad.documents import diacritize_bytes, diacritize_file
from afad.documents.folders import destinations
from afad.errors import InputError
from afad.files import decoded

TEXT = "ذهبَ الولد إلى المدرسة صبَاحا\r\nوقرأ الكتابَ الجديد\n"
BARE = TEXT.replace("َ", "")
SAVED = [("", "utf-8"), ("", "cp1256"), *(("\ufeff", f"utf-{x}") for x in (8, "16-le", "16-be"))]


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(1)


@pytest.mark.parametrize(("bom", "encoding"), SAVED)
@pytest.mark.parametrize("format", ["text", "html", "markdown", "srt", "vtt"])
def test_a_file_comes_back_in_its_own_encoding(marker, format, bom, encoding):
    text = f"{bom}00:01.000 --> 00:02.000\r\n{TEXT}"
    source = text.replace("َ", "").encode(encoding)
    assert diacritize_bytes(source, format=format, diacritizer=marker) == text.encode(encoding)


@pytest.mark.parametrize(("bom", "encoding"), SAVED)
def test_text_may_arrive_byte_by_byte(bom, encoding):
    assert "".join(decoded(Trickle((bom + TEXT).encode(encoding)), "a")) == bom + TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256"])
@pytest.mark.parametrize("length", [900, (1 << 16) - 1, 200_000])
def test_arabic_may_start_after_much_ascii(encoding, length):
    text = ("Some words.\n" * length)[:length] + TEXT
    assert "".join(decoded(io.BytesIO(text.encode(encoding)), "a")) == text


@pytest.mark.parametrize(("declared", "real"), [("iso-8859-6",) * 2, ("windows-1256", "utf-8")])
def test_a_declared_charset_counts_unless_it_is_stale(marker, declared, real):
    meta = f'<meta charset="{declared}">'
    result = diacritize_bytes((meta + BARE).encode(real), format="html", diacritizer=marker)
    assert result == (meta + TEXT).encode(real)


@pytest.mark.parametrize(
    "data",
    [
        BARE.encode("iso8859-6"),
        BARE.encode("utf-16-le"),
        "Мальчик пошёл в школу".encode("cp1251"),
        BARE.encode()[:3],
        BARE.encode() + b"\xff" + BARE.encode(),
        BARE.encode("cp1256") * 200 + BARE.encode(),
        bytes(range(256)),
    ],
    ids=["iso", "no-bom", "russian", "cut-short", "damaged", "mixed", "binary"],
)
def test_an_undecidable_file_is_refused_and_nothing_is_written(marker, tmp_path, data):
    (source := tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=r"a\.txt is a binary file, or text"):
        diacritize_file(source, tmp_path / "b.txt", diacritizer=marker)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize(
    ("bom", "real", "named"),
    [("", "iso8859-6", "arabic"), ("\ufeff", "utf-16-be", "UTF-16"), ("", "utf-8", "utf-8-sig")],
)
def test_a_named_encoding_overrides(marker, bom, real, named):
    result = diacritize_bytes((bom + BARE).encode(real), encoding=named, diacritizer=marker)
    assert result == (bom + TEXT).encode(real)


@pytest.mark.parametrize("option", [{"encoding": "zip"}, {"format": "pdf"}, {"style": "bold"}])
def test_a_bad_option_is_named(marker, option):
    with pytest.raises(InputError, match=next(iter(option.values()))):
        diacritize_bytes(b"", diacritizer=marker, **option)


def test_a_file_gains_marks_in_place_but_loses_nothing(marker, tmp_path):
    (path := tmp_path / "a.md").write_bytes(BARE.encode())
    diacritize_file(path, str(path), diacritizer=marker)
    with pytest.raises(InputError, match="also the input"):
        diacritize_file(path, path, diacritizer=marker, discard_marks=True)
    assert path.read_bytes() == TEXT.encode()


def test_a_folder_gives_its_documents_and_never_replaces_another_input(tmp_path):
    for name in ("a.txt", "b/a.txt", "a.png", "~$a.docx", ".git/a.txt", "out/a.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    out = tmp_path / "out"
    assert destinations([tmp_path], out) == {tmp_path / x: out / x for x in ("a.txt", "b/a.txt")}
    with pytest.raises(InputError, match="another input"):
        destinations([tmp_path, out / "a.txt"], out)
