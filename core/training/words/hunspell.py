"""Asks the Hunspell spelling checker which spellings are words."""

import os
import shutil
import subprocess
from collections.abc import Sequence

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


def require(dictionary: str) -> None:
    if shutil.which("hunspell") is None:
        raise HunaccentError("this training needs the hunspell program and its dictionary")
    _check(["a"], dictionary)


def _check(words: Sequence[str], dictionary: str) -> set[str]:
    # Hunspell takes a capitalised spelling for a common word and for a name alike.
    result = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", dictionary, "-G"],
        input="\n".join(word.capitalize() for word in words) + "\n",
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    )
    if result.returncode:
        raise HunaccentError("hunspell failed: {reason}", reason=result.stderr.strip())
    return set(result.stdout.lower().split())
