"""Hints for the bare and the doubtful words, and notices of prose that was skipped."""

from itertools import islice

from lsprotocol import types

from core.toolkit import CORE_CATALOGUE, Hint, hints
from hunaccent_tui.lsp.messages import _
from hunaccent_tui.lsp.open_document import OpenDocument

SOURCE = "hunaccent"
_MOST_HINTS = 500  # Editors slow down with more. Those near the latest edit are kept.


def diagnostics(document: OpenDocument) -> list[types.Diagnostic]:
    found = [
        _hint(document.positions.range(hint.word), _message(hint), _code(hint))
        for hint in sorted(islice(hints(document.hosted), _MOST_HINTS))
    ]
    # Half-written code always has something unclosed, and that is no news in an English file.
    for line, why in document.hosted.live.notices if document.hosted.has_hungarian else ():
        start = types.Position(line - 1, 0)
        found.append(_hint(types.Range(start, start), CORE_CATALOGUE.gettext(why), "skipped"))
    return found


def _hint(range: types.Range, message: str, code: str) -> types.Diagnostic:
    return types.Diagnostic(range, message, types.DiagnosticSeverity.Hint, code, source=SOURCE)


def _code(hint: Hint) -> str:
    return "doubtful" if hint.is_doubtful else "bare"


def _message(hint: Hint) -> str:
    if not hint.differs:
        message = _("{word} is doubtful: another spelling may be meant")
    else:
        message = _("Perhaps {word}") if hint.is_doubtful else _("Should be {word}")
    return message.format(word=hint.word.text)
