"""A text as a document of each format, with about as much markup as real ones have."""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import cycle

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_FONT = (
    '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial" w:hint="cs"/>'
    '<w:sz w:val="28"/><w:szCs w:val="28"/><w:rtl/><w:lang w:bidi="ar-EG"/>'
)
_HTML = ("<em>{}</em>", '<a href="/wiki/page" class="link">{}</a>', "<b>{}</b>")
_MARKDOWN = ("*{}*", "[{}](/wiki/page)", "**{}**")


def page(text: str) -> str:
    """Every fifth word is a link or in emphasis."""
    body = "".join(f'<p dir="rtl">{x}</p>\n' for x in _decorated(escape(text, False), _HTML))
    return f'<html lang="ar"><head><meta charset="utf-8"/></head><body>\n{body}</body></html>'


def markdown(text: str) -> str:
    return "\n\n".join(_decorated(text, _MARKDOWN))


def cues(text: str, point: str) -> str:
    """Cues of up to seven words on two lines. Every fourth is in italics."""
    written = []
    for i, words in enumerate((x for line in text.splitlines() for x in _runs(line, 7)), 1):
        time = f"{i // 3600:02}:{i // 60 % 60:02}:{i % 60:02}{point}"
        lines = "\n".join(map(" ".join, _runs(escape(" ".join(words), False), 4)))
        written.append(f"{i}\n{time}000 --> {time}900\n{lines if i % 4 else f'<i>{lines}</i>'}\n\n")
    return "".join(written)


def word_document(text: str) -> bytes:
    """A run for every four words, each with its own font settings, as Word saves edited text."""

    def paragraph(line: str) -> str:
        runs = "".join(
            f'<w:r w:rsidRPr="00A1{i:04X}"><w:rPr>{_FONT}</w:rPr>'
            f'<w:t xml:space="preserve">{" ".join(words)} </w:t></w:r>'
            for i, words in enumerate(_runs(line, 4))
        )
        return f'<w:p w:rsidR="00B20C3D"><w:pPr><w:bidi/><w:rPr>{_FONT}</w:rPr></w:pPr>{runs}</w:p>'

    body = "".join(map(paragraph, escape(text, False).splitlines()))
    styles = "".join(f'<w:lsdException w:name="Style {i}" w:uiPriority="{i}"/>' for i in range(500))
    return _zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"<w:document {_WORD}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {_WORD}>{styles}</w:styles>",
        }
    )


def book(text: str) -> bytes:
    """A page for every twenty paragraphs."""
    lines = text.splitlines()
    pages = {f"{i}.xhtml": page("\n".join(lines[i : i + 20])) for i in range(0, len(lines), 20)}
    items = "".join(f'<item href="{x}" media-type="application/xhtml+xml"/>' for x in pages)
    return _zipped(
        {
            "META-INF/container.xml": '<rootfile full-path="book.opf"/>',
            "book.opf": f"<manifest>{items}</manifest>",
            **pages,
        }
    )


DOCUMENTS: dict[str, Callable[[str], bytes]] = {
    "text": str.encode,
    "html": lambda text: page(text).encode(),
    "markdown": lambda text: markdown(text).encode(),
    "srt": lambda text: cues(text, ",").encode(),
    "vtt": lambda text: f"WEBVTT\n\n{cues(text, '.')}".encode(),
    "docx": word_document,
    "epub": book,
}


def _decorated(text: str, forms: Sequence[str]) -> Iterator[str]:
    turns = cycle(x for form in forms for x in ("{}", "{}", "{}", "{}", form))
    for line in text.splitlines():
        yield " ".join(next(turns).format(word) for word in line.split())


def _runs(line: str, size: int) -> list[list[str]]:
    words = line.split()
    return [words[i : i + size] for i in range(0, len(words), size)]


def _zipped(members: dict[str, str]) -> bytes:
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, _XML + content)
    return saved.getvalue()
