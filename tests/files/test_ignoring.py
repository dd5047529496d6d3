"""A folder's walk leaves out just what `git check-ignore` names."""

import os
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.files.walking import IgnoredFolderError, walk

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

FOLDERS = ["", "a/", "a/a/", "a/b/", "a/b/a/", "b/", "b/a.txt/", "ab/"]
NAMES = ["c", "c.txt", "ab.md", "a-b", "ő", "#", "!c", "[c]", "c d", "D1"]
FILES = {folder + name for folder, name in product(FOLDERS, NAMES)}

ATOMS = [
    *"a b c d . - ő ! # ] [ * * ? .txt \\ \\! \\# \\[ \\c".split(),
    *"[a-c] [!a] [^c] [c-a] []c] [a-] [a\\-c] [a/b] [[:upper:]] [[:x:]] [[:c] [![:alpha:]]".split(),
    *(" ", "\\ "),
]
# In old releases of Git, two stars after letters cross folders, against its manual.
segments = st.lists(st.sampled_from(ATOMS), min_size=1, max_size=3).map("".join)
segments = segments.filter(lambda segment: "**" not in segment)
segments = segments | st.sampled_from(["*", "**", "a", "b", "*.txt"])
lines = st.builds(
    lambda start, parts, end: start + "/".join(parts) + end,
    st.sampled_from(["", "", "/", "!", "!/"]),
    st.lists(segments, min_size=1, max_size=3),
    st.sampled_from(["", "", "/", "\r"]),
)


def git(*arguments, **options):
    return subprocess.run(["git", *arguments], capture_output=True, **options).stdout


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git("init", check=True)
    for name in FILES:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


def assert_agrees(folder):
    names = b"\0".join(map(os.fsencode, FILES))
    ignored = os.fsdecode(git("check-ignore", "-z", "--stdin", input=names)).split("\0")
    try:
        walked = {Path(name).as_posix() for name in walk(folder or ".")}
    except IgnoredFolderError:
        walked = set()
    assert walked == {name for name in FILES if name.startswith(folder)} - set(ignored)


@settings(max_examples=120)
@given(*[st.lists(lines, max_size=4)] * 3, st.sampled_from(FOLDERS))
@example(["*", "!*/", "!*.txt"], [], [], "a/")
@example(["a/**", "!a/b/", "!c"], ["!*.md"], [], "a/b/")
@example(["/*", "!/a", "/a/*", "!/a/b"], [], ["!c"], "a/a/")
def test_any_patterns(repository, top, inner, excluded, folder):
    Path(".git/info").mkdir(exist_ok=True)
    files = {".gitignore": top, "a/.gitignore": inner, ".git/info/exclude": excluded}
    for name, patterns in files.items():
        Path(name).write_bytes("\n".join(patterns).encode())
    assert_agrees("")
    assert_agrees(folder)


def test_the_user_s_settings_count(repository, tmp_path_factory):
    own = tmp_path_factory.mktemp("home") / "ignored"
    own.write_text("*.TXT\nd1\n")
    git("config", "core.excludesFile", own)
    for value in ("false", "true"):
        git("config", "core.ignoreCase", value)
        assert_agrees("")
    assert "c.txt" not in walk(".")


def test_many_stars_take_no_time(repository):
    Path("a" * 100).touch()
    Path(".gitignore").write_text("*a" * 30 + "*b\n" + "**/" * 50 + "x\n")
    assert "a" * 100 in walk(".")
