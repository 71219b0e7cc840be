import io
import zipfile

import docx
import pytest

from afad.documents import archives, diacritize_bytes
from afad.errors import InputError

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
TYPES = """<Types><Override PartName="/word/footnotes.xml" ContentType=
"application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"/></Types>"""
BOOK = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
    "OPS/book.opf": """<package xmlns="http://www.idpf.org/2007/opf"><title>ب</title>
        <item href="text/page%201.xml" media-type="application/xhtml+xml"/>
        <item href="toc.ncx" media-type="application/x-dtbncx+xml"/>
        <item href="a.css" media-type="text/css"/></package>""",
    "OPS/text/page 1.xml": "<html><head><title/></head><p id='ب'>كتا<i>بَ</i>&nbsp;</p></html>",
    "OPS/toc.ncx": '<ncx><text>بَ</text><content src="ب"/></ncx>',
    "OPS/a.css": ".ب {}",
}


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def unmarked(members):
    return {name: text.replace("َ", "") for name, text in members.items()}


def test_word_opens_with_its_runs_tables_and_headers_marked(diacritizer):
    sentence = "ذهب الولد إلى المدرسة"
    document = docx.Document()
    paragraph = document.add_paragraph("ذهب ال")
    paragraph.add_run("ولد").bold = True
    paragraph.add_run(" إلى المدرسة")
    document.add_table(1, 1).cell(0, 0).text = sentence
    document.sections[0].header.paragraphs[0].text = sentence
    document.sections[0].footer.paragraphs[0].text = sentence
    document.save(saved := io.BytesIO())

    data = diacritize_bytes(saved.getvalue(), name="a.docx", diacritizer=diacritizer)

    result = docx.Document(io.BytesIO(data))
    section, runs = result.sections[0], result.paragraphs[0].runs
    places = [result, result.tables[0].cell(0, 0), section.header, section.footer]
    assert {x.paragraphs[0].text for x in places} == {diacritizer.diacritize(sentence)}
    assert [run.bold for run in runs] == [None, True, None]
    assert runs[1].text.startswith("وَلَد")
    assert unzipped(data)["word/styles.xml"] == unzipped(saved.getvalue())["word/styles.xml"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_word_notes_gain_marks_but_not_fields_deletions_or_code(zipped, marker, encoding):
    part = f"""<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>
        <w:x xmlns:w="{WORD}"><w:p>
        <w:pPr><w:tabs><w:tab w:pos="9"/></w:tabs></w:pPr><w:bookmarkStart w:name="ب"/>
        <w:r><w:t>كتا</w:t><w:t/></w:r><w:del><w:r><w:delText>ب</w:delText></w:r></w:del>
        <w:r><w:instrText>REF ب</w:instrText><w:t xml:space="preserve">بَ &amp;</w:t><w:tab/></w:r>
        <w:r><w:rPr><w:rStyle w:val="VerbatimChar"/></w:rPr><w:t>ب</w:t></w:r>
        <w:r><w:t>بَ</w:t><w:br/><w:t>بَ</w:t></w:r></w:p></w:x>"""
    source = part.replace("َ", "").encode(encoding)
    data = zipped(
        {"[Content_Types].xml": TYPES, "word/footnotes.xml": source, "customXml/a.xml": source}
    )
    result = unzipped(diacritize_bytes(data, format="docx", diacritizer=marker))
    assert result["word/footnotes.xml"] == part.encode(encoding)
    assert result["customXml/a.xml"] == source
    assert marker.passages == ["كتاب &\txب", "ب"]


def test_a_book_changes_only_in_its_pages_and_contents(zipped, marker):
    data = diacritize_bytes(zipped(unmarked(BOOK)), name="a.epub", diacritizer=marker)
    assert unzipped(data) == {name: text.encode() for name, text in BOOK.items()}
    assert data[30:58] == b"mimetypeapplication/epub+zip"


@pytest.mark.parametrize(
    ("format", "members", "cause"),
    [
        ("docx", BOOK, r"no \[Content_Types\]"),
        ("docx", {"[Content_Types].xml": "<Types/>"}, "no Word document"),
        ("docx", {"[Content_Types].xml": TYPES, "word/footnotes.xml": "<a>"}, "XML .* damaged"),
        ("docx", {"[Content_Types].xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}, "entities"),
        (
            "epub",
            BOOK | {"META-INF/encryption.xml": '<CipherReference URI="OPS/toc.ncx"/>'},
            "DRM",
        ),
    ],
)
def test_a_bad_archive_gets_its_cause(zipped, marker, format, members, cause):
    with pytest.raises(InputError, match=cause):
        diacritize_bytes(zipped(members), format=format, diacritizer=marker)


def test_damage_anywhere_gets_a_message_or_does_no_harm(zipped, marker):
    data = zipped(BOOK)
    refused = 0
    for i in range(len(data)):
        try:
            diacritize_bytes(data[:i] + b"\xff" + data[i + 1 :], format="epub", diacritizer=marker)
        except InputError:
            refused += 1
    assert refused > len(data) / 2


@pytest.mark.parametrize(("limit", "value"), [("LARGEST_UNPACKED", 100), ("MOST_MEMBERS", 2)])
def test_an_archive_past_a_limit_is_refused(zipped, marker, monkeypatch, limit, value):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(InputError, match="limit"):
        diacritize_bytes(zipped(BOOK), format="epub", diacritizer=marker)
    assert not marker.passages
