"""The in-place chord: restore the selection, or give one selected word its next spelling."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from core.toolkit import LONGEST_WORD, WORD, later
from hunaccent_tui.desktop import programs
from hunaccent_tui.desktop.clipboard import Clipboard
from hunaccent_tui.desktop.copies import Copy
from hunaccent_tui.desktop.errors import LeftAloneError, WouldLoseError
from hunaccent_tui.desktop.in_place.keyboard import Field, Focus, Keyboard
from hunaccent_tui.desktop.in_place.selection import Selection
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.waiting import wait_until

if TYPE_CHECKING:
    from hunaccent_tui.desktop.corrector import Corrector

RELEASE_SECONDS = 3.0

_REFUSALS = {
    Field.PASSWORD: later("this is a password field"),
    Field.TERMINAL: later("a terminal's text cannot be replaced"),
    Field.READ_ONLY: later("this text is read-only"),
}


def replace_selection(
    keyboard: Keyboard, clipboard: Clipboard, get_corrector: "Callable[[], Corrector]"
) -> str:
    """Restore the focused program's selection, and return what to tell the user."""
    focus = keyboard.focus()
    if focus is None:
        raise LeftAloneError(_("no program has the focus"))
    if programs.is_code_editor(focus.names):
        raise LeftAloneError(_("a paste may not replace in this editor: use the clipboard chord"))
    if programs.is_terminal(focus.names, focus.pid):
        raise LeftAloneError(_(_REFUSALS[Field.TERMINAL]))
    # All that can be done while the user lets go of the chord comes first.
    clipboard.prepare()
    corrector = get_corrector()
    field = _writable_field(keyboard, focus)
    selection = Selection(keyboard, clipboard, focus)
    if not wait_until(lambda: not keyboard.is_held(), RELEASE_SECONDS):
        raise LeftAloneError(_("the keys were not let go"))

    with selection:
        copy = selection.copy(field)
        if copy.is_incomplete:
            raise WouldLoseError
        word = copy.text.strip(" ")
        if selection.is_the_users and len(word) <= LONGEST_WORD and WORD.fullmatch(word):
            return _cycle(selection, copy, word, corrector)
        result = corrector.correct(copy)
        if result.loses_formatting:
            raise WouldLoseError
        # The program will paste a formatted version, where the words may be code.
        if result.is_changed and copy.is_formatted and result.others == copy.others:
            return _("The selection's formatting marks it as code; no word changed.")
        if result.is_changed:
            selection.replace(copy, result.text, result.others)
        return result.message


def _writable_field(keyboard: Keyboard, focus: Focus) -> Field:
    field = keyboard.field(focus)
    if field in _REFUSALS:
        raise LeftAloneError(_(_REFUSALS[field]))
    return field


def _cycle(selection: Selection, copy: Copy, word: str, corrector: "Corrector") -> str:
    spellings = corrector.spellings(word)
    if len(spellings) == 1:
        return _("This word has no other spelling.")
    index = (spellings.index(word) + 1) % len(spellings)
    result = corrector.respell(copy, word, spellings[index])
    if result.loses_formatting:
        raise WouldLoseError
    selection.replace(copy, result.text, result.others)
    selection.select_again(result.text)
    corrector.learn(spellings[index], instead_of=word)
    return _("Spelling {number} of {count}.").format(number=index + 1, count=len(spellings))
