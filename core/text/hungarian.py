"""Facts about Hungarian: its endings, its vowel harmony and its commonest words and names."""

from core.text.alphabet import HUNGARIAN

BACK, FRONT, ROUNDED = range(3)
HARMONY = dict.fromkeys("aáoóuú", BACK) | dict.fromkeys("öőüű", ROUNDED) | {"e": FRONT}
NEUTRAL_VOWELS = "éií"
VOWELS = "".join(HARMONY) + NEUTRAL_VOWELS
LENGTHENED = {"a": "á", "e": "é", "o": "ó", "ö": "ő"}  # A last vowel before an ending: Annát.
DIGRAPHS = ("dzs", "cs", "dz", "gy", "ly", "ny", "sz", "ty", "zs")
OLD_SPELLINGS = {"th": "t", "gh": "g", "cz": "c", "ts": "cs", "x": "sz"}

# Each ending in its back, front and rounded form.
CASES_ANYWHERE = """
    ba/be/be ban/ben/ben ból/ből/ből ra/re/re ról/ről/ről tól/től/től nak/nek/nek nál/nél/nél
    hoz/hez/höz t/t/t ig/ig/ig ért/ért/ért
"""
CASES_AFTER_VOWEL = "n/n/n val/vel/vel"
CASES_AFTER_CONSONANT = "on/en/ön ot/et/öt"
CASES_AFTER_DOUBLING = "al/el/el"  # The v of -val turns into the last consonant: Péterrel.
RARER_CASES = "at/et/et ként/ként/ként vá/vé/vé"
POSSESSIVES = "a/e/e ja/je/je"
PLURALS = "ok/ek/ök ak/ek/ek"
# The plural, the owners and the -s of adjectives: what may stand between a noun and its case.
OWNERS_AFTER_CONSONANT = f"""
    {PLURALS} {POSSESSIVES} om/em/öm od/ed/öd unk/ünk/ünk otok/etek/ötök juk/jük/jük uk/ük/ük
    jai/jei/jei ai/ei/ei jaim/jeim/jeim aim/eim/eim jaid/jeid/jeid jaink/jeink/jeink aink/eink/eink
    os/es/ös
"""
OWNERS_AFTER_VOWEL = """
    k/k/k m/m/m d/d/d ja/je/je nk/nk/nk tok/tek/tök juk/jük/jük i/i/i im/im/im id/id/id ink/ink/ink
    s/s/s
"""
VERB_MAKERS = "ol/el/öl oz/ez/öz"  # They make a verb of any word: logol, emailez.
VERB_ENDINGS = """
    ok/ek/ök sz/sz/sz unk/ünk/ünk tok/tek/tök nak/nek/nek om/em/öm od/ed/öd ja/i/i juk/jük/jük
    játok/itek/itek ják/ik/ik t/t/t tam/tem/tem tál/tél/tél tunk/tünk/tünk tatok/tetek/tetek
    tak/tek/tek tad/ted/ted ta/te/te tuk/tük/tük tátok/tétek/tétek ták/ték/ték nék/nék/nék
    nál/nél/nél na/ne/ne ná/né/né nánk/nénk/nénk nám/ném/ném nád/néd/néd nák/nék/nék
    nának/nének/nének j/j/j d/d/d jak/jek/jek jál/jél/jél jon/jen/jön junk/jünk/jünk
    jatok/jetek/jetek janak/jenek/jenek jam/jem/jem jad/jed/jed ja/je/je játok/jétek/jétek
    ják/jék/jék ni/ni/ni nom/nem/nöm nod/ned/nöd nia/nie/nie nunk/nünk/nünk va/ve/ve ó/ő/ő
    andó/endő/endő hat/het/het ható/hető/hető hatod/heted/heted hatom/hetem/hetem
    hatjuk/hetjük/hetjük
"""
VERB_ENDINGS_AFTER_Z = """
    ik/ik/ik ol/el/öl ott/ett/ött z/z/z za/ze/ze zuk/zük/zük zák/zék/zék zon/zen/zön zunk/zünk/zünk
"""
_OTHER_ENDINGS = "kor/kor/kor k/k/k an/en/en as/es/es os/es/ös us/üs/üs kat/ket/ket"


def endings(table: str, harmony: int) -> list[str]:
    """One form of each ending in a table.

    >>> endings(CASES_AFTER_CONSONANT, ROUNDED)
    ['ön', 'öt']
    """
    return [forms.split("/")[harmony] for forms in table.split()]


def number_harmony(number: int) -> int:
    """That of the last word of the number, as Hungarians say it."""
    if number % 10:
        return {3: BACK, 6: BACK, 8: BACK, 5: ROUNDED}.get(number % 10, FRONT)
    if number % 100:
        return BACK if number % 100 in (20, 30, 60, 80) else FRONT
    # Száz, millió and nulla, but not ezer.
    return BACK if number % 1000 or number % 1_000_000 == 0 else FRONT


def letter_harmony(letter: str) -> int:
    """That of a letter's name: á, há and ká, but bé and ef."""
    return BACK if letter.lower() in "ahkoquy" else FRONT


def bare_endings(*tables: str) -> set[str]:
    """Every form of the tables' endings, without accents."""
    return set(HUNGARIAN.strip(" ".join(tables)).replace("/", " ").split())


def doubled_endings(consonants: str) -> set[str]:
    return {first + rest for first in consonants for rest in bare_endings(CASES_AFTER_DOUBLING)}


BARE_CASES = bare_endings(CASES_ANYWHERE, CASES_AFTER_VOWEL, CASES_AFTER_CONSONANT, RARER_CASES)
# What Hungarian joins to an address or a foreign name with a hyphen.
HYPHENATED_ENDINGS = frozenset(
    {
        *BARE_CASES,
        *bare_endings(POSSESSIVES, PLURALS, _OTHER_ENDINGS),
        *doubled_endings("bcdfghjklmnprstvz"),
        *(owned + case for owned in bare_endings(POSSESSIVES) for case in BARE_CASES),
        *(plural + case for plural in bare_endings(PLURALS) for case in ("at", "et")),
    }
)

# Bare spellings of the words that hold a sentence together, and that name nothing in a program.
FUNCTION_WORDS = """
    az egy es vagy de hogy ha akkor mert mint nem sem se ne meg mar csak majd most itt ott igy ugy
    ez ezt azt ezzel azzal ami amit amely aki mit mi miert hogyan hol mikor melyik van nincs volt
    lesz lett kell kene lehet utan elott helyett nelkul alatt miatt szerint kozben pedig vagyis
    tehat aztan utana szerintem nekem neked nalam nalad megvolt megvan mehet megy ment eleg kesz
    sikerult mukodik lefutott parancs parancsot paranccsal
"""

PREVERBS = "be ki le fel fol meg el at ra ide oda szet ossze vissza"

# Given names and surnames, bare. With one of them, "kovacs.eva" is a user's name.
COMMON_NAMES = """
    adam adrienn agi agnes akos aliz andi andras andrea aniko anita anna antal arpad attila balazs
    balint barbara barnabas bea beata bela bence bernadett boglarka botond csaba csilla daniel dani
    david denes dezso dora dori edit eniko emese erika erzsebet eszter eva evi ferenc feri flora
    fanni gabi gabor gabriella gergely gergo geza gyorgy gyozo gyula hanna ildiko ilona imre iren
    istvan jano janos jozsef jozsi judit julia juli kalman karoly kata katalin kati kinga klara
    kornel kristof krisztian krisztina laci lajos laszlo laura levente lilla lorant marcell maria
    marta marton mate matyas mihaly miklos monika nandor noemi nora norbert oliver orsolya pal
    peter peti petra piroska reka renata richard rita robert sandor sara szabolcs szilard szilvia
    tamas terez tibor timea tomi tunde valeria vera viktor viktoria vilmos zita zoli zoltan zsofia
    zsofi zsolt zsuzsa zsuzsanna
    bakos balogh balog barta biro bodnar bognar boros deak dudas fabian farkas fazekas fodor fulop
    gal gaspar gulyas hegedus horvath illes jakab juhasz katona kelemen kiraly kiss kocsis kovacs
    kozma lakatos lukacs meszaros molnar nemeth olah orban papp pinter racz simon sipos somogyi
    soos szabo szalai szekely szilagyi szucs takacs torok toth varga vasarhelyi vincze
"""
