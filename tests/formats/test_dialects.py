"""Markdown's dialects, Org, git's messages and API descriptions, marked as in marked.py."""

import pytest

from tests.formats.marked import check, notices

SAMPLES = {
    "a.md": [
        "---\ntitle: Égy # nem\nslug: e\nmenu:\n  title: nem\ndescription: >\n  Égy\n\n  még\n---",
        "---\ntitle: 'Égy ''még'''\ndescription: Égy\n  még\nsubtitle:\n  nev: nem\n---\nÉz",
        '---\ntitle: "Égy \\"még\\""\ndescription: *nev\n---',
        '+++\ntitle = "Égy"\nslug = "nem"\n[menu]\ntitle = "nem"\n+++\nÉz',
        "Égy\n{{< highlight go >}}\nnem\n\nnem\n{{< /highlight >}}\nmég",
        "{% highlight ruby %}\nnem\n```\n{% endhighlight %}\n\nmég {{% note %}}égy{{% /note %}}",
        "export const e = {\n  nev: 1,\n}\n\nÉgy\néxport var ránk",
        "`{% highlight c %}` égy\n\n```\n{% highlight c %}\n```\nmég `{% endhighlight %}`",
        r"[Égy](nem(e(e(e)))) [még](nem\)e) [@éz](nem)",
        "| Név | Jélszo | Még |\n|-|-|-|\n|| nem | égy `e|e` |\n| égy | nem | [[nem|égy]] |",
        '<img alt="Égy kép" src="kep">\n\nÉgy <abbr title="Még">éz</abbr> <b id=pw>nem</b>',
    ],
    "a.mdx": [
        "import {\n  Elem,\n\n  Nev\n} from 'e'\n\nexport function f() {\n  nem\n\n  nem\n}\n\nÉgy",
        "Égy {nev + f('}')} még {/* nem */} `{` éz \\{ égy\n\nimport és éxport",
        "<Elem e={{e: e>1,\n\nf}} title='Égy'>\n    Még\n    ```\n    { nem\n    ```\n</Elem>\néz",
        '<div>\n  <Elem\n    nev="nem"\n  >\n    ```nem\n    nem\n\n    nem\n    ```\n    égy',
    ],
    "a.org": [
        "#+TITLE: Égy\n#+TODO: TERV(t) | KESZ\n#+FILETAGS: nem\n* TERV [#A] Még :nem:ez:\n** Éz",
        "* Égy\nDEADLINE: <2024-01-02 Tue>\n:PROPERTIES:\n:ID: nem\n:END:\n# nem\n: nem\nmég",
        "#+begin_src sh\n* nem\n#+end_src\n\n#+RESULTS:\nnem\n\n#+BEGIN_QUOTE\négy\n#+END_QUOTE",
        "- [X] *égy* /még/ =nem ez= ~nem~ src_sh{nem} $e$ [[file:nem][éz]] [fn:nem] {{{nem}}}",
        "* Égy kérék\n[[*Égy kérék]] [[Égy kérék][éz]] [[nem]] <<nem>>\n* Ném",
        "| Név | Jélszo |\n|-+-|\n| égy | nem |\n#+TBLFM: $1=nem\n\\begin{e}\nnem\n\\end{e}",
    ],
    "a.rst": ["Él\n==\n\nÉl_", "--\nÉl\n--\n\nÉl_", "É\n=\n\nÉ_"],
    "COMMIT_EDITMSG": [
        "feat(nev)!: égy\n\nMég `nem`\n\n    nem\n\n* fix(nev): éz\n# nem\n#\tnem",
        "kernel: net: égy\n\nMégjégyzés: éz\n\nSigned-off-by: Feher Eva <e@e.hu>\nRefs: nem",
        "[keret] Égy\n# ------------------------ >8 ------------------------\nnem\n```",
        "Égy\n\n#1 még\n; Please enter\n; nem\ndiff --git e e\n+nem",
        "fixup! Nem ez\n\nÉgy",
    ],
    "MERGE_MSG": ["Merge branch 'nev' into keret\n\nÉgy\n\n# Conflicts:\n#\tnem"],
    "TAG_EDITMSG": ["Égy\n#\n# Write a message"],
    "a.js": [
        "/**\n * Égy kérék\n * @openapi\n * /termek:\n *   get:\n *     tags: [Termekek]\n"
        " *     summary: Égy kérék\n *     description: |\n *       Még égy\n *     parameters:\n"
        " *       - name: nev\n *         description: Égy név\n *         example:\n"
        " *           title: nem ez\n *     title:\n *       type: integer\n */",
    ],
    "a.py": ['"""Égy kérék.\n---\ntags:\n  - termekek\ndescription: Még égy\n"""'],
    "a.go": ['// @Summary Égy kérék\n// @Tags nem, ez\n// @Param nev query string true "Égy név"'],
}


@pytest.mark.parametrize(
    ("name", "sample"), [(name, sample) for name, some in SAMPLES.items() for sample in some]
)
def test_sample(name, sample):
    check(sample, name)
    assert notices(sample, name) == []


def test_an_unclosed_org_block_is_told():
    assert notices("egy\n#+begin_src\nnem", "a.org")[0].startswith("line 2: a code block")


def test_a_notice_counts_the_lines_of_hidden_code():
    source = "{% highlight c %}\n\n{% endhighlight %}\n\n~~~\nnem"
    assert notices(source, "a.md")[0].startswith("line 5:")
