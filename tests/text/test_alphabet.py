import pytest

import core
from core.basics.errors import HunaccentError
from core.text.alphabet import Alphabet


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("Árvíztűrő TÜKÖRFÚRÓGÉP\r\n", "Arvizturo TUKORFUROGEP\r\n"),
        ("ke\u0301rem o\u030bt", "kerem ot"),
        ("São ç c\u0327 ä a\u0308 й", "São ç c\u0327 ä a\u0308 й"),
    ],
)
def test_strip_removes_hungarian_accents_only(text, bare):
    assert core.strip(text) == bare


@pytest.mark.parametrize("groups", [(), ("a",), ("aá", "aä"), ("AÁ",), ("a1",), ("sß",)])
def test_a_bad_alphabet_is_refused(groups):
    with pytest.raises(HunaccentError):
        Alphabet(groups)
