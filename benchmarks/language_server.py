"""How long the language server takes to answer a typed space, beside one that does nothing.

Run `python -m benchmarks.language_server`. The servers take turns, word by word, so that both
meet the same load. The time runs from sending the space to receiving the answer. On a busy
machine, waiting hides the differences, so the servers' processor time is given too (Linux only).
"""

import math
import statistics
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from tests.lsp.client import SERVER, Client

SHORT, LONG = 50, 5000  # lines
SENTENCES = (
    "Ez a fuggveny kiszamolja a vegosszeget es visszaadja a hivonak",
    "Ha a lista ures akkor hibat dobunk mert nincs mit osszeadni",
    "A kedvezmenyt csak egyszer szabad levonni kulonben elcsuszik a szamla",
) * 3
# A block of ten lines to repeat, and what opens a typed line.
FILES = {
    "a.py": (
        'def osszeg_{0}(tetelek):\n    """Összeadja a tételek árát."""\n    teljes = 0\n'
        "    for tetel in tetelek:\n        # A kedvezményt már levontuk.\n"
        "        teljes += tetel.ar\n    print('kesz', teljes)\n    return teljes\n\n\n",
        "# ",
    ),
    "a.ts": (
        "/** Összeadja a tételek árát. */\nfunction osszeg{0}(tetelek: Tetel[]) {{\n"
        "  let teljes = 0;\n  for (const tetel of tetelek) {{\n    // Már levontuk.\n"
        "    teljes += tetel.ar;\n  }}\n  return teljes;\n}}\n\n",
        "// ",
    ),
    "a.md": (
        "## A(z) {0}. lépés\n\nElőször telepítsd a csomagot, és nézd meg a `beallitas` értékét.\n"
        "Ha minden rendben van, indíthatod.\n\n```sh\nfuttat --most\n```\n\n\n",
        "",
    ),
}
NO_DOCUMENT = {
    "textDocument": {"uri": "untitled:none"},
    "position": {"line": 0, "character": 0},
    "ch": " ",
    "options": {"tabSize": 4, "insertSpaces": True},
}
DOES_NOTHING = """
from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

class Forgetful(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params): ...

server = LanguageServer("nothing", "1", protocol_cls={})
options = types.DocumentOnTypeFormattingOptions(" ", [])
server.feature(types.TEXT_DOCUMENT_ON_TYPE_FORMATTING, options)(lambda params: None)
server.start_io()
"""


def opened(client, name, lines):
    block = FILES[name][0]
    blocks = [block.format(number) for number in range(lines // 10)]
    blocks.insert(len(blocks) // 2, "‸\n\n")
    return client.open(name, "".join(blocks))


def processor_seconds(pid):
    """Of all of a process's threads, and of its lexers' processes."""
    seconds = 0
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        seconds += int((thread / "schedstat").read_text().split()[0]) / 1e9
        seconds += sum(map(processor_seconds, (thread / "children").read_text().split()))
    return seconds or math.nan


def time_of_space(buffer, word):
    for letter in word:
        buffer.insert(letter)
    position = buffer.position(buffer.caret)
    caret = {**position, "character": position["character"] + 1}
    # Working out positions is the editor's time. And the letters have long been taken in.
    buffer.client.answer(buffer.client.ask("textDocument/onTypeFormatting", **NO_DOCUMENT))
    used = processor_seconds(buffer.client.process.pid)
    started = time.perf_counter()
    buffer.send({"range": {"start": position, "end": position}, "text": " "})
    answer = buffer.client.answer(buffer.ask_on_type(" ", caret))
    elapsed = time.perf_counter() - started
    used = processor_seconds(buffer.client.process.pid) - used
    buffer.text = buffer.text[: buffer.caret] + " " + buffer.text[buffer.caret :]
    buffer.caret += 1
    buffer.apply(answer["result"])
    return elapsed, used


def report(label, times):
    short, long, idle, least = (1000 * statistics.median(own) for own in times)
    print(
        f"{label:15} {short:6.1f} {long:6.1f} {idle:6.1f} {least:10.1f} |"
        f" {long / short:10.2f} {long / idle:7.1f} {long / least:11.1f}"
    )


def main():
    with ExitStack() as stack:
        ours = stack.enter_context(Client(SERVER))
        plain, forgetful = (
            stack.enter_context(Client([sys.executable, "-c", DOES_NOTHING.format(protocol)]))
            for protocol in ("LanguageServerProtocol", "Forgetful")
        )
        print("Median ms a space; a forgetful pygls server does not even keep the text.")
        print(f"{SHORT:>22} {LONG:>6}  pygls  forgetful | long/short  /pygls  /forgetful")
        for name, (_, opening) in FILES.items():
            buffers = [opened(ours, name, SHORT), opened(ours, name, LONG)]
            for buffer in buffers:
                buffer.hints()
            buffers += [opened(plain, name, LONG), opened(forgetful, name, LONG)]
            times = [[] for _ in buffers]
            for sentence in SENTENCES:
                for index, word in enumerate(sentence.split()):
                    for buffer, own in zip(buffers, times, strict=True):
                        own.append(time_of_space(buffer, word if index else f"\n{opening}{word}"))
            assert all("kiszámolja a végösszeget" in buffer.text for buffer in buffers[:2])
            for column, kind in enumerate(("clock", "processor")):
                report(f"{name} {kind}", [[both[column] for both in own] for own in times])


if __name__ == "__main__":
    main()
