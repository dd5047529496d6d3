"""GTK 3 or 4, by its argument. It answers each line of JSON, `[command, arguments...]`."""

import json
import os
import sys

import gi

VERSION = sys.argv[1]
gi.require_version("Gtk", f"{VERSION}.0")
os.environ["GSK_RENDERER"] = "cairo"
from gi.repository import GLib  # noqa: E402

GLib.set_prgname("notes")
from gi.repository import Gtk, Pango  # noqa: E402

view = Gtk.TextView(wrap_mode=Gtk.WrapMode.WORD, vexpand=True)
page = view.get_buffer()
page.create_tag("b", weight=Pango.Weight.BOLD)
page.create_tag("i", style=Pango.Style.ITALIC)
page.create_tag("h1", scale=1.5)
entries = {"line": Gtk.Entry(), "password": Gtk.Entry(visibility=False)}
sent = []


def fill(content):
    for entry in entries.values():
        entry.set_text("")
    sent.clear()
    page.set_text("")
    for number, (kind, runs) in enumerate(content["paragraphs"]):
        page.insert(page.get_end_iter(), "\n" if number else "")
        for style, text in runs:
            page.insert_with_tags_by_name(page.get_end_iter(), text, *{kind, style} - {"p", ""})


def select(start, end):
    view.grab_focus()
    page.select_range(page.get_iter_at_offset(end), page.get_iter_at_offset(start))


def formatted():
    places = map(page.get_iter_at_offset, range(page.get_char_count()))
    return " ".join(
        at.get_char() + "".join(f"<{tag.props.name}>" for tag in at.get_tags()) for at in places
    )


def send(entry):
    sent.append(entry.get_text())
    entry.set_text("")


COMMANDS = {
    "fill": fill,
    "select": select,
    "text": lambda: page.props.text,
    "formatted": formatted,
    "focus": lambda name: entries[name].grab_focus(),
    "fields": lambda: {name: it.get_text() for name, it in entries.items()} | {"sent": sent},
    "is_active": lambda: window.is_active(),
}


def answer(*_):
    command, *arguments = json.loads(sys.stdin.readline() or os._exit(0))
    try:
        print(json.dumps(COMMANDS[command](*arguments)), flush=True)
    except Exception as error:
        sys.exit(repr(error))
    return True


entries["line"].connect("activate", send)
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
window = Gtk.Window(title=f"gtk{VERSION}-host", default_width=600, default_height=400, child=box)
for widget in (view, *entries.values()):
    box.add(widget) if VERSION == "3" else box.append(widget)
window.show_all() if VERSION == "3" else window.present()
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, answer)
GLib.MainLoop().run()
