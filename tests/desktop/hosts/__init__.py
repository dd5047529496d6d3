"""Other people's programs on a private display, each with a text that a test sets and reads back.

    with open_host("firefox", display, tmp_path) as host:
        host.show("quill")
        host.fill("<h1>Cim</h1><p>Nagyon <b>jo</b>.</p>")
        host.text()  # "Cim\\nNagyon jo."

Each program has a script here that answers the same commands.
"""

import re
from contextlib import contextmanager

from tests.desktop.hosts import browsers, native
from tests.desktop.programs import give_focus
from tests.displays import wait_until

WEB_EDITORS = ("textarea", "quill", "prosemirror", "lexical", "codemirror")
EDITORS = {
    "gtk3": ("page",),
    "gtk4": ("page",),
    "qt": ("page",),
    "writer": ("page",),
    "firefox": WEB_EDITORS,
    "chromium": WEB_EDITORS,
}
PATIENCE = 180  # seconds, for a large program to start on a busy machine


class Host:
    """`call(command, *arguments)` reaches the program's script."""

    def __init__(self, name, display, call):
        self.name, self.display, self.call = name, display, call

    def raise_window(self):
        self.call("is_active")  # Fails at once if the script has.
        give_focus(self.display, "--name", f"^{self.name}-host", seconds=PATIENCE)
        wait_until(lambda: self.call("is_active"), PATIENCE)

    def show(self, editor):
        """Put a new, empty editor of that kind on a browser's page."""
        if editor in WEB_EDITORS:
            self.call("show", editor)

    def fill(self, html):
        """Set the text from `h1`, `p`, `b` and `i`, and focus it with the caret at its end.

        Plain editors get the text alone. The other fields are emptied.
        """
        paragraphs = _paragraphs(html)
        text = "\n".join("".join(text for _, text in runs) for _, runs in paragraphs)
        self.call("fill", {"html": html, "paragraphs": paragraphs, "text": text})
        wait_until(lambda: self.text() == text)
        self.select(len(text))

    def select(self, start, end=None):
        """Focus the editor, with the caret or a selection at these offsets of `text()`."""
        self.call("select", start, start if end is None else end)

    def text(self):
        """With a line feed between paragraphs. What an input method holds open may be in it."""
        return self.call("text")

    def formatted(self):
        """The text with all its formatting, as a string in the program's own terms."""
        return self.call("formatted")

    def focus(self, field):
        """Go to `line` or `password`, which follow the editor everywhere but in Writer."""
        self.call("focus", field)

    def fields(self):
        """The text of `line` and `password`, and under `sent` what Enter has sent from `line`."""
        return self.call("fields")


@contextmanager
def open_host(name, display, folder, **variables):
    """Start one of `EDITORS`' programs, with these in its environment, and give it the focus."""
    start = browsers.start if EDITORS[name] == WEB_EDITORS else native.start
    with start(name, folder, display.env | variables) as call:
        host = Host(name, display, call)
        host.raise_window()
        host.show(EDITORS[name][0])
        yield host


def _paragraphs(html):
    """`<p>a <b>b</b></p>` is `[("p", [("", "a "), ("b", "b")])]`."""
    return [
        (tag, re.findall(r"(?:<([bi])>)?([^<]+)(?:</[bi]>)?", content))
        for tag, content in re.findall(r"<(h1|p)>(.*?)</\1>", html)
    ]
