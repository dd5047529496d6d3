import re
import unicodedata

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.text.alphabet import HUNGARIAN
from core.text.protected import MARGIN, START, find_protected, merged, scan_part
from core.text.protected.skeleton import skeleton_of

# Each rule's own examples are in the table. Here, several rules meet.
PROSE = [
    "jó.és most?nem.is tudom",
    "Nem tudom.De majd",
    "2010-ben, 2010ben, 10éves, 3szor, 50%-os, 50%os",
    "pl. ez, ill. az, Kr.e. és u.n.",
    "név;cím;ár\nKovács,Győr,12\n",
    "_dőlt szöveg_ és **félkövér** meg __ez__ és ~~áthúzott~~",
    "# Cím\n## Alcím\n> idézet\n- [ ] teendő",
    "1\n00:00:01,000 --> 00:00:02,500\nJó reggelt!\n",
]

# What must be protected stands between ⟦ and ⟧.
MARKED = [
    "körte,⟦https://pelda.hu/a⟧,szőlő;⟦eva@pelda.hu⟧;dió",
    "⟦uj_ugyfel⟧-ből ⟦getKerdes⟧ ⟦modul.uj_nev⟧ ⟦ugyfel.torol()⟧ ⟦GitHubKliens⟧",
    "⟦\x1b[1;32m⟧Köszönöm⟦\x1b[0m⟧ {⟦{{nev}}⟧} (<[⟦<b>⟧",
    "---\n⟦szerzo: en⟧\n⟦cimkek:⟧\n⟦  - elet⟧\n⟦---⟧\npróza\n---\nPéter: próza",
    "⟦```python⟧\n⟦kerdes = '```'⟧\n\n⟦```⟧\npróza",
    '⟦<img⟧\n⟦  alt="ket⟧\n⟦sor"⟧\n⟦  rejtett⟧\n⟦  id=kep>⟧próza',
    "⟦<SCRIPT>⟧\n⟦let kerdes = a < b;⟧\n⟦</SCRIPT>⟧próza⟦<style>.fejlec {}</style>⟧",
    "[szöveg⟦][cimke]⟧ ⟦[^labjegyzet]⟧ ⟦[[oldal⟧|név]]\n⟦[cimke]: ./leiras⟧",
    "⟦<i>⟧Jó reggelt!⟦</i>⟧\n⟦{\\an8}⟧Fölül ⟦[color=kek]⟧kék⟦[/color]⟧",
]

PIECES = [
    *"aeoéőxK1 .,/\\-_:@#`~<>\"'=&;()[]{}%$?\n\r\u0301–😴",
    *["\r\n", "```", "<a ", "<script>", "</script>", "<!--", "-->", "http://", ".hu", "&amp;"],
    *["](", "kód", "-ról", ' x="', "C:\\", "\x1b[", "\n---\n", "a: "],
    *["cd ", "x = 1", "\n  ", "jelszo: ", "\\n", "~~~", "\nEz kész.", "!2"],
    *["a jelszavam ", "# hunaccent: off", "hunaccent: on", " kukac ", "aB"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def marked(text):
    for start, end in reversed(find_protected(text).spans):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text


@pytest.mark.parametrize("example", PROSE + MARKED)
def test_examples(example):
    assert marked(re.sub("[⟦⟧]", "", example)) == example


def test_decomposed_accents_are_part_of_their_word():
    text = unicodedata.normalize("NFD", "ÉS ŐK: ⟦kérdés.txt⟧ és ⟦#hétvége⟧")
    assert marked(re.sub("[⟦⟧]", "", text)) == text


def test_an_address_of_any_length_is_protected_to_its_end():
    address = "https://pelda.hu/?" + "kerdes=valasz&" * 1000
    assert find_protected(f"{address} próza").spans == [(0, len(address))]


@settings(max_examples=400)
@given(texts)
def test_accents_make_no_difference(text):
    assume("\u0301" not in text)  # Stripping it would shift the spans.
    assert find_protected(HUNGARIAN.strip(text)) == find_protected(text)


@settings(max_examples=400)
@given(texts)
def test_line_by_line_equals_the_whole(text):
    spans, state, offset = [], START, 0
    for line in text.splitlines(keepends=True):
        found, state = find_protected(line, state)
        spans += [(start + offset, end + offset) for start, end in found]
        offset += len(line)
    assert (spans, state) == find_protected(text)


@given(
    st.lists(st.tuples(texts, st.sampled_from([1, 1, 30, 200])), max_size=6), st.integers(50, 900)
)
def test_a_scan_can_pause_anywhere_and_reads_only_its_margin(parts, stride):
    text = "".join(part * times for part, times in parts)
    spans, state, at = [], START, 0
    while at < len(text):
        low, stop = max(at - MARGIN, 0), min(at + stride, len(text))
        skeleton = skeleton_of(text[low : stop + MARGIN])
        found, state, at, _ = scan_part(skeleton, at - low, stop - low, state)
        spans += [(start + low, end + low) for start, end in found]
        at += low
    assert (merged(spans), state) == find_protected(text)
