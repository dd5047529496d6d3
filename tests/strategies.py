"""Texts that mix Hungarian with everything that must survive beside it."""

import unicodedata

import numpy as np
import pytest
from hypothesis import strategies as st

from core.restorer import decider
from core.text.alphabet import HUNGARIAN

PIECES = [
    "meg",
    "el",
    "kerek",
    "sor",
    "a",
    "az",
    "es",
    "hogy",
    "nem",
    "fiuk",
    "Peter",
    "ORULOK",
    "koszonom",
    "vizszivattyuja",
    "tukorfurogep",
    "még",
    "kérek",
    "tükorfurogep",
    "Győző",
    "ÉS",
    "kerék",
    "Kovács",
    "the",
    "more",
    "of",
    "5-tol",
    "EU-bol",
    "2024",
    "ev2024",
    "pelda.hu",
    "`kod`",
    "<b>",
    "@eva",
    "café",
    "İ",
    "ß",
    "Привет",
    "東京",
    "😴",
    "❤️",
    ",",
    ".",
    "?",
    "-",
    "„",
    "(",
    "é",
    "ő",
    "ç",
    "́",
    "\xad",
    "\ufeff",
    "\x00",
]
GAPS = [" "] * 8 + ["", "", "\n", "\r\n", "\r", "\t", "\u00a0", "\u2028", " " * 40]

pieces = st.one_of(st.sampled_from(PIECES), st.text("aeiouáöőktlrsz", min_size=1, max_size=12))
prose = st.lists(st.tuples(pieces, st.sampled_from(GAPS)), max_size=30).map(
    lambda parts: "".join(piece + gap for piece, gap in parts)
)
texts = st.one_of(prose, prose, prose.map(lambda t: unicodedata.normalize("NFD", t)), st.text())


def assert_only_accents_added(typed, restored):
    assert len(restored) == len(typed)
    for index, (before, after) in enumerate(zip(typed, restored, strict=True)):
        if before != after:
            assert HUNGARIAN.bare_of[after] == before
            assert not unicodedata.combining(typed[index + 1 : index + 2] or " ")


def assert_pieces_change_nothing(restorer, text, size):
    whole = restorer.analyse(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decider, "PIECE", size)
        pieces = restorer.analyse(text)
    assert pieces.text == whole.text
    assert np.array_equal(pieces.positions, whole.positions)
    assert np.array_equal(pieces.probabilities, whole.probabilities)
