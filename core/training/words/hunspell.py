"""Asks the Hunspell spelling checker which spellings are words."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from core.basics.arrays import Array
from core.basics.errors import HunaccentError

_AT_ONCE = 200_000


def accepted(words: Sequence[str], dictionary: str | None, jobs: int) -> Array:
    """Which lower-case spellings are words or names. Without a dictionary, none is known to be."""
    if dictionary is None:
        return np.zeros(len(words), np.bool_)
    batches = (words[start : start + _AT_ONCE] for start in range(0, len(words), _AT_ONCE))
    found = Parallel(jobs, prefer="threads")(delayed(_check)(some, dictionary) for some in batches)
    good = set().union(*found)
    return np.array([word in good for word in words], np.bool_)


def stems(dictionary: str, jobs: int) -> list[str]:
    """The words that the dictionary lists, without its bound stems and forbidden spellings."""
    loaded = _run(dictionary, "-D", "").stderr.splitlines()
    path = next(Path(line) for line in loaded if line.endswith(".dic"))
    # After a first line with their number, an entry is a word, a slash and its flags.
    entries = path.read_text("utf-8", "replace").splitlines()[1:]
    listed = sorted({word for entry in entries if (word := re.split("[/\t]", entry)[0]).isalpha()})
    return list(compress(listed, accepted([word.lower() for word in listed], dictionary, jobs)))


def require(dictionary: str) -> None:
    if shutil.which("hunspell") is None:
        raise HunaccentError("this training needs the hunspell program and its dictionary")
    _check(["a"], dictionary)


def _check(words: Sequence[str], dictionary: str) -> set[str]:
    # Hunspell takes a capitalised spelling for a common word and for a name alike.
    lines = "".join(word.capitalize() + "\n" for word in words)
    return set(_run(dictionary, "-G", lines).stdout.lower().split())


def _run(dictionary: str, option: str, lines: str) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", dictionary, option],
        input=lines,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    )
    if result.returncode:
        raise HunaccentError("hunspell failed: {reason}", reason=result.stderr.strip())
    return result
