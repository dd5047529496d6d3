"""Whether a file as a whole is shown to be Hungarian. If it is not, nothing in it changes."""

import re
from enum import Enum, auto

import numpy as np

from core.basics.arrays import covered
from core.text.languages import LanguageStatistics, Sentences, are_own, leans_foreign, own_words
from core.text.protected.skeleton import MARK, are_letters
from core.text.protected.steps import compiled

# Plain text streams, so it is judged by its first characters.
SAMPLE = 200_000
_FOREIGN_WORDS_PER_OWN = 20
_LOOKALIKES = 2  # Words such as "README" and "json" pass for Hungarian, whose manuals hold many.
_NAME_WORDS = 3
_COMMENT_LINE = r"^ [ \t]*+ (?: [\#;] | // ) .*+"
_LINE_WITH_WORDS = r"^ [^A-Za-z\n]*+ [A-Za-z] .*+"
# It opens with a sign or with a tag in capitals, or holds a sign that no letter or note has.
_LINE_OF_SYNTAX = r"""
    [ \t]*+ (?: [:@%!/\\] | [\[.][a-z] | (?:\d++[ ])? [A-Z][A-Z\d]{1,3} (?![\w.,:!?-]) )
  | .*? (?: [=|{}] | -> | \[\[ )
"""
_FEW_LINES_OF_SYNTAX = 2
_LINES_PER_LINE_OF_SYNTAX = 4
# Without its carons and hooks, Czech or Slovak can pass for Hungarian. Ő and ű are left out.
_WORD_OF_A_NEIGHBOUR = r"[ýÝ\u0100-\u014f\u0152-\u016f\u0172-\u017f]\w*"


class Proof(Enum):
    """How much a text must show before any of it changes."""

    NONE = auto()  # A pipe or the clipboard: each sentence is judged alone.
    NOT_FOREIGN = auto()  # The user has named the format, or is typing.
    ANY_HUNGARIAN = auto()  # The user is typing in a programmer's file, which may be English.
    SOME_HUNGARIAN = auto()  # A file of a known kind.
    A_HUNGARIAN_SENTENCE = auto()  # Such a file, if the user named only its folder.
    MOSTLY_HUNGARIAN = auto()  # A file of an unknown kind.


def is_proved(
    proof: Proof, statistics: LanguageStatistics, sentences: Sentences, text: str, skeleton: bytes
) -> bool:
    """`sentences` are those of the text's skeleton that no guard protects."""
    if proof is Proof.NONE:
        return True
    own = int(sentences.counts[are_own(sentences)].sum())
    if proof is Proof.MOSTLY_HUNGARIAN:
        # A word or two with no full stop are as likely to be names in a list.
        stops = np.frombuffer(skeleton + b" ", np.uint8).take(sentences.ends)
        is_sentence = (sentences.counts > 2) | np.isin(stops, list(b".!?"))
        # Comments show that the lines between them are for a program.
        comments = [comment.span() for comment in compiled(_COMMENT_LINE).finditer(skeleton)]
        is_sentence &= ~covered(comments, len(skeleton)).take(sentences.starts)
        in_prose = sentences.counts[is_sentence & (sentences.weights < 0)].sum()
        words = len(compiled("[A-Za-z]++").findall(skeleton))
        return not words or (own > 0 and 2 * in_prose > words and not _has_syntax(skeleton))
    if proof is Proof.ANY_HUNGARIAN:
        return own > 0
    if proof is Proof.A_HUNGARIAN_SENTENCE and not own:
        return False
    if not leans_foreign(sentences):
        return True
    if proof is Proof.NOT_FOREIGN:
        return own > 0
    enough = sentences.counts[sentences.weights > 0].sum() / _FOREIGN_WORDS_PER_OWN
    enough += len(re.findall(_WORD_OF_A_NEIGHBOUR, text))
    lookalikes = 1  # One word is never enough, however often it comes.
    if proof is Proof.A_HUNGARIAN_SENTENCE:
        enough += _LOOKALIKES
        lookalikes = _LOOKALIKES
    if _telling_words(sentences, skeleton) <= enough:
        return False
    return _has_more_own_words(lookalikes, statistics, sentences, skeleton)


def _has_more_own_words(
    than: int, statistics: LanguageStatistics, sentences: Sentences, skeleton: bytes
) -> bool:
    """Different ones: "test decode json" and "test encode json" have just one between them."""
    found: set[bytes] = set()
    is_own = are_own(sentences)
    for start, end in zip(sentences.starts[is_own], sentences.ends[is_own], strict=True):
        sentence = skeleton[start:end].replace(bytes([MARK]), b"").lower()
        found |= own_words(statistics, compiled("[a-z]++").findall(sentence))
        if len(found) > than:
            return True
    return False


def _has_syntax(skeleton: bytes) -> bool:
    """Prose may stand in a format that we cannot read, whose keys and labels must not change."""
    lines = compiled(_LINE_WITH_WORDS).findall(skeleton)
    marked = sum(compiled(_LINE_OF_SYNTAX).match(line) is not None for line in lines)
    return marked > max(_FEW_LINES_OF_SYNTAX, len(lines) / _LINES_PER_LINE_OF_SYNTAX)


def _telling_words(sentences: Sentences, skeleton: bytes) -> int:
    """The words of the Hungarian sentences. A long row of names counts as a short one."""
    codes = np.frombuffer(b" " + skeleton, np.uint8)
    is_letter = are_letters(codes)
    small_words = ((is_letter[1:] > is_letter[:-1]) & (codes[1:] >= ord("a"))).nonzero()[0]
    small = small_words.searchsorted(sentences.ends) - small_words.searchsorted(sentences.starts)
    counts = sentences.counts
    counts = np.where(2 * small < counts, np.minimum(counts, _NAME_WORDS), counts)
    return int(counts[are_own(sentences)].sum())
