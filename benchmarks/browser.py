"""The page against its bars, in Chromium and Firefox.

    python -m hunaccent_tui.browser DIR
    python -m benchmarks.browser DIR TEXT...

Each TEXT is stripped, dropped on the page, and compared with `hunaccent restore`. The first also
gives what is typed. Timings take turns with their baselines, so only their ratios carry over.
"""

import argparse
import shutil
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import core
from hunaccent_tui.browser.building.releases import NUMPY, PYODIDE, fetched
from tests.browser import browsers, site
from tests.browser.page import Page, by_the_command

VISITS, ROUNDS, KEYS, PAUSE = 5, 4, 40, 70  # The pause is in milliseconds.
# Pyodide and NumPy as they are published.
BARE_WORKER = f"""import {{ loadPyodide }} from "./package/pyodide.mjs";
const pyodide = await loadPyodide({{ packages: [new URL("{NUMPY.file_name}", location).href] }});
pyodide.runPython("import numpy");
postMessage(0);"""
BARE_PAGE = """<!doctype html><script>self.done = new Promise((resolve) => {
new Worker("bare.js", {type: "module"}).onmessage = () => resolve(performance.now()) })</script>"""
# The same text area, with nothing behind it.
PLAIN_PAGE = """<!doctype html><meta charset=utf-8><link rel=stylesheet href=page.css><main>
<section id=writing class=card><div id=paper><textarea id=text spellcheck=false></textarea>"""
FIRST_ACCENT = """new Promise((resolve) => setInterval(() =>
    document.querySelector("#text").value.includes("ö") && resolve(performance.now()), 10))"""
# A message that is posted in a frame's callback arrives once that frame has been painted.
TIME_KEYS = """(self.times = [], addEventListener("keydown", ({timeStamp}) => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => times.push(performance.now() - timeStamp);
    requestAnimationFrame(() => port2.postMessage(0));
}, true))"""
FILL = """((area) => {
    times.length = 0;
    area.value = text;
    area.focus();
    area.dispatchEvent(new Event("input"));
})(document.querySelector("#text"))"""


def lay_out(built, folder):
    shutil.copytree(built / "page", folder / "page")
    with tarfile.open(fetched(PYODIDE)) as archive:
        archive.extractall(folder, filter="data")
    shutil.copy(fetched(NUMPY), folder)
    shutil.copy(built / "page" / "page.css", folder)
    for name, text in {
        "bare.js": BARE_WORKER,
        "bare.html": BARE_PAGE,
        "plain.html": PLAIN_PAGE,
    }.items():
        (folder / name).write_text(text)


def first_visit(browser, server, folder):
    server.asked.clear()
    page = Page.opened(browser, f"{server.address}page/")
    page.paste("Koszonom szepen.")
    page.run(FIRST_ACCENT)
    # The page stores itself for use offline from the first accent on.
    asked = [*server.asked, "/page/offline.js"]
    before = asked[: asked.index("/page/offline.js")]
    paths = [folder / f"{path[1:]}{'index.html' * path.endswith('/')}" for path in before]
    size = sum(path.stat().st_size for path in paths if path.exists())
    print(f"  before the first accent: {size / 1e6:.1f} MB")
    page.wait_for("!document.querySelector('#offline').hidden")
    return page


def second_visit(page, server):
    ours, bare = [], []
    for _ in range(VISITS + 1):
        page.go(f"{server.address}bare.html")
        bare.append(page.run("done"))
        page.run("sessionStorage['hunaccent.1.draft'] = JSON.stringify({text: 'Koszonom.'})")
        page.go(f"{server.address}page/")
        ours.append(page.run(FIRST_ACCENT))
    compare("second visit", median(ours[1:]), median(bare[1:]), "Pyodide with NumPy")


def key_to_paint(page, server, text):
    keys = " ".join(text[20_000:].split())
    with page.browser.tab(f"{server.address}plain.html") as tab:
        plain = Page(tab.browser, tab.context)
        for each in (page, plain):
            each.run(TIME_KEYS)
        for size in (0, 20_000):
            for each in (page, plain):
                each.send("browsingContext.activate")
                each.run(FILL, text=text[:size] + " ")
            for turn in range(ROUNDS):
                for each in (page, plain):
                    each.send("browsingContext.activate")
                    time.sleep(1)  # for the other tab's work to end
                    each.type(keys[turn * KEYS :][:KEYS], PAUSE)
            times = (mean(each.run("times")) for each in (page, plain))
            compare(f"key to paint, {size:,} characters", *times, "a plain text area")


def same_bytes(page, files, expected):
    for file, right in zip(files, expected, strict=True):
        print(
            f"  {file[0]}: {'the same bytes' if page.drop_each([file]) == [right] else 'DIFFERS'}"
        )


def compare(name, ours, theirs, baseline):
    print(f"  {name}: {ours:,.1f} ms, {ours / theirs:.2f}× {baseline} ({theirs:,.1f} ms)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path)
    parser.add_argument("texts", type=Path, nargs="+")
    parser.add_argument("--only", choices=("bytes", "visit", "keys"), action="append")
    parser.add_argument("--browser", choices=browsers.NAMES, action="append")
    args = parser.parse_args()
    parts = args.only or ("bytes", "visit", "keys")
    files = [(path.name, core.strip(path.read_text("utf-8")).encode()) for path in args.texts]
    with tempfile.TemporaryDirectory() as name, site.serve(folder := Path(name)) as server:
        lay_out(args.built, folder)
        expected = by_the_command(folder / "native", files)
        for browser_name in args.browser or browsers.NAMES:
            print(browser_name)
            with browsers.start(browser_name) as browser:
                page = first_visit(browser, server, folder)
                if "bytes" in parts:
                    same_bytes(page, files, expected)
                if "visit" in parts:
                    second_visit(page, server)
                if "keys" in parts:
                    key_to_paint(page, server, files[0][1].decode())


if __name__ == "__main__":
    main()
