"""Draws the editor's screenshots with the shipped model: python assets/screenshots.py"""

import asyncio
import os
import re
import tempfile
from functools import partial
from pathlib import Path

from textual import events

from core import Restorer
from core.programs import translation
from hunaccent_tui.editor import drafts
from hunaccent_tui.editor.app import Editor
from hunaccent_tui.editor.open_file import OpenFile
from hunaccent_tui.editor.settings import EditorSettings

LETTER = """\
Szia Gyozo!

Koszonom a segitseget, az arvizturo tukorfurogep vegre mukodik. A leirast \
feltettem a www.pelda.hu/kezikonyv oldalra, a code review jovo heten lesz.

Ha meg raersz, igyunk egy kavet csutortokon, vagy este egy sort"""
SENTENCE = "Tegnap Peter Jackson Pecsrol erkezett, es hozott nekunk egy hideg sort"

SAVED = """\
Kedves Anna!

Mégint késett a vonat, ezért csak délután érek oda. Addig kérlek, nézd át a szerződést, és \
szólj, ha valami nem világos. A számlát a jovo héten küldöm."""

# File name, language, theme, size, the file's text, pasted text, and the keys pressed after it.
SCENES = (
    ("editor.svg", "en", "textual-dark", (80, 12), "", LETTER, ["full_stop"]),
    ("editor-why.svg", "en", "textual-light", (80, 17), "", SENTENCE, ["full_stop", "f4"]),
    ("editor-hu.svg", "hu", "textual-dark", (80, 17), SAVED, "", ["ctrl+n", "f4"]),
)


async def screenshot(
    theme: str, size: tuple[int, int], saved: str, text: str, keys: list[str]
) -> str:
    file = OpenFile(Path("level.txt"), saved) if saved else OpenFile()
    editor = Editor(lambda: Restorer.for_writing(personal_words=False), file, EditorSettings(theme))
    editor.page.cursor_blink = False
    async with editor.run_test(size=size) as pilot:
        await editor.model_loaded()
        await editor.workers.wait_for_complete()
        editor.post_message(events.Paste(text))
        await pilot.press(*keys)
        await pilot.pause(1)
        while not editor.reader.idle or editor.live.changed_lines:
            await pilot.pause(0.5)
        picture = editor.export_screenshot()
    # A picture should not fetch fonts from the web, and some viewers drop leading spaces.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas")
    return picture.replace("<text ", '<text xml:space="preserve" ')


def main() -> None:
    for variable in ("NO_COLOR", "TMUX", "TERM_PROGRAM"):
        os.environ.pop(variable, None)
    for name, language, *scene in SCENES:
        translation.language = partial(str, language)  # whatever the user's settings say
        with tempfile.TemporaryDirectory() as folder:
            # The user's own draft must neither be shown nor taken over.
            drafts.drafts_folder = partial(Path, folder)
            picture = asyncio.run(screenshot(*scene))
        Path(__file__).with_name(name).write_text(picture, "utf-8")


if __name__ == "__main__":
    main()
