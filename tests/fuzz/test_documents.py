import io
import re
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from afad import AfadError
from afad.documents import diacritize_bytes
from afad.files import Decoded

from .strategies import ARABIC, damaged, made_of, options

REFERENCES = [
    "&#1576;",
    "&#x628",
    "&amp;",
    "&nbsp",
    "&#0;",
    "&#xD800;",
    "&#9999999;",
    "&fjlig;",
    "&",
]
HTML = [
    *REFERENCES,
    *("<p>", "</p>", "<b>", "</b>", "<br/>", "<code>", "</code>", "<pre>", "<script>", "</script>"),
    *(
        "<title>",
        "<plaintext>",
        "<a title='",
        "'>",
        "<",
        ">",
        "</",
        "<!--",
        "-->",
        "<![CDATA[",
        "]]>",
    ),
    *("<![", "<!", "<?", "<meta charset='iso-8859-6'>"),
]
CUES = [*REFERENCES, "\n\n1\n00:01.000 --> 00:02.000\n", "-->", "<i>", "<br>", "<", ">", "{\\an8}"]
MARKUP = {
    "text": [],
    "html": HTML,
    "markdown": [
        *HTML[:20],
        *"*_`$\\[]()|!^",
        *("\n\n", "\n> ", "\n- ", "\n# ", "\n    ", "\n```\n", "---\n", "\n|-|-|\n", "[[", "]]"),
        *("[باب](a)", "[باب]", "\n[باب]: a\n", "[^1]", "\n[^1]: ", "{#a}", "  \n", "\n- [ ] "),
    ],
    "srt": CUES,
    "vtt": [*CUES, "WEBVTT", "\n\nNOTE "],
}
RUNS = [
    *("</w:t><w:t>", "</w:t></w:r></w:p><w:p><w:r><w:t>", "</w:t><w:t/><w:tab/><w:t a='>ب'>"),
    *("<w:br/>", "<w:t/>", "<!--ب-->", "<![CDATA[ب&#1576;]]>", "<?a ب?>", "&#1576;", "&amp;"),
]
WORD = (
    '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
    "<w:p><w:r><w:t>{}</w:t></w:r></w:p></w:document>"
)
MEMBERS = {
    "docx": {"[Content_Types].xml": "<Types/>", "word/document.xml": WORD.format("باب")},
    "epub": {
        "META-INF/container.xml": '<?xml version="1.0"?><c><rootfile full-path="a.opf"/></c>',
        "a.opf": '<package><item href="a.html" media-type="text/html"/></package>',
        "a.html": "<p>باب</p>",
    },
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1256", "iso8859-6"]


class Marker:
    """Stands in for the model: it puts a fatha on every ب."""

    def diacritize_many(self, texts, **options):
        return (text.replace("ب", "بَ") for text in texts)

    diacritize_stream = diacritize_many


def unmarked(text):
    return re.sub("\N{ARABIC FATHA}|&#1614;", "", text)


def zipped(members):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            with archive.open(name, "w") as member:  # this way it has no date
                member.write(content.encode() if isinstance(content, str) else content)
    return data.getvalue()


def documents(format):
    start = CUES[len(REFERENCES)] if format in ("srt", "vtt") else ""
    return made_of(ARABIC + 2 * MARKUP[format], 30).map(lambda x: (format, start + x))


any_document = st.sampled_from(list(MARKUP)).flatmap(documents)


@pytest.mark.parametrize("format", ["html", "markdown", "srt", "vtt"])
@given(data=st.data())
def test_a_document_gains_only_marks(format, data):
    _, source = data.draw(documents(format))
    with suppress(AfadError):
        result = diacritize_bytes(source.encode(), format=format, diacritizer=Marker())
        assert unmarked(result.decode()) == unmarked(source)


@given(document=any_document, options=options)
def test_options_that_change_letters_keep_the_markup(diacritizer, document, options):
    format, source = document
    with suppress(AfadError):
        result = diacritize_bytes(
            source.encode(), format=format, diacritizer=diacritizer, **options
        )
        assert re.findall(b"[<>*`\r\n]", result) == re.findall(b"[<>*`\r\n]", source.encode())


@given(made_of(ARABIC + 4 * RUNS))
@example("ب\u064b</w:t><w:t>\u064b")
def test_a_word_file_gains_only_marks(text):
    source = zipped(MEMBERS["docx"] | {"word/document.xml": WORD.format(text)})
    result = ZipFile(io.BytesIO(diacritize_bytes(source, format="docx", diacritizer=Marker())))
    assert unmarked(result.read("word/document.xml").decode()) == unmarked(WORD.format(text))


def damaged_archives(format):
    members = MEMBERS[format]
    inside = [
        damaged(text.encode()).map(lambda x, name=name: zipped(members | {name: x}))
        for name, text in members.items()
    ]
    return st.tuples(st.just(format), damaged(zipped(members)) | st.one_of(inside))


@given(damaged_archives("docx") | damaged_archives("epub"))
def test_a_damaged_archive_is_refused_or_keeps_its_members(archive):
    format, source = archive
    with suppress(AfadError):
        result = diacritize_bytes(source, format=format, diacritizer=Marker())
        assert ZipFile(io.BytesIO(result)).namelist() == ZipFile(io.BytesIO(source)).namelist()


saved_texts = st.builds(str.encode, made_of(ARABIC), st.sampled_from(ENCODINGS), st.just("ignore"))


@given(
    saved_texts | saved_texts.flatmap(damaged),
    st.none() | st.sampled_from([*ENCODINGS, "idna", "unicode_escape", "cp720"]),
)
@example("ب".encode(), "unicode_escape")
def test_bytes_are_refused_or_come_back_as_they_were(data, encoding):
    with suppress(AfadError):
        source = Decoded(io.BytesIO(data), "a", encoding)
        assert b"".join(map(source.encode, source)) == data
