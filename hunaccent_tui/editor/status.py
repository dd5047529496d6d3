"""The status line: the latest message, or else the proofreading's place, or skipped prose."""

from textual.widgets import Static

from core.toolkit import LiveDocument
from hunaccent_tui.editor.commands import COMMANDS, key_label
from hunaccent_tui.editor.messages import _, skipped
from hunaccent_tui.editor.settings import Keys
from hunaccent_tui.editor.wrapping import visible


class Status(Static):
    def __init__(self, live: LiveDocument, keys: Keys) -> None:
        super().__init__(id="status", markup=False)
        self._live, self._keys = live, keys
        self.message, self._look, self._revision = "", "", 0
        self._standing, self._shown = "", ("", "")

    def say(self, message: str, look: str = "") -> None:
        """It stays until the next edit or command. The look may be "error" or "notice"."""
        self.message, self._look, self._revision = message, look, self._live.revision
        self.follow()

    def add(self, message: str, look: str = "") -> None:
        self.say(f"{self.message} {message}".lstrip(), look or self._look)

    def stand(self, text: str) -> None:
        """It is shown whenever there is no message."""
        self._standing = text
        self.follow()

    def follow(self) -> None:
        if self._live.revision != self._revision:
            self.message, self._look = "", ""
        text, look = self.message or self._standing, self._look
        if (notices := self._live.notices) and not self._standing:
            notice = skipped(*notices[0], in_document=bool(self._live.accents_only))
            text, look = f"{text} {notice}".lstrip(), look or "notice"
        if (text, look) != self._shown:
            self._shown = text, look
            self.set_classes(look)
            self.update(visible(text))

    def key_for(self, command: str) -> str:
        if keys := self._keys[command]:
            return key_label(keys[0])
        return _('"{command}" in the palette').format(command=_(COMMANDS[command].title))
