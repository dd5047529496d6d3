"""A GTK window with fields of several kinds, for the system's Python, which has PyGObject.

It answers each line of JSON on standard input, `[command, arguments...]`, with a line of its own.
"""

import json
import sys
import time

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

GLib.set_prgname("notes")
view = Gtk.TextView(wrap_mode=Gtk.WrapMode.WORD, left_margin=8, top_margin=8)
page = view.get_buffer()
fields = {
    "page": view,
    "line": Gtk.Entry(),
    "password": Gtk.Entry(visibility=False),
    "pin": Gtk.Entry(input_purpose=Gtk.InputPurpose.PIN),
    "url": Gtk.Entry(input_purpose=Gtk.InputPurpose.URL),
    "email": Gtk.Entry(input_purpose=Gtk.InputPurpose.EMAIL),
    "terminal": Gtk.Entry(input_purpose=Gtk.InputPurpose.TERMINAL),
    "fixed": Gtk.Entry(editable=False),
    "full": Gtk.Entry(max_length=36),
}
state = {"open": "", "sent": [], "changed_at": 0, "first_shown_at": 0, "keys": 0}


def text_of(name):
    return page.props.text if name == "page" else fields[name].get_text()


def fill(name, text, start=None, end=None, bold=False):
    """Focus a field, with its text selected from `start` to `end`, or the caret at the end."""
    start, end = (len(text) if at is None else at for at in (start, end))
    fields[name].grab_focus()
    if name == "page":
        page.set_text(text)
        if bold:
            page.apply_tag(page.create_tag(weight=700), *page.get_bounds())
        page.select_range(page.get_iter_at_offset(end), page.get_iter_at_offset(start))
    else:
        fields[name].set_text(text)
        fields[name].select_region(start, end)
    state.update(sent=[], keys=0)


def selection(name):
    if name == "page":
        marks = (page.get_selection_bound(), page.get_insert())
        return sorted(page.get_iter_at_mark(mark).get_offset() for mark in marks)
    return list(fields[name].get_selection_bounds()) or [fields[name].get_position()] * 2


def bold_text():
    places = map(page.get_iter_at_offset, range(page.get_char_count()))
    return "".join(at.get_char() for at in places if at.get_tags())


def copy_image():
    picture = Gdk.pixbuf_get_from_window(window.get_window(), 0, 0, 60, 40)
    Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).set_image(picture)


COMMANDS = {
    "fill": fill,
    "text": text_of,
    "selection": selection,
    "bold_text": bold_text,
    "copy_image": copy_image,
    "focus": lambda name: fields[name].grab_focus(),
    "set_caret": lambda: fields["line"].set_position(-1),
    "state": state.get,
    "reset": lambda: state.update(first_shown_at=0),
    "is_active": lambda: window.is_active(),
    "only": lambda name: [field.hide() for other, field in fields.items() if other != name] and 0,
}


def answer(*_):
    if not (line := sys.stdin.readline()):
        return Gtk.main_quit()
    command, *arguments = json.loads(line)
    print(json.dumps(COMMANDS[command](*arguments)), flush=True)
    return True


def note_change(**news):
    now = time.monotonic()
    state.update(news, changed_at=now, first_shown_at=state["first_shown_at"] or now)


def on_key(_, event):
    state["keys"] += event.keyval not in (Gdk.KEY_Control_L, Gdk.KEY_Shift_L)


def send(entry):
    state["sent"].append(entry.get_text())
    entry.set_text("")


box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for field in fields.values():
    box.pack_start(field, field is view, True, 0)
    field.connect("preedit-changed", lambda _, text: note_change(open=text))
fields["line"].connect("activate", send)
page.connect("changed", lambda _: note_change())
window = Gtk.Window(title="Notes", default_width=500, default_height=400, child=box)
window.connect("key-press-event", on_key)
window.show_all()
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, answer)
Gtk.main()
