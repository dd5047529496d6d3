"""Whatever a named format is given, it maps its prose back faithfully."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.formats.prose import NOWHERE
from tests.formats.marked import marked, read

ENDINGS = """py js c sh json ipynb yaml toml ini properties po csv xml tex bib rst srt ass html
    php blade.php cshtml vue svelte astro tpl twig md mdx org gitmessage"""
FRAGMENTS = [
    *"\"'`\\{}[]()<>#%$&@*_|=:;,-/ \t\r\n\ufeff\x00\u2028ő",
    *('"""', "\n\n", "\n  ", "Egy kerek", "e", "// ", "/*", "*/", ".. ", "::", "\n===\n", "`_"),
    *('msgid "e"\nmsgstr "', "@book{e, title = {", "\\footnote{", "\\begin{", "\\def\\e", "\\'e"),
    *("<p>", "</p>", "<?php ", "?>", "@if (e) {", "@:", "{{", "}}", "<template>", "</template>"),
    *("<script>", "</script>", "<a title=", "<td>", "<pw>", "---\n", "title: ", "\n* ", "[[e]]"),
    *("0:01 --> 0:02\n", "Dialogue: ,,,,,,,,,", '{"e": "', "e: ", 'e = "', "\\u00e", "\\ud83d"),
]


@pytest.mark.parametrize("ending", ENDINGS.split())
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_prose_is_a_copy_of_distinct_characters(ending, source):
    prose = read(source, f"a.{ending}", strings=True)
    offsets = prose.offsets_of(0, len(prose.text))
    copied = [(at, letter) for at, letter in zip(offsets, prose.text, strict=True) if at != NOWHERE]
    assert len({at for at, _ in copied}) == len(copied)
    assert all(source[at] == letter or source[at] in "\r\n\0" for at, letter in copied)
    restored = marked(source, f"a.{ending}", strings=True)
    assert restored.replace("é", "e").replace("É", "E") == source
