"""LaTeX, read in one pass. No parser can know a document's own commands, so those are guessed."""

import re
import unicodedata

from core.formats.builder import ProseBuilder
from core.formats.code.comments import take_comments
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import reads_as_prose
from core.formats.tex import commands
from core.text.alphabet import LETTER
from core.text.spans import Span

_ACCENT = r"""\\ (?: (?P<sign> ['"`^~=.] ) [ ]? | (?P<named> [Hcvukr] ) (?: [ ] | (?=[{\\]) ) )
              (?P<brace> \{ )? (?P<letter> [A-Za-z] | \\[ij]\b[ ]? ) (?(brace) \} )"""
_ACCENTS = dict(
    zip(
        "'\"`^~=.Hcvukr",
        "\u0301\u0308\u0300\u0302\u0303\u0304\u0307\u030b\u0327\u030c\u0306\u0328\u030a",
        strict=True,
    )
)
_ANY_ACCENT = re.sub(r"\(\?P<\w+>", "(?:", _ACCENT).replace(r"(?(brace) \} )", r"\}?")
_TOKEN = re.compile(
    rf"""(?P<accented> (?<!{LETTER}) {LETTER}*+ (?: \{{? {_ANY_ACCENT} {LETTER}*+ )++ )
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
_ARGUMENT = re.compile(r"[ \t]*+(?:%[^\n]*+)?\n?[ \t]*+(?=[{\[])")
_OVERLAY = re.compile(r"<[\d+|,.@a-z -]{1,30}>")
_GROUP_TOKEN = re.compile(r"\\.|(?<!\S)%[^\n]*+|[{}\]]", re.DOTALL)
_OPTION = re.compile(r"\[(?:[^\[\]{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\}|\[[^\[\]]*+\])*+\]")
_ENVIRONMENT = re.compile(r"\s*+\{([^{}\n]*+)\}")
_VERBATIM = re.compile(r"(?:\[[^\]\n]*+\])?([^\w\s{\[])[^\n]*?\1")
_DEFINED = re.compile(r"\s*+\{?\\([A-Za-z@]++)\}?(?:\[[^\]\n]*+\]|#\d)*+\s*+")
_NEW_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting)\{(\w+)"
)
_FILE_NAME = re.compile(r"[ ]++[^\s{}\\]++")
# Commands that govern what follows them: {\tt code}, and \tikz \draw (a) -- (b);
_RUNS_ON = {
    **dict.fromkeys(("tt", "ttfamily"), re.compile(r"(?:[^{}\\\n]++|\\(?!end\b).)*+")),
    **dict.fromkeys(("tikz", "draw", "node", "fill", "addplot"), re.compile(r"[^;]{0,1000}+;")),
}
_COMMAND = re.compile(r"\\([A-Za-z@]+)")
_NOT_IN_PROSE = re.compile(r"[=_^#]")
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
        self._verbatim_environments = set(_NEW_VERBATIM.findall(self._source))
        self._own_without_prose: set[str] = set()  # The document's own commands.
        self._own_maths_openers: set[str] = set()
        self._own_maths_closers: set[str] = set()
        self._at = self._end = 0
        # For each open group: its closing mark, and what it is: "inline", "block" or "guessed".
        self._groups: list[tuple[str, str]] = []
        self._asides: list[Span] | None = None  # None while an aside is read.
        self._comments: list[Span] = []

    def read(self, start: int, end: int) -> None:
        """Take the prose of a stretch, then its footnotes, then its comments."""
        asides: list[Span] = []
        self._asides = asides
        self._read_text(start, end)
        self._asides = None
        for aside in asides:
            self._read_text(*aside)
        take_comments(self._prose, sorted(self._comments), ())
        self._comments = []

    def _read_text(self, start: int, end: int) -> None:
        prose = self._prose
        self._at, self._end, self._groups = start, end, []
        while token := _TOKEN.search(self._source, self._at, end):
            prose.take(self._at, token.start())
            kind, text, self._at = token.lastgroup, token[0], token.end()
            if kind == "command":
                self._command(token["command"], token.start())
            elif kind == "accented":
                self._accented_word(text)
            elif kind == "maths":
                self._maths(token.start(), re.escape(_MATHS_CLOSERS[text]))
            elif kind == "comment":
                self._comment(token.start(), text)
            elif kind == "symbol":
                self._symbol(token["symbol"])
            elif kind == "paragraph" or text == "&":
                prose.part()
            elif kind in ("wrap", "line_break"):
                prose.wrap()
            elif kind == "length":
                prose.keep(*token.span())
            elif text == "{":
                self._open_group()
            elif self._groups and text == self._groups[-1][0]:
                self._close_group()
            elif text != "}":
                prose.stand_in({"~": " ", "]": "]"}.get(text, '"'))
        prose.take(self._at, end)
        prose.part()

    def _accented_word(self, word: str) -> None:
        """It is read with its accents, and stays as it is."""

        def letter(accent: re.Match[str]) -> str:
            return accent["letter"].strip("\\ ") + _ACCENTS[accent["sign"] or accent["named"]]

        spelt = re.sub(_ACCENT, letter, word, flags=re.VERBOSE)
        self._prose.stand_in(unicodedata.normalize("NFC", re.sub(r"[{}]", "", spelt)))
        for brace in re.findall(r"[{}]", word):
            if brace == "{":
                self._groups.append(("}", "inline"))
            elif self._groups:
                self._close_group()

    def _symbol(self, symbol: str) -> None:
        if symbol in "%&$#_":
            self._prose.stand_in(symbol)
        elif symbol not in "-/@":  # These may stand within a word.
            self._prose.space()

    def _comment(self, start: int, text: str) -> None:
        if not self._has_comments:
            self._at = start + 1
            self._prose.take(start, self._at)
            return
        line = text.partition("\n")[0]
        if not re.search(
            r"[${}&=^]|^[%\s]*+[!\\]", line
        ):  # Else it is LaTeX, or an editor's setting.
            self._comments.append((start, start + len(line)))

    def _maths(self, start: int, closer: str) -> None:
        """TeX lets no formula run past its paragraph."""
        # Text within a formula may hold a formula of its own.
        pattern = (
            rf"(?P<closer>{closer})|\\(?:text|mbox)\{{[^{{}}]*+\}}|\\.|%.*+|(?P<blank>\n\s*?\n)"
        )
        for found in re.compile(pattern).finditer(self._source, self._at, self._end):
            if found.lastgroup:
                self._at = found.end()
                break
        else:
            found, self._at = None, self._end
        if found and found["closer"]:
            self._prose.keep(start, self._at, "X")
        else:
            self._prose.skipped(start, "this formula is never closed: its paragraph is left alone")
            self._prose.part()

    def _command(self, name: str, start: int) -> None:
        prose = self._prose
        if name == "mintinline":
            self._skip_arguments(1)  # The language.
        elif name != "verb":
            self._skip(_OVERLAY)
        if name in ("begin", "end"):
            self._environment(name == "begin", start)
        elif name in ("verb", "Verb", "lstinline", "mintinline", "url", "path") and (
            self._skip(_VERBATIM)
        ):
            prose.keep(start, self._at, "X")
        elif name in commands.DEFINITIONS:
            self._definition()
        elif name in self._own_maths_openers and self._own_maths_closers:
            self._maths(start, rf"\\(?:{'|'.join(self._own_maths_closers)})\b")
        elif name in commands.SWITCHES:
            if name.endswith(("quad", "fill", "line", "break")):
                prose.space()
        elif name in commands.SILENT or name in commands.BREAKS:
            self._skip_arguments(int(name in commands.SILENT))
            if name in commands.BREAKS:
                prose.part()
        elif name in commands.INLINE or name in commands.BLOCK or name in commands.ASIDE:
            self._prose_command(name)
        elif name in _RUNS_ON and self._next_argument() != "{" and self._skip(_RUNS_ON[name]):
            prose.keep(start, self._at, "X")
        elif name in self._own_without_prose or commands.WITHOUT_PROSE.fullmatch(name):
            if name == "input" and not self._next_argument():
                self._skip(_FILE_NAME)
            if "cite" in name.lower():
                self._set_notes_aside()
            self._skip_arguments()
            prose.keep(start, self._at, "1" if name.lower().endswith("ref") else "X")
        elif self._source.startswith(("{", "["), self._at):
            self._guess_arguments()
        else:
            prose.keep(start, self._at, "..." if name.endswith("dots") else "X")

    def _prose_command(self, name: str) -> None:
        if name in commands.BLOCK:
            self._prose.part()
        if keys := commands.KEYS_BEFORE_PROSE.get(name, 0):
            self._skip_arguments(keys)
        if name in commands.BLOCK and not keys:
            self._set_notes_aside()  # A short title, or an item's label.
        self._skip_arguments(0)
        if name == "item" or self._next_argument() != "{":
            return
        self._skip(_ARGUMENT)
        if name in commands.ASIDE and self._asides is not None:
            start = self._at
            self._skip_group()
            self._asides.append((start, self._at))
        else:
            self._at += 1
            self._groups.append(("}", "inline" if name in commands.INLINE else "block"))

    def _set_notes_aside(self) -> None:
        """Optional arguments that are prose, unless they are settings."""
        while self._next_argument() == "[":
            self._skip(_ARGUMENT)
            option = self._skip(_OPTION)
            if option is None:
                return
            if self._asides is not None and "=" not in option[0]:
                self._asides.append((option.start() + 1, option.end() - 1))

    def _guess_arguments(self) -> None:
        """Enter the next argument that reads as prose, passing over those that do not."""
        while self._source.startswith(("{", "["), self._at, self._end):
            closer = "}" if self._source[self._at] == "{" else "]"
            opening = self._source[self._at + 1 : self._at + _OPENING].partition(closer)[0]
            words = _COMMAND.sub("", opening.partition("$")[0].partition("{")[0])
            if not _NOT_IN_PROSE.search(words) and (
                reads_as_prose(words) or (opening.lstrip().startswith("\\") and closer == "}")
            ):
                self._at += 1
                self._groups.append((closer, "guessed"))
                self._prose.space()
                return
            start = self._at
            if closer == "}":
                self._skip_group()
                self._prose.keep(start, self._at, "X")
            elif not self._skip(_OPTION):
                return

    def _definition(self) -> None:
        """Learn what a new command does. Its body is prose if it is nothing but words."""
        defined = self._skip(_DEFINED)
        self._prose.part()
        if defined is None or not self._source.startswith("{", self._at):
            return
        start = self._at
        self._skip_group()
        name, body = defined[1], self._source[start + 1 : self._at - 1]
        environment = re.fullmatch(r"\s*\\(begin|end)\{(\w+)\*?\}\s*", body)
        if environment and commands.WITHOUT_PROSE_INSIDE.fullmatch(environment[2]):
            is_opener = environment[1] == "begin"
            (self._own_maths_openers if is_opener else self._own_maths_closers).add(name)
        elif "#" in body:
            uses = re.findall(r"\\([A-Za-z]++)(?:\[[^\]]{0,99}+\])?\{[^{}#]{0,99}+#", body)
            if "$" in body or "\\tt" in body or any(map(self._takes_no_prose, uses)):
                self._own_without_prose.add(name)
        elif not re.search(r"[\\${%^_]", body) and reads_as_prose(body):
            self._prose.take_wrapped(start + 1, self._at - 1)
            self._prose.part()

    def _takes_no_prose(self, name: str) -> bool:
        if name in commands.INLINE:
            return False
        known = name in commands.SILENT or name in self._own_without_prose
        return known or bool(commands.WITHOUT_PROSE.fullmatch(name))

    def _environment(self, begins: bool, start: int) -> None:
        found = self._skip(_ENVIRONMENT)
        name = found[1] if found else ""
        bare = name.rstrip("*")
        if begins and (
            bare in self._verbatim_environments or commands.WITHOUT_PROSE_INSIDE.fullmatch(bare)
        ):
            closing = re.compile(rf"\\end\s*\{{{re.escape(name)}\}}")
            closed = closing.search(self._source, self._at, self._end)
            self._at = closed.end() if closed else self._end
            self._prose.keep(start, self._at, "X")
            if not closed:
                self._prose.skipped(start, f"this {name} is never ended: the rest is left alone")
            return
        self._prose.part()
        if begins and name in commands.ENVIRONMENT_KEYS:
            self._skip_arguments(commands.ENVIRONMENT_KEYS[name])
        elif begins:
            self._skip(_OVERLAY)
            self._guess_arguments()

    def _open_group(self) -> None:
        self._groups.append(("}", "inline"))

    def _close_group(self) -> None:
        _, kind = self._groups.pop()
        if kind == "block":
            self._prose.part()
        elif kind == "guessed":
            self._guess_arguments()

    def _next_argument(self) -> str:
        """The bracket that opens the next argument, if one follows."""
        gap = _ARGUMENT.match(self._source, self._at, self._end)
        return self._source[gap.end()] if gap else ""

    def _skip_arguments(self, most: int | None = None) -> None:
        """Pass over optional arguments, and so many others. With no number: all that touch."""
        skipped = 0
        while bracket := self._next_argument():
            is_apart = not self._source.startswith(bracket, self._at)
            if (skipped == most and (skipped or bracket == "{")) or (
                most is None and skipped and is_apart
            ):
                return
            before = self._at
            self._skip(_ARGUMENT)
            if bracket == "{":
                self._skip_group()
                skipped += 1
            elif not self._skip(_OPTION):
                self._at = before
                return

    def _skip_group(self) -> None:
        start, depth = self._at, 0
        for token in _GROUP_TOKEN.finditer(self._source, start, self._end):
            depth += (token[0] == "{") - (token[0] == "}")
            if depth == 0:
                self._at = token.end()
                return
        self._at = self._end
        self._prose.skipped(start, "this brace is never closed: the rest is left alone")

    def _skip(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._source, self._at, self._end):
            self._at = found.end()
        return found
