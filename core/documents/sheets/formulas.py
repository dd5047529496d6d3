"""A formula of Excel or OpenDocument as a tree, only as far as is needed to tell what it reads."""

import re
from dataclasses import dataclass

from core.documents.sheets.areas import CELLS, NO_DRIFT, WHOLE_SHEET, Area, area_of

EVERY_SHEET = ""


@dataclass(frozen=True, slots=True)
class Reference:
    sheet: str
    area: Area
    moves_sideways: bool = False  # It stands for other columns in each cell that it serves.


@dataclass(frozen=True, slots=True)
class Name:
    """A defined name or a table's. `columns` is what follows in brackets, as in Arak[Termek]."""

    name: str
    columns: str = ""


@dataclass(frozen=True, slots=True)
class Text:
    value: str


@dataclass(frozen=True, slots=True)
class Number:
    digits: str


@dataclass(frozen=True, slots=True)
class Operator:
    sign: str


@dataclass(frozen=True, slots=True)
class Call:
    """Plain brackets are a call without a name, and an array is a call of "{"."""

    function: str
    arguments: list["Expression"]


Term = Reference | Name | Text | Number | Operator | Call
Expression = list[Term]

_QUOTED = r"'(?:[^']|''){0,2000}+'"
_WORD = r"[\w\\][\w\\.?]*+"
# Excel: Lap1!A1:B2, 'Elso lap'!A:A, Jan:Dec!A1, [1]Lap1!A1 and Arak[[#This Row],[Termek]].
_BARE_SHEET = r"""[^\s!'"(),;:+\-*/^&=<>{}%]{1,255}+"""
_SHEET = rf"{_QUOTED}|{_BARE_SHEET}(?::{_BARE_SHEET})?"
_IN_BRACKETS = r"'.|[^\[\]']"
_COLUMNS = rf"\[(?:{_IN_BRACKETS}|\[(?:{_IN_BRACKETS})*+\])*+\]?"
# OpenDocument: .A1:.B2, $'Elso lap'.A1, $Jan.A1:$Dec.A1 and 'file:///arak.ods'#$Lap1.A1.
_OPEN_SHEET = rf"(?:{_QUOTED}\#\$?)?(?:{_QUOTED}|[^\s.'\[\]:]{{0,255}}+)"
_OPEN_CORNER = r"[$\w\#!]++"
_OPEN_CELLS = (
    rf"\$?(?P<first_sheet>{_OPEN_SHEET})\.(?P<first>{_OPEN_CORNER})"
    rf"(?::\$?(?P<last_sheet>{_OPEN_SHEET})\.(?P<last>{_OPEN_CORNER}))?"
)
_OPEN_ADDRESS = re.compile(_OPEN_CELLS)
_TOKEN = re.compile(
    rf"""
    "(?P<text> (?:[^"]++|"")*+ )"?
  | (?P<address> \[ {_OPEN_CELLS} \] )
  | (?P<function> {_WORD} )? (?P<opening> \( )
  | (?: (?P<sheet> {_SHEET} )! )?? (?P<cells> {CELLS} ) (?![\w.(\[!])
  | (?P<number> [0-9][0-9.]*+ (?:[eE][-+]?[0-9]++)? )
  | (?: (?:{_SHEET})! )? (?P<name> {_WORD} ) (?P<columns> {_COLUMNS} )?
  | (?P<label> {_QUOTED} | {_COLUMNS} )
  | (?P<sign> <> | [<>]= | \S )
    """,
    re.VERBOSE | re.DOTALL,
)
_OPENING = re.compile(r"(?:(?:of|oooc|msoxl):)?=?")


def parse(formula: str, sheet: str, drift: Area = NO_DRIFT) -> Expression:
    """The terms of a formula that stands on a sheet. Any string gives some.

    >>> parse('=LEN(Lap2!A1)&"db"', "Lap1")  # doctest: +ELLIPSIS
    [Call(function='LEN', arguments=[[Reference(sheet='Lap2', ...)]]), Operator(sign='&'), Text(...
    """
    whole: Expression = []
    open_calls = [[whole]]  # The arguments so far of each call that has not closed.
    for token in _TOKEN.finditer(_OPENING.sub("", formula, 1)):
        sign, arguments = token["sign"], open_calls[-1]
        if token["opening"] or sign == "{":
            # Newer functions have a prefix: _xlfn.XLOOKUP, COM.MICROSOFT.XLOOKUP.
            call = Call(sign or (token["function"] or "").rpartition(".")[2].upper(), [[]])
            arguments[-1].append(call)
            open_calls.append(call.arguments)
        elif sign in (")", "}") and len(open_calls) > 1:
            open_calls.pop()
        elif sign in (",", ";") and len(open_calls) > 1:
            arguments.append([])
        else:
            arguments[-1].append(_term(token, sheet, drift))
    return whole


def addresses(text: str, sheet: str) -> list[Reference]:
    """The ranges that an OpenDocument attribute lists."""
    return [_address(found, sheet, NO_DRIFT) for found in _OPEN_ADDRESS.finditer(text)]


def _term(token: re.Match[str], sheet: str, drift: Area) -> Term:
    if token["cells"]:
        named = _unquoted(token["sheet"] or "")
        is_several = ":" in named and "]" not in named  # Another file's path has a colon too.
        return _reference(EVERY_SHEET if is_several else named or sheet, token["cells"], drift)
    if token["address"]:
        return Number("") if "#REF!" in token[0] else _address(token, sheet, drift)
    if token["text"] is not None:
        return Text(token["text"].replace('""', '"'))
    if token["number"]:
        return Number(token["number"])
    if token["name"]:
        return Name(token["name"].lower(), token["columns"] or "")
    # A label finds a row or a column by its heading, wherever that stands.
    return Reference(sheet, WHOLE_SHEET) if token["label"] else Operator(token[0])


def _address(found: re.Match[str], sheet: str, drift: Area) -> Reference:
    first_sheet = _unquoted(found["first_sheet"]) or sheet
    last_sheet = _unquoted(found["last_sheet"] or "") or first_sheet
    cells = f"{found['first']}:{found['last'] or ''}"
    return _reference(first_sheet if first_sheet == last_sheet else EVERY_SHEET, cells, drift)


def _reference(sheet: str, cells: str, drift: Area) -> Reference:
    moves_sideways = bool(drift.left or drift.right) and not cells.startswith("$")
    return Reference(sheet, area_of(cells, drift), moves_sideways)


def _unquoted(sheet: str) -> str:
    return sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet
