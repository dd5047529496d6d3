"""Which format reads which file. A format's module is imported when it is first needed."""

import re
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from os import PathLike
from pathlib import PurePath
from typing import NamedTuple

from core.basics.errors import HunaccentError
from core.documents import DOCUMENT_ENDINGS, refuse_by_name
from core.formats.file_kinds import (
    is_for_programs,
    is_numbered_copy,
    is_plain_text,
    is_qt_translation,
    makes_a_page,
)
from core.formats.options import FormatOptions
from core.formats.prose import Prose


class Format(NamedTuple):
    name: str
    module: str  # In this package. It has `find_prose(source, options)`.
    endings: str = ""  # How its files' names end, in lower case.
    is_dialect: bool = False  # Its module reads several, and gets this name as `options.format`.

    def find_prose(self, source: str, options: FormatOptions) -> Prose:
        """The prose as the format finds it, before the guards that all formats share."""
        if self.is_dialect:
            options = replace(options, format=self.name)
        return import_module(f"core.formats.{self.module}").find_prose(source, options)


UNNAMED = Format("text", "unnamed", ".txt .text")
UNKNOWN = Format("unknown", "unknown")  # A file whose name and opening tell nothing.
NO_PROSE = Format("no prose", "no_prose")  # A lock file, generated code and the like.
CODE = Format("code", "code.source")  # Pygments knows its files' names.
SHEBANGS = ("#!/", "#! /")
OPENING = 4096  # Characters that may tell a file's kind.
_JSON_ENDINGS = """.json .jsonl .ndjson .jsonc .json5 .jsonld .geojson .webmanifest .arb .har
    .code-workspace .babelrc .eslintrc .prettierrc"""
_XML_ENDINGS = """.xml .svg .xsd .xsl .xslt .rss .atom .plist .resx .xaml .xlf .xliff .ui .dita
    .docbook .fb2 .opf .ncx .gpx .kml .tmx"""
_TEMPLATES = {
    "blade": ".blade.php",
    "php": ".php .phtml .php3 .php4 .php5 .ctp",
    "razor": ".cshtml .razor",
    "vue": ".vue",
    "svelte": ".svelte",
    "astro": ".astro",
    "smarty": ".tpl .latte",
    "template": """.twig .liquid .njk .hbs .handlebars .ejs .jsp .jspf .asp .aspx .ascx .rhtml
        .gohtml .erb .j2 .jinja .jinja2 .mustache .tmpl""",
}
_TEXTS_THAT_PROGRAMS_READ = re.compile(r"(?:requirements|constraints)[\w.-]*\.txt|CMakeLists\.txt")

FORMATS = {
    format.name: format
    for format in (
        UNNAMED,
        # Markup
        Format("markdown", "markup.markdown", ".md .markdown .mdown .mkd .rmd .qmd"),
        Format("mdx", "markup.markdown", ".mdx", is_dialect=True),
        Format("html", "markup.pages", ".html .htm .xhtml .shtml", is_dialect=True),
        *(Format(name, "markup.pages", endings, True) for name, endings in _TEMPLATES.items()),
        Format("xml", "markup.xml_text", _XML_ENDINGS),
        Format("latex", "tex.latex", ".tex .ltx .latex"),
        Format("bibtex", "tex.bibtex", ".bib"),
        Format("rst", "restructured", ".rst .rest .rst.txt"),
        Format("org", "org", ".org .org_archive"),
        Format("git", "git_message", "_editmsg merge_msg squash_msg edit_description .gitmessage"),
        Format("subtitles", "subtitles", ".srt .vtt .ass .ssa"),
        CODE,
        # Data
        Format("json", "data.json_values", _JSON_ENDINGS),
        Format("notebook", "data.notebook", ".ipynb"),
        Format("yaml", "data.yaml_values", ".yaml .yml .cff"),
        Format("toml", "data.toml_values", ".toml pipfile"),
        Format("ini", "data.ini", ".ini .cfg .cnf .desktop .editorconfig .gitconfig .gitmodules"),
        Format("properties", "data.properties", ".properties"),
        Format("env", "data.environment", ".env .envrc .flaskenv"),
        Format("po", "data.catalogue", ".po .pot"),
        Format("csv", "data.table", ".csv .tsv .tab"),
        # Documents
        *(Format(kind, "document", endings) for kind, endings in DOCUMENT_ENDINGS.items()),
    )
}


def choose_format(options: FormatOptions, opening: str = "") -> Format:
    """The format that the user named, or else the file's, or else that of unnamed text.

    `opening` is how the source begins, or all of it. It may show a script or a generated file.
    """
    if options.format is not None:
        if named := FORMATS.get(options.format.lower()) or _by_ending(f".{options.format}"):
            return named
        if _is_code(options):
            return CODE
        raise HunaccentError(
            "there is no format {format!r}: choose from {names}, or name a programming language",
            format=options.format,
            names=", ".join(sorted(FORMATS)),
        )
    if options.name is None:
        return CODE if opening.startswith(SHEBANGS) else UNNAMED
    refuse_by_name(options.name)
    return _of_file(PurePath(options.name), opening[:OPENING])


def is_known_kind(name: str | PathLike[str], opening: str = "") -> bool:
    """Whether a run over a folder takes this file. Give its first `OPENING` characters.

    >>> [is_known_kind(name) for name in ("a.md", "OLVASSEL", "Cargo.lock", "a.log", "a.pdf")]
    [True, True, False, False, False]
    """
    return _of_file(PurePath(name), opening[:OPENING]) not in (UNKNOWN, NO_PROSE)


@lru_cache(8)  # Each step of reading a file asks again.
def _of_file(path: PurePath, opening: str) -> Format:
    name = path.name
    if is_for_programs(path, opening):
        return NO_PROSE
    if name.startswith(".env."):
        return FORMATS["env"]
    if is_qt_translation(name, opening):
        return FORMATS["xml"]
    found = None if _TEXTS_THAT_PROGRAMS_READ.fullmatch(name) else _by_ending(name)
    if found and (found.name not in _TEMPLATES or makes_a_page(name, opening)):
        return found
    if opening.startswith(SHEBANGS):
        return CODE
    if is_plain_text(name):
        return UNNAMED
    if is_numbered_copy(name, opening):
        return UNKNOWN
    return CODE if _is_code(FormatOptions(name=name)) else UNKNOWN


def _is_code(options: FormatOptions) -> bool:
    from core.formats.code.languages import languages_of

    return bool(languages_of(options))


def _by_ending(file_name: str) -> Format | None:
    for format in FORMATS.values():
        if file_name.lower().endswith(tuple(format.endings.split())):
            return format
    return None
