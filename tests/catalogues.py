"""`python -m tests.catalogues NAME` adds new messages to a .po file and compiles its .mo file."""

import ast
import io
import re
import sys
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

_ROOT = Path(__file__).parents[1]
NAMES = ("core", "editor", "desktop", "lsp")
# In core, an error and `console.report` mark their message too, and so do an option's words.
_MARKERS = ("_", "later", "ngettext")
_CORE_MARKERS = (
    "HunaccentError",
    "ModelError",
    "NotTextError",
    "BinaryError",
    "IgnoredFolderError",
)
_OPTION_WORDS = ("help", "metavar", "title")
# Others word these: the system's commonest errors, and argparse.
_FOREIGN = (
    "Permission denied",
    "Operation not permitted",
    "No space left on device",
    "No such file or directory",
    "Is a directory",
    "Not a directory",
    "File name too long",
    "Input/output error",
    "Read-only file system",
    "usage: ",
    "positional arguments",
    "options",
    "show this help message and exit",
    "show program's version number and exit",
    "%(prog)s: error: %(message)s\n",
    "argument %(argument_name)s: %(message)s",
    "unrecognized arguments: %s",
    "not allowed with argument %s",
    "ignored explicit argument %r",
    "the following arguments are required: %s",
    "expected one argument",
    "expected at least one argument",
    "ambiguous option: %(option)s could match %(matches)s",
    "invalid %(type)s value: %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)",
)


def as_tuple(value):
    """A message's forms: one, or a singular and a plural."""
    return (value,) if isinstance(value, str) else tuple(value)


def po_path(name):
    package = "core/programs" if name == "core" else "hunaccent_tui"
    return _ROOT / package / "locale" / "hu" / "LC_MESSAGES" / f"{name}.po"


def calls_in(name):
    """Each call in a catalogue's package, with its file and the name of what it calls."""
    package = _ROOT / ("core" if name == "core" else f"hunaccent_tui/{name}")
    for path in sorted(package.rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
            yield path.relative_to(_ROOT), ast.unparse(call.func), call


def marked(name):
    """The expressions that stand where a message belongs: one, or a singular and a plural."""
    for path, called, call in calls_in(name):
        is_core_marker = called in (*_CORE_MARKERS, "console.report")
        if call.args and (called in _MARKERS or (name == "core" and is_core_marker)):
            yield path, call.args[: 2 if called == "ngettext" else 1]
        if name == "core" and path.parts[1] in ("cli", "programs"):
            yield from ((path, [each.value]) for each in call.keywords if each.arg in _OPTION_WORDS)
        if name == "core" and called.rpartition(".")[2] in ("skipped", "Notice"):
            yield path, call.args[1:]


def has_words(template):
    return bool(re.search(r"[A-Za-z]{2}", re.sub(r"\{.*?\}", "", template)))


def messages_in_source(name):
    template = Catalog(project="Hunaccent")
    for _path, nodes in marked(name):
        forms = tuple(node.value for node in nodes if isinstance(node, ast.Constant))
        if forms and has_words(forms[0]):
            template.add(forms if len(forms) > 1 else forms[0])
    for message in _FOREIGN if name == "core" else ():
        template.add(message)
    return template


def read(name):
    return pofile.read_po(io.BytesIO(po_path(name).read_bytes()), locale="hu")


def compiled(catalogue):
    data = io.BytesIO()
    mofile.write_mo(data, catalogue)
    return data.getvalue()


def update(name):
    path = po_path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        header = (
            f"Content-Type: text/plain; charset=utf-8\\nProject-Id-Version: Hunaccent {name}\\n"
        )
        path.write_text(f'# Model-written.\nmsgid ""\nmsgstr "{header}"\n')
    catalogue = read(name)
    catalogue.update(messages_in_source(name), no_fuzzy_matching=True, update_creation_date=False)
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = "none"
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True)
    catalogue = read(name)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    for message in catalogue:
        if not all(as_tuple(message.string)):
            print("not translated:", message.id)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        update(name)
