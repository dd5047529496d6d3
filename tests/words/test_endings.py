"""An ending on a hyphen follows how its stem is said."""

import pytest

import core


@pytest.fixture(scope="module")
def restorer():
    return core.Restorer("full", personal_words=False)


@pytest.mark.parametrize(
    "expected",
    [
        "Az eredményt N-nel kell megszorozni.",
        "Ezt n-nel osztjuk.",
        "Szorozd meg 40-nel.",
        "Ment vagy 90-nel a városban.",
        "A jelet Y-nal jelöljük.",
        "Nem volt 40-nél több vendég.",
        "Ne menj 90-nél gyorsabban.",
        "Minden n-nél nagyobb számra igaz.",
        "A 25-nél jobbra kell fordulni.",
        "Az eltérés csak 5%-on szignifikáns.",
        "A víz 4 °C-on a legsűrűbb.",
        "Az ára 5$-ról indul.",
        "Az ára 15 €-tól indul.",
        "Már 5 db-tól olcsóbb.",
        "Ára 990 Ft-tól.",
        "Ez függ a π-től is.",
        "Közel van μ-höz.",
        "A XX.-tól kezdve más a sorrend.",
        "Olvasd be, itt a QR-kód.",
        "A vonat 7:55-kor indul.",
        "A XV-ös kerületben lakik.",
    ],
)
def test_after_a_number_letter_sign_or_unit(restorer, expected):
    assert restorer.restore(core.strip(expected)) == expected


@pytest.mark.parametrize("name", [None, "a.md", "a.tex"])
@pytest.mark.parametrize(
    "expected",
    [
        r"Az eltérés csak $5\%$-on szignifikáns.",
        r"Ez nem függ $\alpha$-tól.",
        r"Ez közel van $\mu$-höz.",
        "Ez nem függ $f(k)$-tól.",
        "Ez nem függ $f(x)$-től.",
        "Ez nem függ $x_3$-tól.",
        "Az eredményt $n$-nel szorozzuk.",
    ],
)
def test_after_a_formula(restorer, expected, name):
    assert restorer.restore(core.strip(expected), name=name) == expected
