"""Bytes to text and back, in the file's own encoding.

An encoding is named so that `text.encode(name)` gives the file back byte for byte. A byte order
mark belongs to the name, as in Python's `utf-8-sig`, and never to the text.
"""

import codecs
import re
from typing import Any

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.files.detection import (
    CODE_PAGE,
    HEAD,
    NonsenseCheck,
    declared_encoding,
    is_binary,
    is_utf8,
)

BYTE_ORDER_MARK = "\ufeff"
MARKED = "-sig"

_FIRST_LINES = 4096  # A slow pipe's declaration is awaited for so many bytes.
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_UNFINISHED_UTF8 = re.compile(rb"[\xc2-\xf4][\x80-\xbf]{0,2}\Z")
_HOLDS_NUL = later("binary (it holds NUL), or UTF-16 without a byte order mark")
# What to do about a wrong encoding, where there is an option for it and where there is none.
NAME_IT = later("; name its encoding with --encoding, such as cp852 for DOS")
CONVERT_IT = later("; save it as UTF-8")


class NotTextError(HunaccentError):
    """A file is binary, or not in the encoding that it should be in."""


class BinaryError(NotTextError):
    """A file is of a kind that holds no text to restore, as against damaged text."""


def codec_name(name: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise HunaccentError("unknown encoding: {name}", name=name) from None
    return codecs.lookup(name).name


def decode(
    data: bytes, name: str, encoding: str | None = None, advice: str = NAME_IT
) -> tuple[str, str]:
    """The text of a whole file, and its encoding. `name` and `advice` are for error messages."""
    decoder = Decoder(name, encoding, advice)
    return decoder.decode(data, final=True), decoder.encoding


class Decoder:
    """Decodes one input block by block. The first block that is not ASCII settles the encoding.

    Until then it is the one that the input declares, or else UTF-8. Undeclared bytes that are not
    Unicode are Windows-1250.
    """

    def __init__(self, name: str, encoding: str | None = None, advice: str = NAME_IT) -> None:
        self._name = name
        self._advice = "" if encoding else advice
        self._given = codec_name(encoding).removesuffix(MARKED) if encoding else None
        self._codec = "utf-8"
        self._declared: str | None = None
        self._head = b""
        self._marked = False
        self._started = False
        self._decoder: codecs.IncrementalDecoder | None = None
        self._nonsense: NonsenseCheck | None = None
        self._held = b""
        self._bytes_read = 0

    @property
    def encoding(self) -> str:
        return self._codec + MARKED * self._marked

    def decode(self, data: bytes, final: bool = False) -> str:
        self._bytes_read += len(data)
        data, self._held = self._held + data, b""
        if self._decoder is None:
            sample = data if final else _whole_characters(data)
            self._look_for_declaration(sample)
            if not sample or (sample.isascii() and not self._given):
                self._held = data[len(sample) :]
                return self._accept(sample.decode("ascii"))
            self._codec = _with_byte_order(self._given or self._detect(sample), data)
            self._decoder = codecs.getincrementaldecoder(self._codec)()
        elif not self._given and not self._codec.startswith("utf") and is_utf8(data):
            raise self._refusal(
                later("it is partly {encoding} and partly UTF-8", encoding=self._codec)
            )
        try:
            return self._accept(self._decoder.decode(data, final))
        except UnicodeDecodeError as error:
            position = self._bytes_read - len(error.object) + error.start + 1
            reason = later(
                "byte {position:,} is not valid {encoding}{advice}",
                position=position,
                encoding=self._codec,
                advice=self._advice,
            )
            raise self._refusal(reason) from None

    def _look_for_declaration(self, sample: bytes) -> None:
        if sample and not (self._given or self._declared) and len(self._head) < _FIRST_LINES:
            self._head += sample[:HEAD]
            self._declared = declared_encoding(self._head)
            self._codec = self._declared or self._codec

    def _detect(self, sample: bytes) -> str:
        if sample.startswith(UTF16_MARKS):
            return "utf-16"
        if b"\0" in sample:
            raise self._refusal(_HOLDS_NUL, BinaryError)
        if is_utf8(sample):
            return "utf-8"
        if self._declared not in (None, "utf-8", "ascii"):
            return self._codec
        if is_binary(sample):
            raise self._refusal(later("binary"), BinaryError)
        self._nonsense = NonsenseCheck()
        return CODE_PAGE

    def _accept(self, text: str) -> str:
        if "\0" in text:
            raise self._refusal(_HOLDS_NUL, BinaryError)
        if self._nonsense and (word := self._nonsense.garbled_word(text)):
            raise self._refusal(
                later(
                    "it is not UTF-8, and Windows-1250 gives {word!r}{advice}",
                    word=word,
                    advice=self._advice,
                )
            )
        if text and not self._started:
            self._started = True
            self._marked = text.startswith(BYTE_ORDER_MARK)
            return text.removeprefix(BYTE_ORDER_MARK)
        return text

    def _refusal(self, reason: str, kind: type[NotTextError] = NotTextError) -> NotTextError:
        return kind(
            later("{name}: cannot be read as text: {reason}", name=self._name, reason=reason)
        )


class Encoder:
    """Encodes one output block by block, in one encoding throughout.

    A pipe that begins in ASCII may show its encoding late. ASCII commits to nothing, but once
    an accent has gone out as UTF-8, the rest follows it. A mark goes only at the very start.
    """

    def __init__(self) -> None:
        self.encoding: str | None = None
        self._started = False

    def encode(self, text: str, encoding: str) -> bytes:
        is_start, self._started = not self._started, self._started or bool(text)
        if self.encoding is None:
            if encoding == "utf-8" and text.isascii():
                return text.encode("ascii")
            self.encoding = encoding
            text = BYTE_ORDER_MARK * (is_start and encoding.endswith(MARKED)) + text
        try:
            return text.encode(self.encoding.removesuffix(MARKED))
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise HunaccentError(
                "{encoding} has no {letter}: "
                "convert the text, and any charset that it declares, to UTF-8 first",
                encoding=self.encoding,
                letter=letter,
            ) from None


def _whole_characters(data: bytes) -> bytes:
    """As much of an unfinished input as surely does not end inside a character."""
    if data.startswith(UTF16_MARKS):
        return data[:2]
    if len(data) < 2 and data != b"\n":
        return b""
    unfinished = _UNFINISHED_UTF8.search(data, max(0, len(data) - 3))
    return data[: unfinished.start()] if unfinished else data


def _with_byte_order(codec: str, start: bytes) -> str:
    """Python's `utf-16` would write this machine's byte order, and not the file's."""
    if codec not in ("utf-16", "utf-32"):
        return codec
    big_endian = start.startswith(BYTE_ORDER_MARK.encode(f"{codec}-be"))
    return f"{codec}-be" if big_endian else f"{codec}-le"


def _find_marked_codec(name: str) -> codecs.CodecInfo | None:
    """Let Python encode `utf-16-be-sig` and its like, as it does `utf-8-sig`."""
    name = name.replace("_", "-")
    if not name.endswith(MARKED):
        return None
    plain = codecs.lookup(name.removesuffix(MARKED))

    def encode(text: str, errors: str = "strict") -> tuple[bytes, int]:
        return plain.encode(BYTE_ORDER_MARK + text, errors)[0], len(text)

    def decode(data: Any, errors: str = "strict") -> tuple[str, int]:
        text, length = plain.decode(data, errors)
        return text.removeprefix(BYTE_ORDER_MARK), length

    return codecs.CodecInfo(encode, decode, name=name)


codecs.register(_find_marked_codec)
