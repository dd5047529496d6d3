"""LaTeX, BibTeX, reStructuredText and subtitles. In the samples, "é" marks the prose."""

import pytest
from docutils.core import publish_doctree

from tests.formats.marked import check, notices, read


@pytest.mark.parametrize(
    "sample",
    [
        r"\documentclass[egy kerek]{report}\usepackage{egy, kerek}\title{Égy}\author{Éz \and Még}",
        r"\section*[Égy]{Kérék}\label{egy kerek} Éz \emph{égy} \textbf{kérék}.",
        r"Éz \cite[égy lap]{egy, kerek}, \eqref{Egy kerek}, \Aref{egy e} {\it még} \gls{Kerek}.",
        r"Éz $e$, $$e$$, \(e\), \[ e \text{ha $e$} \] még 5\$ égy.",
        "\\begin{align*}\ne\n\n\\end{align*} égy \\begin{lstlisting}\n{ $ e\n\\end{lstlisting} éz",
        r"\verb|egy { e| égy \lstinline{egy e} éz \texttt{egy e} {\tt egy e} \url{e%e} még",
        r"Égy (\url{e}) és még (\url{e}), \mintinline{c}|egy e| \mintinline{c}{egy e} éz",
        r"Égy \tikz \draw (egy) -- (meg); ké\-rék",
        r"\href{egy e}{égy} \textcolor{kek e}{égy} \includegraphics[width=2em]{Egy kep}",
        r"\begin{tabular}{egy e} égy & \multicolumn{2}{e}{éz} \\[1em] még \end{tabular}",
        r"\begin{tetel}[Égy tétél] \item[Éz] égy \end{tetel} \begin{figure}[here] \end{figure}",
        r"\sajat{kerek}{Égy kérék}[e=Egy kerek]{Még} \vskip 1em plus 2ex égy \input fejezet",
        r"\newcommand{\cim}{Égy kérék}\newcommand{\abra}[1]{\ref{e:#1}}\abra{Egy e}",
        r"\def\e{egy \cdot e}",
        r"\newglossaryentry{kerek}{name={kérék}, sort=kerek, description={Égy, \emph{még}}}",
        r"\newacronym[longplural=égy kérék]{Kerek}{EKE}{Égy kérék} \acro{EKE}[EKE]{égy} \gls{e}",
        r"\[ \text{ker} e \quad \text{égyébként} \text{ és } \mbox{ha $e$ léhét} \]",
        r"$\text{merete}(e) + e_{\text{teljes}}$",
        "\\begin{align}e \\intertext{Éz még}% \\text{egy kerek}\n\\end{align}",
        r"\footnote{$\text{éz is}$}",
        r"\begin{tetel}{HALL-TÉTÉL}\end{tetel}",
        r"\begin{verbatim}\text{egy kerek}\end{verbatim}",
        r"\newtheorem{Tetel}[Lemma]{Tétél}[section]\newtheorem*{e}{tétél}\crefname{Tetel}{é}{é}",
        r"\declaretheorem[name=Tétél,sibling=Lemma]{Tetel}\newtcolorbox{Keret}{Egy e}",
        r"\begin{restatable}{Tetel}{e}\end{restatable}\begin{Tetel}\end{Tetel}\sajat{Tetel}{Égy}",
        r"\begin{lstlisting}[name=e,caption={Égy, még},label=e]e\end{lstlisting}",
        r"\begin{tcolorbox}[colback=red,title=Égy]\end{tcolorbox}\renewcommand{\tablename}{léírás}",
        r"\def\be{\begin{equation}}\def\ee{\end{equation}} égy \be e \ee még",
        "% égy kérék\nÉz 5\\% még % éz is\n%\\label{egy e}\n% !TeX spellcheck = en\n",
        r"égy k\'erek meg\H{o}sz ke{\'e}ek el\H ore még",
    ],
)
def test_latex(sample):
    check(sample, "a.tex")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Meg\n  nem~tudom.\n\nUj", "Meg nem tudom.\nUj "),
        ("Meg\\footnote{Egy.} nem\\label{e} tu\\-dom.\n\n", "Meg nem tudom.\nEgy.\n"),
        ("\\textbf{K}erem % egy\nszepen\n\n", "Kerem szepen\negy\n"),
        ("A k\\'erd\\'es\n\n", "A kérdés\n"),
    ],
)
def test_latex_is_read_as_it_is_printed(source, text):
    assert read(source, "a.tex").text.rstrip() == text.rstrip()


def test_bibtex():
    check(
        """Egy kerek
@string{kerek = "Égy kérék"}
@comment{Egy kerek}
@book{egy-kerek,
  Title = {Égy {K}érék 5% $e$},
  author = "Égy, Éz and M\\"eg, Éz",
  journal = kerek # " még égy", year = 2000,
  crossref = {Egy kerek}, file = {Egy kerek}, keywords = {egy, kerek}
}
@book{f, title = {Be here}, langid = {english}}
@misc(e, note = {Égy})""",
        "a.bib",
    )


RESTRUCTURED = """\
Égy kérék
=========

Éz *égy* ``egy kerek``, `egy kerek`, :code:`egy`, |kerek| és [#meg]_. Lásd: `Égy
kérék`_, Ménét_, kerek_, `még égy <https://x.hu/e>`_, `még égy`_.

.. _kerek:

Ménét
-----

.. |kerek| image:: egy kerek
.. [#meg] Égy
   jégyzét.

.. note:: Égy kérék.
   :class: egy kerek

   Még égy::

      egy kerek

   Végé.

.. figure:: egy kerek
   :alt: Égy kérék

   Égy kép.

.. code:: text

   egy kerek

.. egy kerek
   meg egy

Idézét::

> egy kerek

- Égy::

    egy kerek

  Még égy.

:kerek: Égy
   kérék
:meg: Éz

--kerek=egy  Égy kérék.

>>> egy kerek
meg egy

+-----+-------+
| Égy | kérék |
+-----+-------+

===  =====
Égy  kérék
===  =====
"""


def test_restructured_text_keeps_its_directives_and_its_links():
    check(RESTRUCTURED, "a.rst")
    publish_doctree(RESTRUCTURED, settings_overrides={"halt_level": 2})


def test_sphinx_roles_keep_their_targets():
    check(":ref:`égy <egy kerek>` :doc:`kerek` :py:func:`kerek` :guilabel:`Ménét`", "a.rst")


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("a.srt", '1\n00:00:01,000 --> 00:00:02,000\n{\\be1}<font color="red">Égy</font>\nkérék\n'),
        ("a.vtt", "WEBVTT egy\n\nNOTE egy\n\nkerek\n00:01.000 --> 00:02.000 line:1\n<v Eva>Égy"),
        (
            "a.ass",
            "[V4+ Styles]\nStyle: Kerek\n[Events]\nFormat: Start, End, Style, Text\n"
            "Dialogue: 0,1,Kerek,{\\be1}Égy, még{\\p1}m e{\\p0}\nComment: 0,1,Kerek,egy kerek",
        ),
    ],
)
def test_subtitles(name, sample):
    check(sample, name)


def test_a_sentence_is_read_across_lines_and_cues():
    cues = ["Meg\nnem <i>tu</i>dom,", "hogy mikor.", "- Igen\n- Nem"]
    source = "".join(f"1\n00:00:01,000 --> 00:00:02,000\n{cue}\n" for cue in cues)
    assert read(source, "a.srt").text == "Meg nem tudom, hogy mikor.\n- Igen\n Nem"


@pytest.mark.parametrize(
    ("name", "sample", "told"),
    [
        ("a.tex", "égy $ kerek\n\nmég", "line 1: this formula is never closed"),
        ("a.tex", "égy\n\\label{kerek\n\nmeg", "line 2: this brace is never closed"),
        ("a.tex", "égy \\begin{verbatim}\n\nmeg", "line 1: this verbatim is never ended"),
        ("a.bib", "@book{e, title = {Egy\n@book{f, title = {Égy}}", "line 1: this entry is not"),
        ("a.srt", "Egy kerek", "no timed subtitle"),
    ],
)
def test_what_is_skipped_is_told(name, sample, told):
    check(sample, name)
    [notice] = notices(sample, name)
    assert told in notice
