"""Starts Writer with a profile in the current folder, and answers lines of JSON through UNO."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import uno
from com.sun.star.awt.FontSlant import ITALIC
from com.sun.star.awt.FontWeight import BOLD, NORMAL
from com.sun.star.awt.PosSize import POSSIZE
from com.sun.star.connection import NoConnectException
from com.sun.star.text.ControlCharacter import PARAGRAPH_BREAK

SETTINGS = {
    "org.openoffice.Office.Common/Misc": {"ShowTipOfTheDay": "false", "FirstRun": "false"},
    # Word completion collects words as time permits, so what Enter does would vary from run to run.
    "org.openoffice.Office.Writer/AutoFunction/Completion": {"Enable": "false"},
}
STYLES = {"h1": "Heading 1", "p": "Standard"}


def start():
    profile = Path("writer-profile").resolve()
    items = "".join(
        f'<item oor:path="/{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, values in SETTINGS.items()
        for name, value in values.items()
    )
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    )
    pipe = f"pipe,name=writer-host-{os.getpid()};urp;"
    options = [f"-env:UserInstallation={profile.as_uri()}", f"--accept={pipe}"]
    process = subprocess.Popen(
        ["soffice", *options, "--nologo", "--writer", "--norestore"],
        env=os.environ | {"SAL_USE_VCLPLUGIN": "gtk3"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    while process.poll() is None:
        try:
            return resolver.resolve(f"uno:{pipe}StarOffice.ServiceManager")
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("Writer did not start")


def fill(content):
    page.String = ""
    cursor = page.createTextCursor()
    for number, (kind, runs) in enumerate(content["paragraphs"]):
        if number:
            page.insertControlCharacter(cursor, PARAGRAPH_BREAK, False)
        cursor.setAllPropertiesToDefault()
        cursor.ParaStyleName = STYLES[kind]
        for style, text in runs:
            cursor.String = text
            cursor.setPropertiesToDefault(("CharWeight", "CharPosture"))
            if style == "b":
                cursor.CharWeight = BOLD
            if style == "i":
                cursor.CharPosture = ITALIC
            cursor.collapseToEnd()


def select(start, end):
    caret = document.CurrentController.ViewCursor
    caret.gotoStart(False)
    caret.goRight(start, False)
    caret.goRight(end - start, end > start)


def formatted():
    def letters(run):
        marks = "<b>" * (run.CharWeight > NORMAL)
        marks += "<i>" * (run.CharPosture == ITALIC)
        return "".join(letter + marks for letter in run.String)

    return "\n".join(
        f"[{it.ParaStyleName}{it.ListLabelString}]" + "".join(map(letters, it)) for it in page
    )


desktop = start().createInstance("com.sun.star.frame.Desktop")
# Asking for a new document while Writer is still starting can hang it.
while not hasattr(document := desktop.CurrentComponent, "Text"):
    time.sleep(0.2)
document.Title = "writer-host"
# Without a window manager it would be too small to show a second paragraph.
document.CurrentController.Frame.ContainerWindow.setPosSize(0, 0, 1000, 700, POSSIZE)
page = document.Text
COMMANDS = {
    "fill": fill,
    "select": select,
    "text": lambda: "\n".join(paragraph.String for paragraph in page),
    "formatted": formatted,
    "fields": dict,
    "is_active": lambda: (
        document.CurrentController.Frame.ComponentWindow.hasFocus()
        or document.CurrentController.Frame.isActive()
    ),
}
for line in sys.stdin:
    command, *arguments = json.loads(line)
    print(json.dumps(COMMANDS[command](*arguments)), flush=True)
