"""Whatever is pressed, nothing breaks and undo leads back to the file."""

import random

import pytest
from textual import events
from textual.widgets import TextArea

from tests.editor.session import editing, pressed, typed

FILE = "kavet\tes 漢字 e\u0301s\r\n\n```\nkerek\n```\n" + "Szucs meg nem " * 12
TEXTS = ["kerek", " ", "\n", "Peter", "e\u0301", "😀", "`", "a" * 70, "meg nem "]
KEYS = [key for binding in TextArea.BINDINGS for key in binding.key.split(",")] + [
    *("tab", "shift+tab", "ctrl+t", "ctrl+o", "ctrl+n", "ctrl+b", "ctrl+r", "ctrl+g"),
    *("f2", "f4", "ctrl+down", "ctrl+end", "ctrl+shift+home"),
]


@pytest.mark.parametrize("seed", range(2))
async def test_random_keys(tmp_path, seed):
    chooser = random.Random(seed)
    (tmp_path / "note.txt").write_bytes(FILE.encode())
    async with editing(tmp_path / "note.txt", size=(60, 15)) as session:
        for _ in range(25):
            burst = [events.Paste(FILE)] * (chooser.random() < 0.2)
            for _ in range(4):
                burst += typed(chooser.choice(TEXTS)) + pressed(*chooser.choices(KEYS, k=3))
            await session.send(*burst)
        while session.app.live.history.latest:
            session.page.undo()
        assert session.text == FILE
