import bz2
import gzip
import lzma
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.basics.errors import HunaccentError
from core.files import NotTextError, decode, read_text
from core.files.encoding import Decoder, Encoder

SAVED = {
    "utf-8": lambda text: text.encode(),
    "utf-8-sig": lambda text: b"\xef\xbb\xbf" + text.encode(),
    "utf-16-le-sig": lambda text: b"\xff\xfe" + text.encode("utf-16-le"),
    "utf-16-be-sig": lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
    "cp1250": lambda text: text.encode("cp1250"),
}
TEXTS = [
    "ő",
    "Ó",
    "NŐK",
    "ügy",
    "38…",
    "(ő",
    "„Árvíztűrő tükörfúrógép” – 5 €\r\nmásodik\nharmadik\r",
    '<meta charset="windows-1250"><p>kőr</p>',
    '<meta charset="utf-8"><p>kőr</p>',
    "bare text\n" * 30_000 + "kőr",
]
any_text = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))


@pytest.mark.parametrize("encoding", SAVED)
@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:24])
def test_each_encoding_is_found_and_round_trips(text, encoding):
    data = SAVED[encoding](text)
    assert decode(data, "file") == (text, encoding)
    assert text.encode(encoding) == data
    assert data.decode(encoding) == text


HUNGARIAN = [
    "kérem szépen",
    "Köszönöm.",
    "Ez a ház.",
    "Holnap délután átmegyek hozzád, és viszem a könyvet.",
    "bare\n" * 9000 + "Az első időszak végén.\r\n",
]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, encoding) for text in HUNGARIAN for encoding in ("cp852", "mac-latin2")),
        *(("Привет, как дела? Nem tudom.", name) for name in ("cp1251", "koi8-r", "cp866")),
        ("Καλημέρα, τι κάνεις;", "cp1253"),
        ("こんにちは、世界", "shift_jis"),
        ("你好，欢迎来到匈牙利", "gbk"),
    ],
    ids=lambda value: value[:12],
)
def test_another_code_page_is_refused_until_it_is_named(text, encoding):
    with pytest.raises(NotTextError, match="--encoding"):
        decode(text.encode(encoding), "file")
    assert decode(text.encode(encoding), "file", encoding)[0] == text


@pytest.mark.parametrize(
    "text",
    [
        *HUNGARIAN,
        "© 2024 Minden jog fenntartva",
        "Koszonom\xa0szepen, 10\xa0000\xa0Ft, 5\xa0kg, 20 °C, 3×4, 12.\xa0§, ±5 µm",
        "o azt mondta: „jo” – vagy »megsem«… a „Blikk”nek, O’Brien, Pepsi®Cola™",
        "Dvořák, Wałęsa, Łódź, Žižek, Määttä, Ceauşescu, Straße, François",
        "ÁRVÍZTŰRŐ TÜKÖRFÚRÓGÉP, jóóóó, fiúéi, nagyÁ",
        "Az első szó lengyelül: żółć, és ez így van jól.",
    ],
    ids=lambda text: text[:12],
)
def test_windows_1250_may_hold_signs_and_foreign_names(text):
    assert decode(text.encode("cp1250"), "file") == (text, "cp1250")


PO = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={}\\n"\n'


@pytest.mark.parametrize("body", ["bare", "kőr"])
@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ('<?xml version="1.0" encoding="ISO-8859-2"?>\n<a>', "iso8859-2"),
        ('<!doctype html>\n<meta charset="windows-1250">', "cp1250"),
        ('<html><meta http-equiv="Content-Type" content="text/html; charset=cp852">', "cp852"),
        ("#!/usr/bin/python\n# -*- coding: latin2 -*-\n# ", "iso8859-2"),
        (PO.format("ISO-8859-2"), "iso8859-2"),
        ("\\documentclass{article}\n\\usepackage[latin2]{inputenc}\n", "iso8859-2"),
        ('@charset "iso-8859-2";\n/* ', "iso8859-2"),
        ('<?xml version="1.0" encoding="utf-16"?>\n<a>', "utf-8"),
        (PO.format("CHARSET"), "utf-8"),
        (PO.format("hex"), "utf-8"),
        ('<!-- <meta charset="iso-8859-2"> -->', "utf-8"),
        ('# Notes\n\nWrite `<meta charset="iso-8859-2">`.\n', "utf-8"),
    ],
)
def test_a_declared_charset_is_the_encoding(head, encoding, body):
    data = (head + body).encode(encoding)
    assert decode(data, "file") == (head + body, encoding)
    pipe = Decoder("pipe")
    for line in data.splitlines(keepends=True):
        pipe.decode(line)
    assert pipe.encoding == encoding


def test_utf8_that_follows_a_code_page_is_refused():
    decoder = Decoder("file")
    decoder.decode("kérem szépen\n".encode("cp1250"))
    with pytest.raises(NotTextError, match="partly cp1250 and partly UTF-8"):
        decoder.decode("kérem szépen\n".encode())


@pytest.mark.parametrize("data", [b"", b"a", b"plain\r\n", b"\x1b[1mbold\x1b[0m\x0c\x1a"])
def test_ascii_is_utf8(data):
    assert decode(data, "file") == (data.decode(), "utf-8")


@given(any_text, st.sampled_from(sorted(SAVED.keys() - {"cp1250"})), st.integers(1, 7))
def test_unicode_is_read_alike_wherever_the_blocks_end(text, encoding, size):
    data = SAVED[encoding](text)
    decoder = Decoder("pipe")
    blocks = [decoder.decode(data[start : start + size]) for start in range(0, len(data), size)]
    assert "".join(blocks) + decoder.decode(b"", final=True) == text
    assert decoder.encoding == encoding


@pytest.mark.parametrize("size", range(1, 6))
@pytest.mark.parametrize("text", ["tükörfúrógép\n", "ÉS ŐK\n", "bare, aztán é"])
def test_windows_1250_is_read_alike_wherever_the_blocks_end(text, size):
    data = text.encode("cp1250")
    decoder = Decoder("pipe")
    blocks = [decoder.decode(data[start : start + size]) for start in range(0, len(data), size)]
    assert "".join(blocks) + decoder.decode(b"", final=True) == text


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"ascii with a \0",
        b"bare\n" * 100_000 + b"\0",
        b"\xe1\x01\x02\x03",
        random.Random(1).randbytes(500),
        gzip.compress(b"szoveg"),
        "szöveg".encode("utf-16-le"),
        "szöveg".encode("utf-32"),
        "szöveg".encode("utf-16")[:-1],
        "kérem szépen".encode() + b"\xff",
        "kérem, tő".encode()[:-1],
        "kérem\n".encode() + "szépen\n".encode("cp1250"),
        "привет мир".encode() + b"\xff",
    ],
    ids=lambda data: repr(data[:16]),
)
def test_what_is_not_text_is_refused_by_name(data):
    with pytest.raises(NotTextError, match=r"^thing\.dat: "):
        decode(data, "thing.dat")


@pytest.mark.parametrize(
    ("given_name", "data"),
    [
        ("latin2", "kőr".encode("iso-8859-2")),
        ("cp852", "kőr".encode("cp852")),
        ("utf-16-le", "kőr".encode("utf-16-le")),
        ("utf-16", SAVED["utf-16-be-sig"]("kőr")),
        ("utf-32", "kőr".encode("utf-32")),
        ("UTF8", "kőr".encode("utf-8-sig")),
        ("utf-8-sig", "kőr".encode()),
    ],
)
def test_a_given_encoding_overrides_and_round_trips(given_name, data):
    text, encoding = decode(data, "file", given_name)
    assert (text, text.encode(encoding)) == ("kőr", data)


def test_the_undecodable_byte_is_located():
    decoder = Decoder("file", "utf-8")
    decoder.decode(b"abc\xc3")
    with pytest.raises(NotTextError, match="byte 7 is not valid utf-8"):
        decoder.decode(b"\xa9d\xff", final=True)


@pytest.mark.parametrize("name", ["klingon", "hex", "klingon-sig"])
def test_unknown_encodings_are_named(name):
    with pytest.raises(HunaccentError, match=name):
        decode(b"text", "file", name)


def test_an_output_keeps_to_the_encoding_of_its_first_accent():
    undecided, decided = Encoder(), Encoder()
    assert undecided.encode("ha", "utf-8") + undecided.encode("ő", "cp1250") == b"ha\xf5"
    assert decided.encode("é", "utf-8") + decided.encode("ő", "cp1250") == "éő".encode()


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_are_unpacked_where_asked(tmp_path, suffix, module):
    path = tmp_path / f"text.{suffix}"
    packed = module.compress("kőr\r\n".encode("cp1250"))
    path.write_bytes(packed)
    assert read_text(path, decompress=True) == ("kőr\r\n", "cp1250")
    with pytest.raises(NotTextError):
        read_text(path)
    path.write_bytes(packed[:-9])
    with pytest.raises(NotTextError, match="cannot be unpacked"):
        read_text(path, decompress=True)
