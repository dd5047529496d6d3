"""No link dies: an anchor follows its heading, in its own file and in the run's others."""

import os
from pathlib import Path

import pytest

from tests.cli.running import read, save

TYPED, RESTORED = "elso-fejezet", "első-fejezet"
PAGE = "# Elso *fejezet*\n\nKoszonom szepen.\n"


@pytest.fixture(autouse=True)
def page(run):
    Path("docs/guide").mkdir(parents=True)
    save("docs/b.md", PAGE)


@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("README.md", "See [the first chapter](docs/b.md#{}) of this manual.\n"),
        ("docs/a.md", "[1]: ./b.md#{} 'x'\r\n\r\n[2](<b.md#{}-1>)\r\n"),
        ("docs/z.md", '<a class=x href="b.html?x=1#{}">1</a> `x` [2](b#{}) `y`\n'),
        ("docs/guide/a.md", "> - [1](../b.md#{})\n\n!!! note\n\n    [2](/docs/b.md#{})\n"),
        ("docs/a.md", "[1](../b/#{}) [2](/b/#{})\n"),
        ("docs/b.md", PAGE + "\n[1](../docs/b.md#{}) [2](#{})\n"),
        ("index.html", "<A\n HREF='docs/b.html#{}'>1</A><pre><a href=docs/b.md#{}>2</a></pre>"),
        ("a.rst", "`1 <docs/b.md#{}>`__\n\n.. _x: docs/b.md#{}\n"),
    ],
)
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_link_follows_its_heading(run, name, link, jobs):
    save(name, link.replace("{}", TYPED))
    save("other.txt", "123")
    assert run("restore", "-i", "-j", jobs, ".").status == 0
    assert read(name).endswith(link.removeprefix(PAGE).replace("{}", RESTORED))
    assert read("docs/b.md").startswith("# Első *fejezet*")
    assert run("restore", "--check", ".").status == 0
    assert (run("undo").status, read(name)) == (0, link.replace("{}", TYPED))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.md",
            "```\n[1](docs/b.md#{})\n```\n\n    [2](docs/b.md#{})\n\n``` `[3](docs/b.md#{})` ```",
        ),
        ("a.md", "<!-- [1](docs/b.md#{}) -->\n\n<pre>\n[2](docs/b.md#{})\n</pre>\n"),
        ("a.md", "[1](b.md#{}) [2](https://example.com/docs/b.md#{}) [3](docs/b.md#{}-x)\n"),
        ("a.html", '<script>x("<a href=docs/b.md#{}>")</script>&lt;a href="docs/b.md#{}"&gt;'),
        ("a.rst", "::\n\n  `1 <docs/b.md#{}>`_\n\n``x `2 <docs/b.md#{}>`_``\n"),
        ("docs/b.md", PAGE + "\n> ```\n> [1](#{})\n> ```\n\n    [2](#{})\n\n`[3](#{})`\n"),
    ],
)
def test_code_and_other_links_stay(run, name, text):
    save(name, text.replace("{}", TYPED))
    run("restore", "-i", ".")
    assert read(name).count(TYPED) == text.count("{}")


def test_a_folder_s_page_a_wiki_link_and_escapes(run):
    save("docs/guide/README.md", "Első kerdes\n===\n")
    links = "[1](docs/guide/#els%C5%91-{}) [[b#{}|2]]\n"
    save("a.md", links.format("kerdes", "Elso fejezet"))
    run("restore", "-i", ".")
    assert read("a.md") == links.format("kérdés", "Első fejezet")


def test_a_link_stays_when_its_anchor_does(run):
    save("c.md", f'<a id="{TYPED}"></a>\n\n{PAGE}')
    save("d.md", PAGE)
    save("d.html", f'<h1 id="{TYPED}">Elso fejezet</h1>')
    links = f"[1](c.md#{TYPED}) [2](d.html#{TYPED}) [3](docs/b.md#{TYPED})\n"
    run("restore", "-i", save("a.md", links), "c.md", "d.md", "d.html")
    assert read("a.md") == links


def test_a_link_stays_when_its_heading_cannot_be_written(run, monkeypatch):
    link = f"[1](docs/b.md#{TYPED})\n"
    assert run("restore", "-i", "--encoding", "latin-1", save("a.md", link), "docs").status == 2
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != "b.md")
    assert run("restore", "-i", "a.md", "docs").status == 2
    assert (read("a.md"), read("docs/b.md")) == (link, PAGE)


def test_diff_and_check_show_the_links(run):
    save("a.md", f"[1](docs/b.md#{TYPED})\n")
    assert f"+[1](docs/b.md#{RESTORED})\n" in run("restore", "--diff", ".").out.decode()
    assert "a.md: would change, first on line 1" in run("restore", "--check", ".").err


@pytest.mark.parametrize(
    ("settings", "anchor"),
    [
        ("site_name: x\n", TYPED),
        ("docs_dir: './docs/' # pages\n# slugify: unicode\n", TYPED),
        ("docs_dir: other\n", RESTORED),
        ("- toc:\n    slugify: !!python/name:markdown.extensions.toc.slugify_unicode\n", RESTORED),
        ("- toc:\n    slugify: !!python/object/apply:pymdownx.slugs.slugify {}\n", RESTORED),
    ],
)
def test_a_mkdocs_site_has_anchors_without_accents(run, settings, anchor):
    save("mkdocs.yml", settings)
    save("docs/b.md", f"{PAGE}\n[1](#{TYPED})")
    save("docs/guide/a.md", f"[1](../b.md#{TYPED})")
    save("README.md", f"[1](docs/b.md#{TYPED})")
    run("restore", "-i", ".")
    assert read("docs/b.md") == f"# Első *fejezet*\n\nKöszönöm szépen.\n\n[1](#{anchor})"
    assert read("docs/guide/a.md") == f"[1](../b.md#{anchor})"
    assert read("README.md") == f"[1](docs/b.md#{RESTORED})"


def test_sphinx_finds_a_heading_by_its_text_and_a_label_by_its_name(run):
    save("b.rst", "Elso fejezet\n============\n\n.. _bevezetes:\n\nBevezetes\n---------\n")
    links = ":ref:`{0}` :ref:`1 <b:{0}>` :ref:`bevezetes` `2 <b.html#elso-fejezet>`_\n"
    save("a.rst", links.format("Elso fejezet"))
    run("restore", "-i", ".")
    assert read("a.rst") == links.format("Első fejezet")
