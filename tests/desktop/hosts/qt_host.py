"""Qt's rich text editor. It answers each line of JSON, `[command, arguments...]`."""

import json
import os
import sys

from PyQt6.QtCore import QSocketNotifier
from PyQt6.QtGui import QTextCursor
from PyQt6.QtWidgets import QApplication, QLineEdit, QTextEdit, QVBoxLayout, QWidget

application = QApplication(["notes"])
page = QTextEdit()
entries = {"line": QLineEdit(), "password": QLineEdit(echoMode=QLineEdit.EchoMode.Password)}
sent = []


def fill(content):
    for entry in entries.values():
        entry.clear()
    sent.clear()
    page.clear()
    page.setHtml(content["html"])


def select(start, end):
    page.setFocus()
    cursor = page.textCursor()
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    page.setTextCursor(cursor)


def send():
    sent.append(entries["line"].text())
    entries["line"].clear()


COMMANDS = {
    "fill": fill,
    "select": select,
    "text": page.toPlainText,
    "formatted": lambda: page.toHtml().partition("<body")[2],
    "focus": lambda name: entries[name].setFocus(),
    "fields": lambda: {name: it.text() for name, it in entries.items()} | {"sent": sent},
    "is_active": lambda: window.isActiveWindow(),
}


def answer():
    command, *arguments = json.loads(sys.stdin.readline() or os._exit(0))
    print(json.dumps(COMMANDS[command](*arguments)), flush=True)


entries["line"].returnPressed.connect(send)
window = QWidget(windowTitle="qt-host")
layout = QVBoxLayout(window)
for widget in (page, *entries.values()):
    layout.addWidget(widget)
window.resize(600, 400)
window.show()
commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
commands.activated.connect(answer)
application.exec()
