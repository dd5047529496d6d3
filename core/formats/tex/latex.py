"""LaTeX, read in one pass. No parser can know a document's own commands, so those are guessed."""

import re
from collections import deque

from core.basics.messages import later
from core.formats.builder import ProseBuilder
from core.formats.code.comments import take_comments
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import reads_as_prose
from core.formats.tex import commands
from core.formats.tex.accents import ACCENTED_WORD, as_printed
from core.formats.tex.cursor import Cursor
from core.formats.tex.embedded import TEXT_IN_MATHS, texts_in_maths, texts_in_settings
from core.formats.tex.own_names import OwnNames
from core.text.spans import Span

_TOKEN = re.compile(
    rf"""(?P<accented> {ACCENTED_WORD} )
      | \\ (?P<command> [A-Za-z@]++ ) \*?
      | (?P<maths> \$\$? | \\[(\[] )
      | (?P<comment> % [^\n]*+ (?: \n [ \t]*+ (?=\S) )? )
      | (?P<line_break> \\\\ \*? (?: \[ [^\]\n]{{0,30}} \] )? )
      | \\ (?P<symbol> . )
      | (?P<paragraph> \n [ \t]*+ \n \s*+ )
      | (?P<wrap> \n [ \t]*+ )
      | (?P<length> (?<![\d.]) [\d.]++ [ ]? (?: true[ ]? )? (?: e[mx] | in | mu | fil++ ) \b
                    (?: [ ] (?: plus | minus ) \b )? )
      | (?P<mark> [{{}}\]&~] | `` | '' | ,, )""",
    re.VERBOSE | re.DOTALL,
)
_MATHS_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_OVERLAY = re.compile(r"<[\d+|,.@a-z -]{1,30}>")
_ENVIRONMENT = re.compile(r"\s*+\{([^{}\n]*+)\}")
_SHORT_OPTION = r"\[[^\]\n]{0,200}+\]"  # Bounded, as one that is never closed may be repeated.
_VERBATIM = re.compile(rf"(?:{_SHORT_OPTION})?([^\w\s{{\[])[^\n]{{0,2000}}?\1")
_VERBATIM_COMMANDS = ("verb", "Verb", "lstinline", "mintinline", "url", "path")
_DEFINED = re.compile(rf"\s*+\{{?\\([A-Za-z@]++)\}}?(?:{_SHORT_OPTION}|#\d)*+\s*+")
_NO_REMARK = re.compile(r"[${}&=^]|^[%\s]*+[!\\]")  # LaTeX in a comment, or an editor's setting.
_FILE_NAME = re.compile(r"[ ]++[^\s{}\\]++")
# Commands that govern what follows them: {\tt code}, and \tikz \draw (a) -- (b);
_RUNS_ON = {
    **dict.fromkeys(("tt", "ttfamily"), re.compile(r"(?:[^{}\\\n]++|\\(?!end\b).)*+")),
    **dict.fromkeys(("tikz", "draw", "node", "fill", "addplot"), re.compile(r"[^;]{0,1000}+;")),
}
_TITLE_IN_CAPITALS = re.compile(
    r"[{\[]([A-ZÁÉÍÓÖŐÚÜŰ-]{4,}+)[}\]]"
)  # Fewer may be a float's place.
_COMMAND = re.compile(r"\\([A-Za-z@]+)")
_NOT_IN_PROSE = re.compile(r"[=_^#]")
_LONGEST_SAID = 40
_OPENING = 300  # Characters that tell what an argument is.


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    prose = ProseBuilder(source)
    LatexReader(prose).read(0, len(source))
    return prose.build()


class LatexReader:
    def __init__(self, prose: ProseBuilder, has_comments: bool = True) -> None:
        self._prose, self._source = prose, prose.source
        self._has_comments = has_comments
        self._own = OwnNames(self._source)
        self._cursor = Cursor(prose, 0, 0)
        # For each open group: its closing mark, and what it is: "inline", "block" or "guessed".
        self._groups: list[tuple[str, str]] = []
        self._asides: deque[Span] = deque()  # Texts to read after the sentences around them.
        self._is_in_aside = False
        self._comments: list[Span] = []

    def read(self, start: int, end: int) -> None:
        """Take the prose of a stretch, then its footnotes and the like, then its comments."""
        self._read_text(start, end)
        self._is_in_aside = True
        while self._asides:
            self._read_text(*self._asides.popleft())
        self._is_in_aside = False
        take_comments(self._prose, sorted(self._comments), ())
        self._comments = []

    def _read_text(self, start: int, end: int) -> None:
        self._cursor = cursor = Cursor(self._prose, start, end)
        self._groups = []
        while token := _TOKEN.search(self._source, cursor.at, end):
            self._prose.take(cursor.at, token.start())
            cursor.at = token.end()
            self._token(token)
        self._prose.take(cursor.at, end)
        self._prose.part()

    def _token(self, token: re.Match[str]) -> None:
        match token.lastgroup:
            case "command":
                self._command(token["command"], token.start())
            case "accented":
                self._accented_word(token[0])
            case "maths":
                self._maths(token.start(), re.escape(_MATHS_CLOSERS[token[0]]))
            case "comment":
                self._comment(token.start(), token[0])
            case "symbol":
                self._symbol(token["symbol"])
            case "paragraph":
                self._prose.part()
            case "wrap" | "line_break":
                self._prose.wrap()
            case "length":
                self._prose.keep(*token.span())
            case _:
                self._mark(token[0])

    def _mark(self, mark: str) -> None:
        if mark == "&":
            self._prose.part()
        elif mark == "{":
            self._groups.append(("}", "inline"))
        elif self._groups and mark == self._groups[-1][0]:
            self._close_group()
        elif mark != "}":
            self._prose.stand_in({"~": " ", "]": "]"}.get(mark, '"'))

    def _accented_word(self, word: str) -> None:
        """It is read with its accents, and stays as it is."""
        self._prose.stand_in(as_printed(word))
        for brace in re.findall(r"[{}]", word):
            self._mark(brace)

    def _symbol(self, symbol: str) -> None:
        if symbol in "%&$#_":
            self._prose.stand_in(symbol)
        elif symbol not in "-/@":  # These may stand within a word.
            self._prose.space()

    def _comment(self, start: int, text: str) -> None:
        line = text.partition("\n")[0]
        if not self._has_comments:
            self._cursor.at = start + 1
            self._prose.take(start, start + 1)
        elif not _NO_REMARK.search(line):
            self._comments.append((start, start + len(line)))

    def _maths(self, start: int, closer: str) -> None:
        """TeX lets no formula run past its paragraph."""
        cursor = self._cursor
        # Text within a formula may hold a formula of its own.
        tokens = re.compile(rf"(?P<closer>{closer})|(?P<blank>\n\s*?\n)|{TEXT_IN_MATHS}|\\.|%.*+")
        ends = (
            found
            for found in tokens.finditer(self._source, cursor.at, cursor.end)
            if found["closer"] or found["blank"]
        )
        end = next(ends, None)
        cursor.at = end.end() if end else cursor.end
        if end and end["closer"]:
            texts = list(texts_in_maths(self._source, start, cursor.at))
            self._asides += texts
            # The ending in "$n$-nél" follows how the formula is said, so the engine must see it.
            is_said = cursor.touches("-") and cursor.at - start <= _LONGEST_SAID and not texts
            self._prose.keep(start, cursor.at, None if is_said else "X")
        else:
            self._prose.skipped(start, "this formula is never closed: its paragraph is left alone")
            self._prose.part()

    def _command(self, name: str, start: int) -> None:
        cursor = self._cursor
        if name == "mintinline":
            cursor.skip_arguments(1)  # The language.
        elif name != "verb":
            cursor.skip(_OVERLAY)
        if name in ("begin", "end"):
            self._environment(name == "begin", start)
        elif name in commands.DEFINITIONS:
            self._definition()
        elif name in commands.DECLARATIONS:
            self._declaration(name)
        elif self._skip_code(name):
            self._keep_from(start)
        elif name in self._own.maths_openers and self._own.maths_closers:
            self._maths(start, rf"\\(?:{'|'.join(self._own.maths_closers)})\b")
        elif name in commands.SWITCHES or name in commands.SILENT or name in commands.BREAKS:
            self._layout_command(name)
        elif name in commands.INLINE or name in commands.BLOCK or name in commands.ASIDE:
            self._prose_command(name)
        elif self._own.takes_no_prose(name):
            self._key_command(name, start)
        elif cursor.touches("{", "["):
            self._guess_arguments()
        else:
            self._keep_from(start, "..." if name.endswith("dots") else "X")

    def _skip_code(self, name: str) -> bool:
        """Pass over the code that a command takes without braces, if it is such a command."""
        cursor = self._cursor
        if name in _VERBATIM_COMMANDS:
            return bool(cursor.skip(_VERBATIM))
        return (
            name in _RUNS_ON and cursor.next_argument() != "{" and bool(cursor.skip(_RUNS_ON[name]))
        )

    def _layout_command(self, name: str) -> None:
        """It prints nothing."""
        if name not in commands.SWITCHES:
            self._cursor.skip_arguments(int(name in commands.SILENT))
        elif name.endswith(("quad", "fill", "line", "break")):
            self._prose.space()
        if name in commands.BREAKS:
            self._prose.part()

    def _key_command(self, name: str, start: int) -> None:
        """It prints what a key or a file's name stands for."""
        if name == "input" and not self._cursor.next_argument():
            self._cursor.skip(_FILE_NAME)
        if "cite" in name.lower():
            self._set_notes_aside()
        elif name == "lstinputlisting":
            self._set_caption_aside()
        self._cursor.skip_arguments()
        self._keep_from(start, "1" if name.lower().endswith("ref") else "X")

    def _prose_command(self, name: str) -> None:
        cursor = self._cursor
        if name in commands.BLOCK:
            self._prose.part()
        if keys := commands.KEYS_BEFORE_PROSE.get(name, 0):
            cursor.skip_arguments(keys)
        elif name in commands.BLOCK:
            self._set_notes_aside()  # A short title, or an item's label.
        cursor.skip_arguments(0)
        if name == "item" or cursor.next_argument() != "{":
            return
        # An aside within an aside is read in place, or each level would pass over all the rest.
        if name in commands.ASIDE and not self._is_in_aside:
            self._asides.append(cursor.skip_group())
        else:
            cursor.enter_argument()
            self._groups.append(("}", "inline" if name in commands.INLINE else "block"))

    def _declaration(self, name: str) -> None:
        cursor = self._cursor
        self._prose.part()
        for role in commands.DECLARATIONS[name]:
            self._skip_settings()
            if cursor.next_argument() != "{":
                return
            argument = cursor.skip_group()
            if self._is_in_aside:
                continue
            if role == "prose":
                self._asides.append(argument)
            elif role == "settings":
                self._asides += texts_in_settings(self._source, *argument)
        self._skip_settings()

    def _skip_settings(self) -> None:
        while option := self._cursor.skip_option():
            self._asides += texts_in_settings(self._source, *option)

    def _set_caption_aside(self) -> None:
        """Of a listing's or a box's options, where "name" is a key."""
        if option := self._cursor.skip_option():
            self._asides += texts_in_settings(self._source, *option, but="name")

    def _set_notes_aside(self) -> None:
        """Optional arguments that are prose, unless they are settings."""
        while option := self._cursor.skip_option():
            if self._source.find("=", *option) < 0:
                self._asides.append(option)

    def _guess_arguments(self) -> None:
        """Enter the next argument that reads as prose, passing over those that do not."""
        cursor = self._cursor
        while cursor.touches("{", "["):
            start = cursor.at
            closer = "}" if cursor.touches("{") else "]"
            if self._opens_as_prose(start + 1, closer):
                cursor.enter_argument()
                self._groups.append((closer, "guessed"))
                self._prose.space()
                return
            if closer == "}":
                cursor.skip_group()
                self._keep_from(start)
            else:
                self._set_caption_aside()
                if cursor.at == start:
                    return

    def _opens_as_prose(self, start: int, closer: str) -> bool:
        opening = self._source[start : start + _OPENING].partition(closer)[0]
        words = _COMMAND.sub("", opening.partition("$")[0].partition("{")[0])
        if opening in self._own.keys or _NOT_IN_PROSE.search(words):
            return False
        return reads_as_prose(words) or (opening.lstrip().startswith("\\") and closer == "}")

    def _definition(self) -> None:
        """Learn what a new command does. Its body is prose if it is nothing but words."""
        defined = self._cursor.skip(_DEFINED)
        self._prose.part()
        if defined is None or not self._cursor.touches("{"):
            return
        start, end = self._cursor.skip_group()
        name, body = defined[1], self._source[start:end]
        self._own.learn(name, body)
        is_worded = name in commands.CAPTION_NAMES or (
            body not in self._own.keys and reads_as_prose(body)
        )
        if is_worded and not re.search(r"[\\${%^_#]", body):
            self._prose.take_wrapped(start, end)
            self._prose.part()

    def _environment(self, begins: bool, start: int) -> None:
        cursor = self._cursor
        found = cursor.skip(_ENVIRONMENT)
        name = found[1] if found else ""
        bare = name.rstrip("*")
        if begins and (
            bare in self._own.verbatim_environments or commands.WITHOUT_PROSE_INSIDE.fullmatch(bare)
        ):
            self._skip_environment(name, start)
            return
        self._prose.part()
        if begins and name in commands.ENVIRONMENT_KEYS:
            cursor.skip_arguments(commands.ENVIRONMENT_KEYS[name])
        elif begins:
            self._environment_titles()

    def _environment_titles(self) -> None:
        cursor = self._cursor
        cursor.skip(_OVERLAY)
        title = _TITLE_IN_CAPITALS.match(self._source, cursor.at, cursor.end)
        if title and title[1] not in self._own.keys:
            cursor.at = title.end()
            self._prose.take(*title.span(1))
            self._prose.part()
        self._guess_arguments()

    def _skip_environment(self, name: str, start: int) -> None:
        cursor = self._cursor
        is_maths = commands.MATHS_ENVIRONMENT.fullmatch(name.rstrip("*"))
        if not is_maths and cursor.touches("["):
            self._set_caption_aside()
        closing = re.compile(rf"\\end\s*\{{{re.escape(name)}\}}")
        closed = closing.search(self._source, cursor.at, cursor.end)
        cursor.at = closed.end() if closed else cursor.end
        self._keep_from(start)
        if not closed:
            self._prose.skipped(
                start, later("this {name} is never ended: the rest is left alone", name=name)
            )
        elif is_maths:
            self._asides += texts_in_maths(self._source, start, cursor.at)

    def _close_group(self) -> None:
        _, kind = self._groups.pop()
        if kind == "block":
            self._prose.part()
        elif kind == "guessed":
            self._guess_arguments()

    def _keep_from(self, start: int, read_as: str = "X") -> None:
        self._prose.keep(start, self._cursor.at, read_as)
