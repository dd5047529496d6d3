"""Makes a file of each format out of plain Hungarian text, for the other benchmarks."""

import csv
import io
import json
import zipfile
from collections.abc import Callable, Iterable
from itertools import cycle
from xml.sax.saxutils import escape

TIMING = "00:00:01,000 --> 00:00:02,000"
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_BODY = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def row(*cells: object) -> str:
    file = io.StringIO()
    csv.writer(file).writerow(cells)
    return file.getvalue()


# How a format holds its nth sentence, and what opens and closes its file.
ENTRIES: dict[str, Callable[[int, str], str]] = {
    "py": lambda n, text: f'def f{n}(a, b):\n    """{text} """\n    return a + b  # {text}\n',
    "js": lambda n, text: f"// {text}\nfunction f{n}(a, b) {{ return a / b + 'c'; }}\n",
    "java": lambda n, text: f"/** {text} */\nstatic int f{n}(int a) {{ return a + 1; }}\n",
    "c": lambda n, text: f"/* {text} */\nstatic int f{n}(int a) {{ return a + 1; }}\n",
    "sh": lambda n, text: f'# {text}\nf{n}() {{ echo "$1" | sort; }}\n',
    "sql": lambda n, text: f"-- {text}\nSELECT a, b FROM t{n} WHERE a > 1;\n",
    "json": lambda n, text: f'"k{n}": {{"text": {quoted(text)}, "n": {n}}},\n',
    "ipynb": lambda n, text: f'{{"cell_type": "markdown", "source": [{quoted(text)}]}},\n',
    "yaml": lambda n, text: f"k{n}:\n  text: {quoted(text)}\n  n: {n}\n",
    "toml": lambda n, text: f"[k{n}]\ntext = {quoted(text)}\nn = {n}\n",
    "ini": lambda n, text: f"[k{n}]\ntext = {text}\nn = {n}\n",
    "properties": lambda n, text: f"k{n} = {text}\n",
    "po": lambda n, text: f'#: a.c:{n}\nmsgid "k{n}"\nmsgstr {quoted(text)}\n\n',
    "csv": lambda n, text: row(n, text, 1.5),
    "md": lambda n, text: f"## Elso {n}\n\n- **Ez** `a` {text} [ide](#elso-{n})\n\n",
    "html": lambda n, text: f'<p class="k{n}"><b>E</b>z <code>a</code> {text}</p>\n',
    "xml": lambda n, text: f'<k n="{n}"><text>{text}</text><mode>a</mode></k>\n',
    "tex": lambda n, text: f"\\section{{Elso}}\\label{{k{n}}}\n\\emph{{Ez}} $a^2$ {text}\n\n",
    "bib": lambda n, text: f"@book{{k{n},\n  title = {{{text}}},\n  year = 2000\n}}\n",
    "rst": lambda n, text: f"Elso {n}\n==========\n\n``a`` {text} `Elso {n}`_\n\n",
    "srt": lambda n, text: f"{n}\n{TIMING}\n<i>{text}</i>\n\n",
    "ass": lambda n, text: f"Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{text}\n",
}
FRAMES = {"json": ("{", '"n": 0}'), "ipynb": ('{"cells": [', "{}]}"), "csv": ("a,b,c\r\n", "")}


def sentences(text: str) -> list[str]:
    """The lines that need no escaping in any of the formats."""
    return [line for line in text.splitlines() if line and not set(line) & set("\\{}$%&#_*`|<>")]


def text_file(ending: str, texts: Iterable[str], size: int) -> str:
    """A file of about this many characters."""
    opening, closing = FRAMES.get(ending, ("", ""))
    file = io.StringIO()
    for number, text in enumerate(cycle(texts)):
        if file.write(ENTRIES[ending](number, text)) and file.tell() >= size:
            break
    return opening + file.getvalue() + closing


def marked_up(text: str, paragraph: str, run: Callable[[str], str]) -> str:
    """Each word is cut into two runs, which is more markup than any word processor writes."""
    return "".join(
        paragraph % "".join(run(word[:3]) + run(word[3:] + " ") for word in line.split())
        for line in text.splitlines()
    )


def packed(parts: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_docx(text: str) -> bytes:
    run = '<w:r><w:rPr><w:lang w:val="hu-HU"/></w:rPr><w:t xml:space="preserve">%s</w:t></w:r>'
    body = marked_up(text, "<w:p>%s</w:p>", lambda part: run % escape(part))
    types = f'<Types><Override PartName="/body.xml" ContentType="{_BODY}"/></Types>'
    document = f'<w:document xmlns:w="{_WORD}">{body}</w:document>'
    return packed({"[Content_Types].xml": types, "body.xml": document})


def as_odt(text: str) -> bytes:
    run = '<text:span text:style-name="T1">%s</text:span>'
    body = marked_up(text, "<text:p>%s</text:p>", lambda part: run % escape(part))
    return packed({"content.xml": f'<document xmlns:text="{_ODF}:text:1.0">{body}</document>'})


def as_rtf(text: str) -> bytes:
    plain = text.translate(dict.fromkeys(b"\\{}"))
    body = marked_up(plain, "\\pard %s\\par\n", lambda part: f"{{\\lang1038\\fs24 {part}}}")
    return f"{{\\rtf1\\ansicpg1250 {body}}}".encode("cp1250", "replace")


DOCUMENTS = {"docx": as_docx, "odt": as_odt, "rtf": as_rtf}
