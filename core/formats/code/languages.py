"""Which of Pygments' lexers reads a file: by the language's name, the file's, or a shebang."""

import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import PurePath

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name, get_all_lexers

from core.formats.options import FormatOptions

# Pygments knows these too, but they are mostly prose, or have formats of their own.
_NOT_CODE = ("text", "org", "todotxt", "irc", "email", "tid", "scdoc", "markdown", "html", "xml")
# The usual language of an ending that several share, and endings that Pygments lacks.
_USUAL = {
    ".sql": "sql",
    ".pl": "perl",
    ".pm": "perl",
    ".t": "perl",
    ".r": "r",
    ".h": "cpp",
    ".v": "verilog",
    ".fs": "fsharp",
    ".gd": "gdscript",
    ".bas": "vb.net",
    ".inc": "php",
    ".mts": "typescript",
    ".cts": "typescript",
    ".sty": "tex",
    ".cls": "tex",
    ".psd1": "powershell",
    ".conf": "unixconfig",
    ".gitignore": "unixconfig",
    ".gitattributes": "unixconfig",
    ".dockerignore": "unixconfig",
    ".profile": "bash",
}
_INTERPRETERS = {"node": "javascript", "deno": "typescript", "dash": "bash", "rscript": "r"}
_SHEBANG = re.compile(r"#! ?\S*/(?:env +(?:-\S+ +|\w+=\S* +)*)?([A-Za-z]+)")
# Its quoted names, comments and escaped quotes would turn standard SQL's strings inside out.
_MYSQL = re.compile(r"`\w+`|^#|\w\\'\w", re.MULTILINE)
_SAMPLE = 4000  # Characters that tell apart the languages of one ending.


def languages_of(options: FormatOptions) -> list[str]:
    """The aliases of the lexers that the user's choice, or else the file's name, may mean."""
    if options.format is not None and options.format.lower() != "code":
        chosen = options.format.lower()
        return [chosen] if chosen in _aliases() else _by_file_name(f"a.{chosen}")
    return [] if options.name is None else _by_file_name(PurePath(options.name).name)


def choose_lexer(source: str, options: FormatOptions) -> type[Lexer] | None:
    aliases = languages_of(options)
    if not aliases and (shebang := _SHEBANG.match(source)):
        program = _INTERPRETERS.get(shebang[1].lower(), shebang[1].lower())
        # Whatever takes a shebang most likely has the shell's comments.
        aliases = [program if program in _aliases() else "unixconfig"]
    if aliases == ["sql"] and _MYSQL.search(source):
        aliases = ["mysql"]
    lexers: list[type[Lexer]] = list(map(find_lexer_class_by_name, aliases))
    if len(lexers) < 2:
        return lexers[0] if lexers else None
    return max(lexers, key=lambda lexer: (lexer.analyse_text(source[:_SAMPLE]), lexer.priority))


def _by_file_name(name: str) -> list[str]:
    # Pygments' own search compiles a pattern for each of its thousand names.
    if name.endswith(".txt") and name.startswith(("requirements", "constraints")):
        return ["unixconfig"]
    ending = name[name.rfind(".") :] if "." in name else ""
    if ending.lower() in _USUAL and name not in _patterns():
        return [_USUAL[ending.lower()]]
    for key in (name, f"*.{name.partition('.')[2]}", f"*{ending}", f"*{ending.lower()}"):
        if key in _patterns():
            return _patterns()[key]
    return [
        alias
        for pattern, aliases in _patterns().items()
        if ("[" in pattern or "*" in pattern[1:]) and fnmatchcase(name, pattern)
        for alias in aliases
    ]


@cache
def _patterns() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for _, aliases, patterns, _ in get_all_lexers(plugins=False):
        if aliases and not set(aliases) & set(_NOT_CODE):
            for pattern in patterns:
                found.setdefault(pattern, []).append(aliases[0])
    return found


@cache
def _aliases() -> frozenset[str]:
    return frozenset(name for _, names, _, _ in get_all_lexers(plugins=False) for name in names)
