"""Source code. In the samples, "é" marks the prose."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from core.basics.errors import HunaccentError
from core.restorer import Restorer
from core.stream import restore_stream
from tests.formats.marked import check, marked, notices, read

LANGUAGES = {
    "a.py": 'kerek = "ez # nem az"  # égy kérék',
    "a.js": "let kerek = `ez // nem`; // égy kérék\n/* még égy */ f(/ez \\/* nem/);",
    "a.ts": "/**\n * Égy kérék.\n */\nconst kerek: Kerek = 1;",
    "a.c": '#include "kerek.h"\n#if 0\nez nem megy\n#endif\nint e; /* égy */ // kéttő',
    "a.cpp": "f(/*meg=*/1); // égy",
    "a.java": 'class Kerek { // égy kérék\n  String e = "// nem"; }',
    "a.cs": "/// <summary>Égy kérék</summary>\n#region Ez nem\nclass Kerek {}\n#endregion",
    "b.cs": "// TODO(kerek): még égy",
    "a_test.go": "func ExampleE() {\n\t// Égy kérék.\n\te()\n\t// Output:\n\t// ez nem az\n}",
    "b.go": "// Package kerek égy csomag.\npackage kerek\n\n// Kerek égy kérék.\ntype Kerek int",
    "b.sql": "-- changeset kerek:egy\n-- rollback delete kerek\n-- Égy kérék",
    "c.sql": "-- name: kerek-egy\n-- Égy kérék\n-- :name kerek :? :*\n-- name: kerek :one",
    "b.js": '// égy kérék\n/* webpackChunkName: "kerek" */',
    "b.css": "/*\nText Domain: kerek\nTemplate: kerek\n\nÉgy kérék\n*/",
    "b.sh": "#$ -N kerek\n# égy kérék",
    "b.ps1": "#Requires -Modules Kerek\n# Égy kérék [default: kerek]",
    "a.go": "//go:embed kepek\n\n// Égy kérék.\nvar kerek = 1",
    "a.rs": "/// Égy kérék.\n/// ```\n/// kerek meg egy\n/// ```\nfn kerek() {} // még égy",
    "a.php": "<p>éz is</p><?php\n/** Égy kérék\n * @param int $kerek égy szém\n */\n$e = 1; # még",
    "a.rb": "# frozen_string_literal: true\n=begin\nÉgy kérék\n=end\nputs 'ez nem' # még",
    "a.pl": "my $kerek = 1; # égy kérék",
    "a.sh": "#!/usr/bin/env bash\necho ${#kerek} # égy kérék\ncat <<VEGE\n# ez nem\nVEGE",
    "a.sql": "SELECT nev FROM kerek; -- égy kérék\n/*+ egy index */ /* még égy */",
    "mysql.sql": "# égy kérék\nINSERT INTO `e` VALUES ('d\\'e -- ez nem'); -- még égy",
    "a.lua": "--[[ égy\nkérék ]]\nlocal e = 1 -- még égy",
    "a.hs": "{-# LANGUAGE Kerek #-}\n-- | Égy kérék\nkerek = 1 {- még égy -}",
    "a.pas": "{$define kerek}\n{ égy kérék }\nbegin (* még égy *) end.",
    "a.vb": "Dim kerek ' égy kérék\nREM még égy",
    "a.bat": "@echo off\nrem égy kérék\necho ez nem",
    "a.ps1": "<#\n.DESCRIPTION\nÉgy kérék\n.PARAMETER Kerek\nMég égy\n#>\n$e = 1 # éz",
    "a.r": "kerek <- 1 # égy kérék",
    "a.f90": "integer :: kerek ! égy kérék\n!$omp parallel",
    "a.css": ".kerek { content: 'Ez nem' } /* égy kérék */",
    "a.ex": '@doc """\nÉgy kérék.\n"""\ndef kerek, do: "Ez nem"',
    "a.clj": '(defn kerek "Égy kérék." [e] "Ez nem") ; még égy',
    "a.jl": '"""\nÉgy kérék.\n"""\nfunction e()\n\n"Ez nem"\nend',
    "a.erl": '-doc "Égy kérék".\ne() -> "Ez nem".',
    "a.el": '(defun kerek () "Ez az ertek")\n(defun e () "Égy kérék." 1)',
    "a.sty": "\\def\\kerek{Ez nem} % égy kérék",
    "Makefile": "# égy kérék\nkerek:\n\techo ez nem",
    "Dockerfile": "# syntax=docker/dockerfile\n# égy kérék\nFROM kerek",
    "CMakeLists.txt": "# égy kérék\nproject(kerek)",
    "requirements-dev.txt": "# égy kérék\nkerek",
    "A.PY": "kerek = 1  # égy kérék",
    "futtat": "#!/usr/bin/env python3\nkerek = 1  # égy kérék",
    None: "#!/bin/sh\nkerek ez nem # égy kérék",
}


@pytest.mark.parametrize("name", LANGUAGES)
def test_only_comments_and_docstrings_are_prose(name):
    check(LANGUAGES[name], name)


def test_a_docstring_is_the_first_statement_and_nothing_else():
    check(
        '''"""Égy kérék."""
f(
    """Ez nem az."""
)
"""Ez sem az."""
class Kerek:
    r\'\'\'Éz igén.\'\'\'
    def e(self, n: int = {1: "Ez nem"}) -> "Ez sem":
        # még égy
        "Éz is" " még éz"
    async def f(): """Ez nem""".format()
    def g(): b"Ez sem"
    def h(): f"Ez sem"
if kerek:
    """Ez sem az."""
''',
        "a.py",
    )


@pytest.mark.parametrize(
    "line",
    [
        "kerek = egy + meg",
        "kerek.teker(egy)",
        "teker(egy, meg)",
        "import kerek",
        "from kerek import egy",
        "for egy in kerekek:",
        "if egy and meg:",
        "return kerek",
        "kerek[egy] += 1",
        "egy, meg = meg, egy",
        "print('egy kerek meg egy')",
        "kerek = 1  # egy kerek meg egy",
        "var kerek;",
        "Kerek egy = new Kerek();",
        "} else {",
        "rm regi kepek",
        "SELECT nev, kerek FROM emberek",
        "noqa: E501",
        "type: ignore[kerek]",
        "pylint: disable=kerek",
        "-*- mode: kerek -*-",
        "vim: set et:",
        "region kerek",
        "endregion",
        "#endregion",
        "eslint-disable-next-line kerek",
        ">>> egy kerek",
        "@see kerek",
    ],
)
def test_code_and_pragmas_in_a_comment_stay(line):
    check(f"# Égy kérék.\n# {line}\n#\n# Még égy.", "a.py")


@pytest.mark.parametrize(
    "line",
    [
        "var égy kévését",
        "égy kérék (vagy kéttő)",
        "kérék(ék) féltétélé",
        "éz az élső lépés;",
        "TODO: kérék csérélésé",
        "mégjégyzés: éz kéll",
        "1 = égy kérék kéll",
        "python ném mégy",
    ],
)
def test_prose_that_resembles_code_is_prose(line):
    check(f"# {line}", "a.py")


def test_tags_names_and_examples_in_a_docstring_stay():
    check(
        '''def teker(kerek, meret):
    """Tékér égyét a `kerek` és a 'meret' szérint, mint a teker() is.

    :param int kerek: égy kérék
    :type kerek: kerek
    :raises Kerek: ha ném mégy

    Args:
        meret (egesz): a mérété
        egyeb: még égy

    meret : egesz
        A mérété.

    >>> teker(1)
    egy kerek

    Így kéll::

        teker egy kerek

    Végé.
    """
# teker(
#     kerek,
#     meret)
x = 1  # égy kérék  # noqa: E501
''',
        "a.py",
    )


def test_doc_tags_keep_their_names_and_types():
    check(
        """/**
 * Égy {@link Kerek kerek} és <code>egy meg</code>.
 * @param {Kerek} kerek égy kérék
 * @param [meret=1] - a mérété
 * @returns {Egesz} az érédmény
 * @throws Kerek ha ném mégy
 * @deprecated régi
 * @example
 * egy kerek
 * @module kerek
 */""",
        "a.js",
    )


def test_a_wrapped_comment_is_one_sentence():
    source = "# Meg\n# nem tudom.\n# Uj sor\n# - elem\nx = 1  # egy\ny = 2  # ketto\n"
    assert read(source, "a.py").text == "Meg nem tudom.\nUj sor\n- elem\negy\nketto\n"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'f("Égy kérék\\nmég", "kerek", b"Egy kerek", r"Egy kerek", e["Kerek"])'),
        ("a.py", 'e = {"Egy kerek": f"Égy {kerek if e else meg} kérék, %(nev)s"}'),
        ("a.py", 'e = "SELECT nev FROM kerek"'),
        ("a.js", "f('Égy kérék', `Még ${kerek} égy`, /Egy kerek/, {'Egy': 'Éz'})"),
        ("a.c", '#include "Egy kerek"\nf("Égy %e kérék\\t&Béé", \'e\');'),
        ("a.sh", 'echo "Égy $kerek még" `Egy kerek`\ncat <<Vege\nÉgy kérék\nVege'),
        ("a.php", '<?php echo "Égy $kerek még";'),
    ],
)
def test_strings_are_prose_on_request(name, source):
    check(source, name, strings=True)
    bare = source.replace("é", "e").replace("É", "E")
    assert marked(bare, name) == bare


def test_a_language_can_be_named():
    check("kerek = 1  # égy", "a.txt", format="python")
    check("kerek = 1  # égy", "a.txt", format="py")
    check("kerek = 1  # égy", "a.py", format="code")
    with pytest.raises(HunaccentError, match="name it"):
        read("e", "a.txt", format="code")


def test_broken_python_is_left_from_there_on():
    source = '# egy\nx = """\n# kerek\n'
    assert marked(source, "a.py") == source.replace("egy", "égy")
    assert notices(source, "a.py") == ["line 2: cannot read this as Python: the rest is left alone"]


def test_an_unclosed_comment_is_told():
    assert notices("f(); // egy\n/* kerek", "a.js")[0].startswith("line 2: cannot read this")


def test_a_match_that_would_take_hours_is_stopped_on_any_thread(monkeypatch):
    source = "// egy\nint" + " " * 400_000 + "\n// kerek\n"
    with monkeypatch.context() as patch, ThreadPoolExecutor(1) as thread:
        patch.setattr("core.formats.code.lexer_process._SECONDS_PER_CHARACTER", 0)
        prose = thread.submit(read, source, "a.c").result()
    assert prose.text.split() == ["egy"]
    assert "cannot read this as C" in str(prose.notices[0])
    assert marked("// egy", "a.c") == "// égy"


def test_threads_do_not_mix_their_tokens():
    sources = [f"int e{number};{' ' * number}// egy\n" * 200 for number in range(12)]
    with ThreadPoolExecutor(3) as threads:
        restored = list(threads.map(lambda source: marked(source, "a.c"), sources))
    assert restored == [source.replace("egy", "égy") for source in sources]


def test_a_piped_script_is_known_however_it_is_cut():
    script = "#!/bin/sh\nkoszonom szepen # koszonom szepen\n"
    parts = restore_stream(Restorer(), script)
    assert "".join(part.text for part in parts) == script[:-16] + "köszönöm szépen\n"
