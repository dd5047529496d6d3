"""The fixtures were written by pandoc from letter.md, and by LibreOffice from office.fodt."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.basics.errors import HunaccentError
from core.documents import open_document, package
from tests.documents.samples import (
    ACCENTS,
    accented,
    docx,
    field,
    marked,
    odt,
    packed,
    run,
    unpacked,
)

FIXTURES = Path(__file__).with_name("fixtures")
OFFICE = ["office.docx", "office.odt", "office.fodt", "office.rtf"]
PANDOC = ["pandoc.docx", "pandoc.odt", "pandoc.rtf"]


def spelt_as(model, name):
    """A fixture whose words, in its fields and code too, are given a text's spellings."""
    spellings = {core.strip(word): word for word in re.findall(r"\w+", model) if not word.isascii()}
    document = open_document((FIXTURES / name).read_bytes(), name=name)
    text = re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), document.text)
    return document.with_text(text)


@pytest.mark.parametrize("name", OFFICE)
def test_every_story_is_restored_and_fields_and_code_stay(name):
    expected = {
        "A fejléc szövege",
        "Üdvözlettel: [1]",
        "Köszönöm szépen a segítséget, őszintén.",
        "A lábjegyzet szövege.",
        "Ez egy megjegyzés.",
        "Ez a későbbi változat.",
        "A mező tartalma: [kerem szepen]",
        "Lásd a társaság honlapját.",
        "A [koszonom szepen] parancs később fut.",
        "[kerem szepen a kenyeret]",
        "Friss kenyér",
        "Hideg üdítő",
        "További információ.",
        "A keret szövege.",
    }
    restored = spelt_as(" ".join(expected), name)
    assert {line.strip() for line in marked(restored, name=name).splitlines()} == expected
    stored = b"".join(unpacked(restored).values()) if restored.startswith(b"PK") else restored
    assert b"torolt szoveg" in stored
    assert b"https://example.com/kerem" in stored


@pytest.mark.parametrize("name", PANDOC)
def test_what_pandoc_wrote(name):
    text = marked(core.restore_document((FIXTURES / name).read_bytes()))
    assert "\nKöszönöm szépen a " in text
    assert "A [koszonom szepen] parancs később fut le" in text
    assert "\n[koszonom szepen]\n[kerem = 1]\n" in text
    assert " szövege is fontos." in text


@pytest.mark.parametrize("name", [*OFFICE, *PANDOC])
def test_no_other_byte_changes(name):
    old = (FIXTURES / name).read_bytes()
    document = open_document(old, name=name)
    assert document.with_text(document.text) == old
    new = accented(old, name=name)
    assert new != old
    if name.endswith(".rtf"):
        escape = re.compile(rb"\\u\d+\\'([4-7][0-9a-f])")
        old, new = (escape.sub(lambda m: bytes.fromhex(m[1].decode()), x) for x in (old, new))
        assert new == old
        return
    olds, news = (unpacked(x) if x.startswith(b"PK") else {"": x} for x in (old, new))
    assert list(news) == list(olds)
    for part, content in news.items():
        assert content == olds[part] or core.strip(content.decode()) == core.strip(
            olds[part].decode()
        )
    if name.endswith(".odt"):
        assert new[30:77] == b"mimetypeapplication/vnd.oasis.opendocument.text"


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        (run("ko") + "<proofErr/>" + run("r", "<b/>") + "<r><tab/><t>a</t></r>", "kor\ta"),
        ('<pPr><tabs><tab w:pos="1"/></tabs></pPr>' + run("a &amp; k&#233;z"), "a & kéz"),
        (run("a ") + field(" HYPERLINK x", run("link")) + run(" b"), "a link b"),
        (field(" TOC ", field(" HYPERLINK x", run("cim"))) + run(" b"), "[cim] b"),
        (f'<fldSimple w:instr="REF a">{run("cim")}</fldSimple>{run(" b")}', "[cim] b"),
        (f"<sdt><sdtPr><dataBinding/></sdtPr>{run('cim')}</sdt><sdt>{run(' b')}</sdt>", "[cim] b"),
        (f"<moveFrom>{run('regi')}</moveFrom><moveTo>{run('uj')}</moveTo>", "uj"),
        (run("a ") + run("ls", '<rFonts w:ascii="Consolas"/>'), "a [ls]"),
        (run("forgatokonyv", '<rFonts w:ascii="Courier New"/>'), "forgatokonyv"),
        (run("a", '<rFonts w:ascii="Symbol"/>') + run(" szog"), "[a] szog"),
    ],
)
def test_word_markup(paragraph, expected):
    assert marked(docx(paragraph)) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1", "iso-8859-2"])
def test_a_part_keeps_its_encoding(encoding):
    prolog = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    new = accented(docx(run("é k&#111;r <![CDATA[a<]]>\r\no"), prolog, encoding))
    assert marked(new) == "é kőr á< ő"
    assert unpacked(new)["word/body.xml"].decode(encoding).startswith(prolog)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<text:p>a<text:s/>k<text:bookmark/>or\nb</text:p>", "a kor b"),
        ("<text:index-body><text:p>cim</text:p></text:index-body>", "[cim]"),
        ('<text:h>Cim</text:h><text:p><text:a xlink:href="#1.Cim|outline"/></text:p>', "[Cim]"),
        ('<table:table-cell office:string-value="a"><text:p>a</text:p></table:table-cell>', "[a]"),
    ],
)
def test_opendocument_markup(body, expected):
    assert marked(odt(body)) == expected


@pytest.mark.parametrize(
    ("body", "text", "written"),
    [
        ("k{\\b o}\r\nr", "kor", "k{\\b \\u337\\'6f}\r\nr"),
        (r"\uc0 k\u233 z o{\uc2 o}o", "kéz ooo", r"\uc0 k\u233 z \u337 {\uc2 \u337\'6f\'6f}\u337 "),
        (r"\u233e\u233\'65e", "éée", r"\u233e\u233\'65\u233\'65"),
        (r"\ansicpg1250 \'f5\'6f", "őo", r"\ansicpg1250 \'f5\u337\'6f"),
        (r"{\fonttbl{\f1\fcharset238 Arial;}}\'f5\f1\'f5", "õő", None),
        (r"{\fonttbl{\f1\fcharset128 Mincho;}}\f1\'83a", "[\ufffda]", None),
        (r"\u-10179?\u-8704?x", "\ufffd\ufffdx", None),
        (r"{\pict\bin3 }a{aa}{\*\new a}{\info{\title a}}{\deleted a}x", "x", None),
        (r"{\field{\*\fldinst {REF a}}{\fldrslt cat}}\{x\}", "[cat]{x}", None),
        ("x\\\ny\\line z", "x\ny\nz", None),
    ],
)
def test_rich_text(body, text, written):
    data = b"{\\rtf1 %s}\0" % body.encode()
    assert marked(data) == text
    assert accented(data) == b"{\\rtf1 %s}\0" % (written or body).encode()


@pytest.mark.parametrize(
    "data", [rb"{\rtf1\b\'e9 ko\u779?r}", docx(run("é ko") + run("\u030br"))], ids=["rtf", "docx"]
)
def test_accents_come_off_too(data):
    document = open_document(data)
    assert marked(document.with_text(core.strip(document.text))) == "e kor"


RTF_BITS = ["a", "o ", "{", "}", r"\b", r"\b0 ", r"\uc0 ", r"\uc2", r"\u337", r"\'e9", r"\'6f"]
RTF_BITS += ["\r\n", r"\par ", r"\~", r"\\", "\xe1", "1", r"\footnote ", r"\*", r"\tab "]


@given(st.lists(st.sampled_from(RTF_BITS), max_size=25))
def test_rich_text_reads_back_as_it_was_written(bits):
    document = open_document(f"{{\\rtf1 {''.join(bits)}}}".encode("latin-1"))
    for text in (document.text.translate(ACCENTS), core.strip(document.text)):
        assert open_document(document.with_text(text)).text == text


@given(st.sampled_from([*OFFICE, *PANDOC]), st.integers())
def test_damage_gets_a_message(name, seed):
    random = Random(seed)
    data = bytearray((FIXTURES / name).read_bytes())
    for _ in range(3):
        data[random.randrange(len(data))] = random.randrange(256)
    try:
        assert accented(bytes(data), name=name)
    except HunaccentError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"%PDF-1.7\n", None, "a PDF cannot be edited"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a.docx", "without a password"),
        (b"From: a@b.hu\r\nSubject: a\r\n b\r\nMIME-Version: 1.0\r\n\r\n", None, "mail message"),
        (b"PK\3\4", "a.xlsb", "save it as .xlsx"),
        (packed({"a.txt": "a"}), None, "unpack it first"),
        (docx("")[:-30], None, "damaged"),
        (docx("<r>"), None, "damaged: word/body.xml: mismatched tag"),
        (docx("&a;", '<!DOCTYPE a [<!ENTITY a "b">]>'), None, "declares entities"),
        (docx("", more={"_xmlsignatures/sig1.xml": ""}), None, "digitally signed"),
        (b"szoveg", "a.docx", "not an Office document"),
        (b"szoveg", "a.odt", "not OpenDocument"),
        (b"From: Anna\nSubject: ebed\n\nszoveg", None, "not an Office, OpenDocument or RTF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, name, message):
    with pytest.raises(HunaccentError, match=message):
        open_document(data, name=name)


@pytest.mark.parametrize("limit", ["LARGEST_DOCUMENT", "MOST_XML"])
def test_a_package_past_a_limit_is_refused_before_it_is_unpacked(monkeypatch, limit):
    monkeypatch.setattr(package, limit, 2_000_000)
    read = []
    monkeypatch.setattr(package.Package, "read", spying(package.Package.read, read))
    with pytest.raises(HunaccentError, match="over 2 MB, the limit"):
        open_document(docx(" " * 3_000_000))
    assert "word/body.xml" not in read


def test_text_in_countless_fragments_is_refused(monkeypatch):
    monkeypatch.setattr("core.documents.xml_parts.MOST_FRAGMENTS", 100)
    with pytest.raises(HunaccentError, match="over 100 fragments"):
        open_document(docx(run("\n" * 101)))


def spying(method, names):
    return lambda self, name: names.append(name) or method(self, name)


@pytest.mark.parametrize(
    ("name", "message"), [("a.rtf", "restore_document"), ("a.eml", "mail"), ("a.pdf", "PDF")]
)
def test_the_text_functions_refuse_documents(name, message):
    with pytest.raises(HunaccentError, match=message):
        core.restore(r"{\rtf1 kerem}", name=name)
