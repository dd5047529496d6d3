"""Takes the README's picture of the page: `python -m assets.page DIR`, after building in DIR.

The other widths, languages and colour schemes go into DIR, to be looked at.
"""

import itertools
import shutil
import sys
import tempfile
from pathlib import Path

from tests.browser import browsers, site
from tests.browser.page import Page

MESSAGE = """Szia Anna!

Koszonom szepen a meghivast, nagyon orulok neki. Penteken kesobb erkezem, mert meg be kell \
ugranom a konyvtarba.

Melyik busz megy hozzatok? Nezd meg a szamat!

Udv, Mate"""
SUBTITLES = """1
00:00:01,000 --> 00:00:04,000
Nem ertem, miert nem szoltal elobb.

2
00:00:05,000 --> 00:00:08,000
Az a kor nagyon nehez volt, de a vegen megerte.
"""


def main(folder):
    with (
        site.serve(folder / "page") as server,
        browsers.start("chromium", ["--hide-scrollbars"]) as browser,
        tempfile.TemporaryDirectory() as scratch,
    ):
        page = Page.opened(browser, server.address).ready()
        page.paste(MESSAGE)
        page.wait_for("document.querySelector('.doubtful')?.textContent")
        (subtitles := Path(scratch, "film.srt")).write_text(SUBTITLES)
        page.open_file(subtitles)
        page.click("#next-doubt")
        page.wait_for("document.querySelector('#spellings').children.length")
        for width, language, scheme in itertools.product(
            (360, 1280), ("hu", "en"), ("light", "dark")
        ):
            page.resize(width, 800)
            page.speak(language)
            page.run("document.querySelector('#text').focus()")
            feature = {"name": "prefers-color-scheme", "value": scheme}
            page.devtools("Emulation.setEmulatedMedia", features=[feature])
            page.wait_for(
                "/Doubtful/.test(document.querySelector('#doubt-number').textContent) == it",
                it=language == "en",
            )
            page.screenshot(folder / f"{width}-{language}-{scheme}.png", origin="document")
    shutil.copy(folder / "1280-hu-light.png", Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
