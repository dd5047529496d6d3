"""The in-place chord's column of the table of programs: a real listener, pressed as hands do."""

import subprocess
from contextlib import contextmanager, suppress

from core.text.alphabet import HUNGARIAN
from tests.desktop.support import PNG, listening, press_in_place
from tests.displays import wait_until

# Qt keeps quiet unless asked to, or a screen reader runs. The browsers are left as they come.
VARIABLES = {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1"}
SELECT_FIRST = "select the text first"
PAGE = (
    "<h1>Kedves kollégák</h1>"
    "<p>Nagyon <b>köszö</b>nöm a <b>virágot</b>, holnap <i>én</i> is jövök.</p>"
    "<p>Ez az <b>első</b> könyv.</p><p>Holnap találkozunk.</p>"
)
LINES = (
    "Kedves kollégák",
    "Nagyon köszönöm a virágot, holnap én is jövök.",
    "Ez az első könyv.",
    "Holnap találkozunk.",
)
TEXT = "\n".join(LINES)
BARE = HUNGARIAN.strip(TEXT)


def span(first, last=None):
    """From the start of one stretch of the text to the end of another."""
    last = last or first
    return TEXT.index(first), TEXT.index(last) + len(last)


# Each with the stretch that is to be restored.
CARETS = {TEXT.index("rágot"): span(LINES[1]), len(TEXT): span(LINES[3])}
SELECTIONS = (span(LINES[1]), span("a virágot", "én"), span("első"), span(TEXT))


@contextmanager
def pressing(display):
    """Gives a function that presses the chord, and returns the notification's text."""
    display.copy(PNG, "image/png")
    with listening(stderr=subprocess.STDOUT, env=display.env) as listener:

        def press():
            answer = press_in_place(display, listener)
            assert display.paste_bytes("image/png") == PNG, f"the clipboard changed: {answer}"
            return answer.strip()

        yield press


def try_chord(host, press, selection, restored):
    """Gives "works", or why it declined. Either way, nothing but those accents has changed."""
    host.fill(HUNGARIAN.strip(PAGE))
    formatted = host.formatted()
    host.select(*selection)
    answer = press()
    reason, declined, _ = answer.removeprefix("hunaccent-clip: ").partition("; nothing was changed")
    start, end = (0, 0) if declined else restored
    expected = BARE[:start] + TEXT[start:end] + BARE[end:]
    with suppress(AssertionError):
        wait_until(lambda: host.text() == expected)
    assert host.text() == expected, answer
    assert HUNGARIAN.strip(host.formatted()) == formatted, answer
    return reason if declined else "works"


def outcomes(host, press):
    """Those with nothing selected, and those with a selection."""
    return (
        {try_chord(host, press, (caret,), paragraph) for caret, paragraph in CARETS.items()},
        {try_chord(host, press, selection, selection) for selection in SELECTIONS},
    )


@contextmanager
def chord_ready(display):
    """Gives the variables for the programs, and a function from a host to its cell's words."""

    def words(found):
        return "; ".join(it if it == "works" else f'declines: "{it}"' for it in sorted(found))

    with pressing(display) as press:

        def cell(host):
            without, selected = map(words, outcomes(host, press))
            return without if without == selected else f"{without}; on a selection, {selected}"

        yield VARIABLES, cell
