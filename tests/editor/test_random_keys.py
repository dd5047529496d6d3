"""Whatever is pressed, nothing breaks and undo leads back to the file."""

import random

import pytest
from textual import events
from textual.widgets import TextArea

from tests.documents.samples import docx, field, run
from tests.editor.session import editing, pressed, typed
from tests.live.fixed_restorer import FixedRestorer, SlowEngine

FILE = "kavet\tes 漢字 e\u0301s\r\n\n```\nkerek\n```\n" + "Szucs meg nem " * 12
TEXTS = ["kerek", " ", "\n", "Peter", "e\u0301", "😀", "`", "a" * 70, "meg nem "]
KEYS = [key for binding in TextArea.BINDINGS for key in binding.key.split(",")] + [
    *("tab", "shift+tab", "ctrl+t", "ctrl+o", "ctrl+n", "ctrl+b", "ctrl+r", "ctrl+g"),
    *("f2", "f4", "ctrl+down", "ctrl+end", "ctrl+shift+home"),
    *("ctrl+f", "alt+r", "f3", "escape", "enter", "alt+w", "alt+e", "ctrl+l", "f5"),
]


@pytest.mark.parametrize(("seed", "name"), enumerate(["note.txt", "note.md", "note.docx"]))
async def test_random_keys(tmp_path, seed, name):
    chooser = random.Random(seed)
    document = docx(run("kavet ke\u0301rek Szucs meg nem sor ") + field("REF a", run("sor")))
    data = document if name.endswith(".docx") else FILE.encode()
    (tmp_path / name).write_bytes(data)
    async with editing(tmp_path / name, (60, 15), lambda: FixedRestorer(SlowEngine())) as session:
        opened = session.text
        for _ in range(25):
            burst = [events.Paste(FILE)] * (chooser.random() < 0.2)
            for _ in range(4):
                burst += typed(chooser.choice(TEXTS)) + pressed(*chooser.choices(KEYS, k=3))
            await session.send(*burst)
        while session.app.live.history.latest:
            session.page.undo()
        assert session.text == opened
