"""An editor, as far as a language server can tell. It shares no code with the server or pygls."""

import json
import re
import subprocess
import sys
from itertools import count
from queue import SimpleQueue
from threading import Thread

SERVER = [sys.executable, "-m", "hunaccent_tui.lsp"]
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_PATIENCE = 120  # seconds, for a busy machine
_LINE_END = re.compile(r"\r\n?|\n")


class Client:
    def __init__(self, command=(*SERVER, "--engine", "full"), encoding="utf-16"):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.encoding, self.notifications = encoding, []
        self._ids, self._answers, self._incoming = count(1), {}, SimpleQueue()
        Thread(target=self._listen, daemon=True).start()
        capabilities = {
            "general": {"positionEncodings": [encoding]},
            "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}},
        }
        self.greeting = self.answer(self.ask("initialize", capabilities=capabilities))
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with self.process:
            self.process.kill()

    def notify(self, method, **params):
        self._send({"method": method, "params": params})

    def ask(self, method, **params):
        self._send({"id": (number := next(self._ids)), "method": method, "params": params})
        return number

    def answer(self, number):
        self.wait_for(lambda: number in self._answers)
        return self._answers.pop(number)

    def request(self, method, **params):
        answer = self.answer(self.ask(method, **params))
        assert "error" not in answer, answer
        return answer["result"]

    def wait_for(self, condition):
        while not (found := condition()):
            message = self._incoming.get(timeout=_PATIENCE)
            assert message, "the server has ended"
            if "method" in message:
                self.notifications.append(message)
            else:
                self._answers[message["id"]] = message
        return found

    def told(self, method):
        return [it["params"] for it in self.notifications if it["method"] == method]

    def open(self, name, text="", language=""):
        return Buffer(
            self, name if ":" in name else f"file:///{next(self._ids)}/{name}", text, language
        )

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _listen(self):
        output = self.process.stdout
        try:
            while header := output.readline():
                while output.readline().strip():
                    pass
                self._incoming.put(json.loads(output.read(int(header.split(b":")[1]))))
        except ValueError:  # The pipe has been closed.
            pass
        self._incoming.put(None)


class Buffer:
    """A text with a caret, which stands at a "‸" or else at the end."""

    def __init__(self, client, uri, text, language):
        self.client, self.uri, self.version = client, uri, 1
        self.text, self.caret = text.replace("‸", ""), (text + "‸").index("‸")
        self.fixes = []  # the edits that undo each answer
        item = {"uri": uri, "languageId": language, "version": 1, "text": self.text}
        client.notify("textDocument/didOpen", textDocument=item)

    def position(self, offset):
        *above, line = _LINE_END.split(self.text[:offset])
        codec, size = _UNITS[self.client.encoding]
        return {"line": len(above), "character": len(line.encode(codec, "surrogatepass")) // size}

    def range(self, start, end):
        return {"start": self.position(start), "end": self.position(end)}

    def span(self, range):
        starts = [0, *(found.end() for found in _LINE_END.finditer(self.text))]
        codec, size = _UNITS[self.client.encoding]

        def offset(line, character):
            units = self.text[starts[line] :].encode(codec, "surrogatepass")[: character * size]
            return starts[line] + len(units.decode(codec, "surrogatepass"))

        return offset(**range["start"]), offset(**range["end"])

    def replace(self, start, end, new):
        change = {"range": self.range(start, end), "text": new}
        self.text = self.text[:start] + new + self.text[end:]
        self.caret += (len(new) - end + start) * (self.caret >= end)
        self.send(change)

    def send(self, *changes):
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.client.notify("textDocument/didChange", textDocument=document, contentChanges=changes)

    def insert(self, text):
        self.replace(self.caret, self.caret, text)

    def backspace(self, times=1):
        for _ in range(times):
            self.replace(self.caret - 1, self.caret, "")

    def type(self, keys):
        """Key by key, with each answer applied before the next key."""
        provider = self.client.greeting["result"]["capabilities"][
            "documentOnTypeFormattingProvider"
        ]
        triggers = [provider["firstTriggerCharacter"], *provider["moreTriggerCharacter"]]
        for key in re.findall(r"\r\n|.", keys, re.DOTALL):
            self.insert(key)
            if key[-1] in triggers:
                self.apply(self.client.answer(self.ask_on_type(key[-1]))["result"])
        return self.text

    def ask_on_type(self, key, position=None):
        return self.client.ask(
            "textDocument/onTypeFormatting",
            textDocument={"uri": self.uri},
            position=position or self.position(self.caret),
            ch=key,
            options={"tabSize": 4, "insertSpaces": True},
        )

    def apply(self, edits):
        spans = sorted(
            ((*self.span(it["range"]), it["newText"]) for it in edits or ()), reverse=True
        )
        if spans:
            self.fixes.append([(start, end, self.text[start:end]) for start, end, _ in spans])
        for span in spans:
            self.replace(*span)

    def undo_fix(self):
        for span in self.fixes.pop():
            self.replace(*span)

    def hints(self, until=lambda hints: True):
        """The messages by word, once there are some for this version that meet a condition."""

        def latest():
            reports = self.client.told("textDocument/publishDiagnostics")
            last = next((it for it in reversed(reports) if it["uri"] == self.uri), {})
            if last.get("version") != self.version:
                return None
            found = {
                self.text[slice(*self.span(it["range"]))]: it["message"]
                for it in last["diagnostics"]
            }
            return [found] if until(found) else None

        return self.client.wait_for(latest)[0]

    def actions(self, words, selected=False, **context):
        """By title, with the cursor on some words."""
        start = self.text.index(words)
        found = self.client.request(
            "textDocument/codeAction",
            textDocument={"uri": self.uri},
            range=self.range(start, start + len(words) * selected),
            context={"diagnostics": [], **context},
        )
        return {action["title"]: action for action in found}

    def do(self, action):
        for change in action.get("edit", {}).get("documentChanges", ()):
            assert change["textDocument"] == {"uri": self.uri, "version": self.version}
            self.apply(change["edits"])
        if command := action.get("command"):
            params = {"command": command["command"], "arguments": command["arguments"]}
            self.client.request("workspace/executeCommand", **params)

    def hover(self, word):
        position = self.position(self.text.index(word))
        found = self.client.request(
            "textDocument/hover", textDocument={"uri": self.uri}, position=position
        )
        return found and found["contents"]["value"]
