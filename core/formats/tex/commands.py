"""What LaTeX's commands and environments do with their arguments."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Their argument is part of the sentence around them.
INLINE = _names(
    """emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline mbox
    makebox fbox framebox text enquote textquote textqq hl alert structure MakeUppercase uppercase
    MakeLowercase textsuperscript textsubscript sout textcolor colorbox fcolorbox href hyperref
    hyperlink hypertarget raisebox scalebox rotatebox resizebox only uncover visible onslide"""
)
# Their argument is a text of its own.
BLOCK = _names(
    """part chapter section subsection subsubsection paragraph subparagraph title subtitle author
    date caption subcaption captionof frametitle framesubtitle institute item opening closing
    signature address keywords parbox multicolumn multirow addcontentsline markboth markright"""
)
# Their argument is a text of its own, and the sentence goes on after it.
ASIDE = _names("footnote footnotetext endnote marginpar thanks todo")
# These print nothing, and take no argument: a group after them is ordinary text.
SWITCHES = _names(
    """bf it em sl sc sf rm bfseries itshape slshape scshape sffamily rmfamily normalfont tiny small
    scriptsize footnotesize normalsize large Large LARGE huge Huge centering raggedright raggedleft
    noindent indent protect relax selectfont xspace quad qquad hfill newline linebreak"""
)
BREAKS = _names(
    "par newpage clearpage maketitle tableofcontents hline toprule midrule bottomrule and bibitem"
)
# How many arguments come before the prose.
KEYS_BEFORE_PROSE = {
    **dict.fromkeys(
        "textcolor colorbox href hyperlink hypertarget raisebox scalebox rotatebox parbox"
        " captionof".split(),
        1,
    ),
    **dict.fromkeys("fcolorbox resizebox multicolumn multirow addcontentsline".split(), 2),
}
# Commands that declare a name. For each argument in braces: a key, prose or a list of settings.
DECLARATIONS = {
    **dict.fromkeys(
        "newtheorem spnewtheorem newmdtheoremenv newtcbtheorem floatname acro acrodef"
        " nomenclature".split(),
        ("key", "prose"),
    ),
    **dict.fromkeys(("newacronym", "newabbreviation"), ("key", "key", "prose")),
    **dict.fromkeys(("crefname", "Crefname"), ("key", "prose", "prose")),
    **dict.fromkeys(
        ("newglossaryentry", "provideglossaryentry", "DeclareAcronym"), ("key", "settings")
    ),
    "longnewglossaryentry": ("key", "settings", "prose"),
    "declaretheorem": ("key",),
    "hypersetup": ("settings",),
}
# Commands whose one argument is a key, and which print nothing.
SILENT = _names("label index vspace hspace color pagestyle thispagestyle selectlanguage bibitem")
# Commands none of whose arguments is prose. Packages name theirs after the same few words.
WITHOUT_PROSE = re.compile(
    r"""(?i: .* (?: ref(?:range)? | label | cite[a-z]* | url | path | file | style | setup | set
                  | keys | counter | length | color | theme | font | library | package | class ) )
      | (?: input | include | import | subimport | bibliography | lst | mint | math | set | add
          | use | gls | Gls | acr | Declare | tikz | pgf | foreign | if ) [A-Za-z]*
      | ac[slfp]{0,2} | texttt | code | ensuremath | si | SI | qty | unit | num | ce | doi | email
      | geometry | hyphenation | value | arabic | roman | Roman | alph | Alph | cline | cmidrule
      | rule | special | (?:number|counter)with(?:in|out)
      | (?i: (?:re)?new [a-z]* (?: env | environment | command | box | list | float | type ) )""",
    re.VERBOSE,
)
# Commands that hold a printed word, which Hungarian often writes in lower case: "1. ábra".
CAPTION_NAMES = frozenset(
    f"{kind}name"
    for kind in "figure table chapter part appendix proof page lstlisting algorithm".split()
)
DEFINITIONS = _names("newcommand renewcommand providecommand def gdef edef")

_MATHS = r"""(?i: .* (?: matrix | equation | eqnarray | align ) )
           | math | displaymath | gather | multline | alignat | split | cases | array | dmath"""
MATHS_ENVIRONMENT = re.compile(_MATHS, re.VERBOSE)
# Environments that hold maths, code, a drawing or another language.
WITHOUT_PROSE_INSIDE = re.compile(
    rf"""{_MATHS} | (?i: .* (?: verbatim | listing | code | picture ) )
      | minted | alltt | comment | filecontents | tikzcd | circuitikz | forest | axis | algorithmic
      | asy | otherlanguage | python | sageblock""",
    re.VERBOSE,
)
# How many of an environment's arguments are lengths or column types.
ENVIRONMENT_KEYS = {
    **dict.fromkeys(
        "tabular longtable minipage multicols thebibliography subfigure column tblr".split(),
        1,
    ),
    **dict.fromkeys("tabular* tabularx tabulary wrapfigure wraptable list".split(), 2),
}
