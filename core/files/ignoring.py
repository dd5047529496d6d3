"""What Git ignores, by the rules of gitignore(5). Git compares bytes, and so does this."""

import codecs
import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

_POSIX_CLASSES = {
    b"alnum": rb"a-zA-Z0-9",
    b"alpha": rb"a-zA-Z",
    b"blank": rb" \t",
    b"cntrl": rb"\x00-\x1f\x7f",
    b"digit": rb"0-9",
    b"graph": rb"!-~",
    b"lower": rb"a-z",
    b"print": rb" -~",
    b"punct": rb"!-/:-@\[-`{-~",
    b"space": rb" \t\n\r",
    b"upper": rb"A-Z",
    b"xdigit": rb"0-9a-fA-F",
}
_CLASS = rb"\[: [^\]]* :\]"
_IN_BRACKETS = re.compile(
    rb"(?P<class> %b) | \\?(?P<low>.) (?: - \\?(?P<high>.) )?" % _CLASS, re.X | re.S
)
_TOKEN = re.compile(
    rb"""(?P<folders> (?<![^/]) (?: \*\*++ / )++ )
       | (?P<all_below> (?<![^/]) \*\*++ \Z )
       | (?P<star> \*++ )
       | (?P<any> \? )
       | \[ (?P<negated> [!^]?+ ) (?P<set> (?: %b | \\. | [^\\] ) (?: %b | \\. | [^\\\]] )*+ ) \]
       | (?P<literal> \\. | [^\\\[] )
       | (?P<unfinished> . )"""
    % (_CLASS, _CLASS),
    re.X | re.S,
)
_WITHOUT_TRAILING_SPACES = re.compile(rb"(?: [ ]*+ (?: \\.? | [^ ] ) )*+", re.X | re.S)
_NOTHING = b"(?!)"


class _Pattern(NamedTuple):
    folder: bytes  # Where it holds, with a slash at the end.
    paths: re.Pattern[bytes]  # Relative to that folder.
    folders_only: bool
    ignores: bool


class Ignored(NamedTuple):
    """The patterns that hold in one folder, the strongest last."""

    patterns: tuple[_Pattern, ...] = ()
    flags: re.RegexFlag = re.NOFLAG

    def within(self, folder: Path) -> Self:
        """The patterns one level down. A repository starts anew."""
        rules = self
        if os.path.exists(folder / ".git"):  # noqa: PTH110
            ignores_case = _ask_git(folder, "config", "--type=bool", "core.ignoreCase") == "true"
            rules = type(self)(flags=re.IGNORECASE if ignores_case else re.NOFLAG)
            for file in _exclude_files(folder):
                rules = rules._with(folder, file)
        return rules._with(folder, folder / ".gitignore")

    def holds(self, path: Path, is_folder: bool) -> bool:
        """Whether a path is ignored, given that the folders above it are not."""
        name = os.fsencode(path.as_posix())
        for folder, paths, folders_only, ignores in reversed(self.patterns):
            if (is_folder or not folders_only) and paths.fullmatch(name, len(folder)):
                return ignores
        return False

    def _with(self, folder: Path, file: Path) -> Self:
        lines = []
        if os.path.isfile(file):  # noqa: PTH113
            with suppress(OSError):  # Git too goes on without a file that it cannot read.
                lines = re.split(rb"\r?\n|\r\Z", file.read_bytes().removeprefix(codecs.BOM_UTF8))
        start = os.fsencode(folder.as_posix()).rstrip(b"/") + b"/"
        found = [_pattern(start, line, self.flags) for line in lines if line[:1] not in b"#"]
        return self._replace(patterns=(*self.patterns, *found))


def _exclude_files(repository: Path) -> list[Path]:
    """The user's own, and the repository's. Without Git, they are in their usual places."""
    settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111
    users = _ask_git(repository, "config", "--type=path", "core.excludesFile")
    own = _ask_git(repository, "rev-parse", "--git-path", "info/exclude")
    return [
        repository / (users or f"{settings}/git/ignore"),
        repository / (own or ".git/info/exclude"),
    ]


def _ask_git(repository: Path, *question: str) -> str:
    git = shutil.which("git")
    if not git or not Path(git).is_absolute():  # Windows would run one in the current folder.
        return ""
    with suppress(OSError):
        command = [git, "--git-dir", str(repository / ".git"), *question]
        answer = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        if answer.returncode == 0:
            return os.fsdecode(answer.stdout).removesuffix("\n")
    return ""


def _pattern(folder: bytes, line: bytes, flags: re.RegexFlag) -> _Pattern:
    trimmed = _WITHOUT_TRAILING_SPACES.match(line)
    assert trimmed
    glob = trimmed[0].removeprefix(b"!").removesuffix(b"/")
    at_any_depth = b"" if b"/" in glob else rb"(?:[^/]*+/)*+"
    paths = re.compile(at_any_depth + _regex(glob.removeprefix(b"/")), flags | re.DOTALL)
    return _Pattern(folder, paths, trimmed[0].endswith(b"/"), not line.startswith(b"!"))


def _regex(glob: bytes) -> bytes:
    """
    Up to the next star, the first fit is the best. An atomic group spares trying the others.

    >>> _regex(b"a*b*c")
    b'a(?>[^/]*?b)[^/]*?c'
    """
    parts: list[bytes] = []
    last_star = None
    for token in _TOKEN.finditer(glob):
        match token.lastgroup:
            case "folders":
                parts.append(rb"(?:[^/]*+/)*")
                last_star = None
            case "all_below":
                parts.append(b".*")
            case "star":
                if last_star is not None:
                    parts[last_star:] = [b"(?>%b)" % b"".join(parts[last_star:])]
                last_star = len(parts)
                parts.append(b"[^/]*?")
            case "any":
                parts.append(b"[^/]")
            case "set":
                parts.append(_set(token["set"], bool(token["negated"])))
            case "literal":
                parts.append(re.escape(token[0][-1:]))
            case _:
                return _NOTHING
    return b"".join(parts)


def _set(inside: bytes, is_negated: bool) -> bytes:
    members = []
    for found in _IN_BRACKETS.finditer(inside):
        if found["class"]:
            if (name := found["class"][2:-2]) not in _POSIX_CLASSES:
                return _NOTHING
            members.append(_POSIX_CLASSES[name])
        else:
            low, high = found["low"], found["high"] or found["low"]
            members.append(rb"\x%02x-\x%02x" % (low[0], max(low, high)[0]))
    return b"(?!/)[%b%b]" % (b"^" * is_negated, b"".join(members))
