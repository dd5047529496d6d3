"""Pages with code in them. Each "é" stands for an "e" of the prose: see marked.py."""

import pytest

from core.formats import FormatOptions, choose_format
from tests.formats.marked import check, marked, notices

PAGES = {
    "a.html": [
        '<p>Égy <img src="kep.png" alt="Szép kép" data-title="nem" :title="nem"> kérék</p>',
        "<input name=nev type=password PLACEHOLDER='Névéd'><a aria-label=Méhét>",
        '<a href="nem title=nem" title="Égy {{ nev }} &amp; még">égy</a><link title="Nem ez">',
        '<img alt="kep"><li<?= $e ?> class="nem">égy',
        '<meta name="description" content="Égy kérék"><meta name="theme" content="nem">',
        '<abbr translate="no" title="nem">nem</abbr><b translate>nem</b> égy',
        "---\nlayout: nem\ntitle: Égy kérék\n---\n<p>Még</p>",
        "{{ f({a: {b: 1}}, nev) }} égy {% trans %}nem{% endtrans %} {% trans 'nem' %} még",
        "<style>@media{#nem{}}</style> égy {# nem #} <?php $a = '?> nem' ?> még",
        "@if (nev > kerek) { égy } @else if (nem) { még } @else { <b>éz</b> } @let e = nev;",
        '<span class="a db-password">nem <b>ez</b></span> égy <secret><i>nem</i></secret>',
        '<div id="password"><div id="pw">nem</div><label for="password">Jélszo</label></div>',
        "<table><tr><th>Név<th>Jélszo<tr><td>égy<td><b>nem</b></table><table><tr><td>é<td>é",
        "<dl><dt>Jélszo:<dd>nem<dt>Név<dd>égy</dl>",
    ],
    "a.php": [
        '<?php include "fej.php"; // égy ?>\n<h1 title="Égy <?= $e ?>">Még <?= $a["e"] ?> éz</h1>',
        "<?php $e = '?> nem'; /* ?> még */ $e = <<<VEGE\n?> nem\nVEGE;\n?>égy<?php nem();",
        "<? if ($e > 1): ?>égy<? else: ?>még<? endif ?><script>nem(<?= $e ?>)</script>",
    ],
    "a.blade.php": [
        "@extends('keret')\n@if ($e && f(')', $nev))\nÉgy {{ $nev }} {!! $e !!}\n@else még @endif",
        "@php\n$e = nem;\n@endphp\n{{-- Égy kérék --}} {{-- <b>nem</b> --}} égy",
        '<x-elem :nev="$e->nev" @class(["e" => $e > 1]) title="Égy">még</x-elem>',
    ],
    "a.cshtml": [
        "@model Termek\n@using Nev.Ter\n<p>Égy @Model.Nev, @(e + nev) @f(e, nev)[e].Nev. Még</p>",
        '@{\n var e = new List<Set<Nev>>(); // égy\n if (e <f) { <p>Még @e</p> }\n f("}");\n}\néz',
        "@if (e) {\n <div><div>égy</div>még</div> nem();\n} else if (nev) {\n @:Égy @e\n nem();\n}",
        "@foreach (var e in new[] { nev }) { <br> nem(); <text>égy</text> <Elem /> nem(); } még",
        "@switch (e) { case Nev: <b>égy</b> break; } @do { <i>éz</i> } while (nev);\n@* Még *@",
        "@using (f(e)) {\n @Html.Nev(e => e.Nev)\n <b>égy</b> @if (e) { <i>még</i> } nem(); }",
        "<p @if (e > 1) { <text>nem</text> } else { <text>nem</text> } title='Égy'>még</p>",
        "@section Fejlec { <h1>Égy</h1> } @@ még @try { e(); } catch (Nev e) { <b>éz</b> }",
    ],
    "a.razor": [
        '<Elem Title="nev" @onclick="() => e > nev" title="Égy">még</Elem>\n'
        "@code {\n string nev = @\"\\\"; char e = '}';\n RenderFragment f = @<b>égy</b>; }",
    ],
    "a.vue": [
        '<i18n>nem</i18n><template><p v-if="e > nev" :title="nev">Égy {{ e < nev }}</p>\n'
        "<template #fej>még</template></template>\n<script setup>\nlet e = '<p>nem' // égy\n"
        "</script>\n<style>/* még */ .fej {}</style>",
        '<template lang="pug">\n.fejlec nem\n</template>',
    ],
    "a.svelte": [
        "<script>let nev // égy</script>{#if e > nev}<a on:click={() => f('}')} title={nev}>"
        "Égy {nev}</a>{:else}még{/if}<!-- égy -->",
    ],
    "a.astro": ["---\nconst nev = 1 // égy\n---\n<p>Még {nev.map(e => <b>nem</b>)}</p>"],
    "a.tpl": ["{if $nev}<p>Égy {$nev|escape}</p>{/if}{* még *}"],
    "a.twig": ["{% for e in nevek %}Égy {{ f(e, {a: {b: nev}}) }}{% endfor %}{# még #}"],
    "a.html.j2": ["{% set e = nev %}Égy"],
    "a.text.erb": ["Égy <%= nev %>"],
    "a.html.erb": ["<% nevek.each do |e| %>Égy <%= e > nev %><% end %><%# még %>"],
    "a.hbs": ["{{#each nevek}}Égy {{{nev}}}{{/each}}{{!-- még --}}"],
    "a.jsp": ['<%@ page nev="e" %><c:if test="${e > nev}">Égy ${e + nev}</c:if>'],
}


@pytest.mark.parametrize(
    ("name", "page"), [(name, page) for name, pages in PAGES.items() for page in pages]
)
def test_page(name, page):
    check(page, name)
    assert notices(page, name) == []


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("a.cshtml", "@if (e) { <p>nem\n nev(); }"),
        ("a.cshtml", "@f(nev <p>nem</p>"),
        ("a.svelte", "{nev <p>nem</p>"),
        ("a.blade.php", "@if (nev <p>nem</p>"),
    ],
)
def test_code_without_an_end_is_left_and_told(name, rest):
    check(f"égy\n{rest}", name)
    assert notices(f"egy\n{rest}", name)[0].startswith("line 2: a script or code element")


def test_strings_of_a_page_on_request():
    check("<p>Égy</p><?php echo 'Még égy kérék';", "a.php", strings=True)


@pytest.mark.parametrize("name", ["a.yml.erb", "a.js.twig", "nginx.j2", "a.css.php", "a.php"])
def test_a_template_of_something_else_is_no_page(name):
    assert choose_format(FormatOptions(name=name), "egy kerek").module != "markup.pages"


def test_a_dialect_can_be_named():
    assert marked("egy @nev", "a.txt", format="razor") == "égy @nev"
    assert marked("egy {nev}", None, format="MDX") == "égy {nev}"
