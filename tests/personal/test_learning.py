import json
import stat
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import HunaccentError, Restorer
from core.cli import main
from core.files.settings import settings_path
from core.personal import PersonalWords, Profile, learnt
from core.stream import restore_stream

# Files like this one are on users' disks: every release must read it.
VERSION_1 = '{"version": 1, "counts": {"-eltem": 1, "Zsüliettő": 2, "ok": 1}}'
LETTER = "Tegnap találkoztam Zsüliettő úrral, és átadta a brőmbölyt.\nkoszonom szepen a levelet\n"


def learner(*picks, engine="full"):
    restorer = Restorer(engine, personal_words=Profile())
    for pick in picks:
        restorer.personal.record_choice(*pick)
    return restorer


def chance(restorer, spelling, text):
    return dict(restorer.alternatives(text, 0))[spelling]


def test_a_pick_makes_a_spelling_likelier_but_the_context_still_decides():
    plain, taught = learner(), learner(("ok", "ők"))
    assert chance(taught, "ok", "ok rendben") > chance(plain, "ok", "ok rendben")
    assert taught.restore("De ok nem tudtak rola.").startswith("De ők nem")


def test_enough_picks_win_and_as_many_the_other_way_cancel_them():
    restorer = learner(*[("ok", "ők")] * 30)
    assert restorer.restore("De ok nem tudtak.").startswith("De ok nem")
    for _ in range(30):
        restorer.personal.record_choice("ők", "ok")
    assert restorer.personal.counts == {}


@pytest.mark.parametrize("engine", ["full", "trees"])
def test_a_name_is_learnt_at_once_and_is_no_longer_doubtful(engine):
    restorer = learner(*[("Zsüliettő", "Zsulietto")] * 2, engine=engine)
    text = "Itt van Zsulietto es ZSULIETTO"
    words = restorer.analyse(text).words()
    assert [(word.text, word.doubtful) for word in words[2::2]] == [
        ("Zsüliettő", False),
        ("ZSÜLIETTŐ", False),
    ]
    assert restorer.alternatives(text, 8)[0].text == "Zsüliettő"
    assert "learnt from you favours Zsüliettő" in restorer.explain(text, 8)
    assert restorer.restore("`Zsulietto` Zsúlietto").startswith("`Zsulietto` Zsúl")


def test_a_name_s_other_forms_become_likelier():
    plain, taught = learner(), learner(("Peter", "Péter"))
    assert chance(taught, "Peterrel", "Peterrel") > chance(plain, "Peterrel", "Peterrel")


def test_an_ending_on_a_hyphen_is_learnt_apart_from_the_word():
    restorer = learner(*[("eltem", "éltem", "rebase-")] * 9)
    assert restorer.restore("Pesten eltem, rebase-eltem") == "Pesten éltem, rebase-eltem"


WORDS = "ok meg nem a kerek Peter Peterrel brombolyt brombolyok 5-os tudtak és kérek logokat"
PICKS = [("ok", "ők")] * 5 + [("meg", "még")] * 3 + [("kerék", "kérek"), ("Peter", "Péter")] * 2
PICKS += [("brőmbolyt", "brombolyt"), ("logokat", "logókat"), ("os", "ös", "5-")] * 2


@pytest.fixture(scope="module", params=["full", "trees"])
def taught(request):
    restorer = learner(*PICKS, engine=request.param)
    restorer.personal.words = PersonalWords(["log*", "a-kerek"])
    return restorer


@given(
    st.lists(
        st.tuples(st.sampled_from(WORDS.split()), st.sampled_from([" ", " ", ", ", "-", "\n"]))
    ),
    st.integers(1, 40),
)
def test_the_promises_hold(taught, parts, size):
    text = "".join(word + gap for word, gap in parts)
    once = taught.restore(text)
    assert taught.restore(once) == once
    pieces = [text[at : at + size] for at in range(0, len(text), size)]
    assert "".join(part.text for part in restore_stream(taught, pieces)) == once
    assert (
        taught.decider.decide(text, [], (0, min(size, len(text)))).text[:size]
        == (taught.decider.decide(text, []).text[:size])
    )


@pytest.mark.parametrize(("encoding", "form"), [("utf-8", "NFD"), ("cp1250", "NFC")])
def test_the_commands_learn_list_and_forget(tmp_path, capsys, encoding, form):
    (tmp_path / "letter.txt").write_bytes(unicodedata.normalize(form, LETTER * 2).encode(encoding))
    assert main(["words", "learn", str(tmp_path / "letter.txt")]) == 0
    assert Restorer().restore("A brombolyt Zsulietto hozta") == "A brőmbölyt Zsüliettő hozta"
    assert Restorer(personal_words=False).restore("brombolyt") != "brőmbölyt"
    assert "koszonom" not in learnt.read_counts()
    assert main(["words", "list"]) == 0
    assert "Zsüliettő\tlearnt\t2\n" in capsys.readouterr().out
    assert main(["words", "forget", "zsulietto", "nincs"]) == 2
    assert "nincs" in capsys.readouterr().err
    assert "Zsüliettő" not in learnt.read_counts()
    assert main(["words", "forget", "--all"]) == 0
    assert not learnt.path().exists()


def test_nothing_is_learnt_from_bare_text_or_when_a_file_fails(tmp_path, capsys):
    (tmp_path / "bare.txt").write_text("koszi\n")
    (tmp_path / "letter.txt").write_text(LETTER, "utf-8")
    assert main(["words", "learn", str(tmp_path / "bare.txt")]) == 0
    assert "has no accents" in capsys.readouterr().err
    assert main(["words", "learn", str(tmp_path / "letter.txt"), str(tmp_path / "missing")]) == 2
    assert not learnt.path().exists()


def test_the_file_holds_only_words_and_counts_for_its_owner():
    Profile.load().record_choice("kerék", "kérek", "egy titkos ")
    assert json.loads(learnt.path().read_bytes()) == {"version": 1, "counts": {"kerék": 1}}
    assert sys.platform == "win32" or stat.S_IMODE(learnt.path().stat().st_mode) == 0o600


def test_one_refresh_notices_words_choices_and_the_setting(capsys):
    profile = Profile.load()
    assert not profile.refresh()
    PersonalWords.load().add("kerék")
    learnt.path().write_text(VERSION_1, "utf-8")
    assert profile.refresh()
    assert (list(profile.words), profile.counts) == (["kerék"], json.loads(VERSION_1)["counts"])

    settings_path().write_text("learning = false")
    assert profile.refresh()
    profile.record_choice("sör", "sor")
    assert (profile.counts, learnt.path().read_text("utf-8")) == ({}, VERSION_1)
    assert main(["words", "learn", str(settings_path())]) == 2
    assert "switched off" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "reason"),
    [('{"version": 2}', "newer release"), ("[", "damaged"), ('{"version": 1}', "damaged")],
)
def test_an_unreadable_file_is_named_and_left_alone(content, reason):
    profile = Profile.load()
    learnt.path().parent.mkdir(parents=True)
    learnt.path().write_text(content)
    for attempt in (Profile.load, lambda: profile.record_choice("sör", "sor")):
        with pytest.raises(HunaccentError, match=f"learnt.json is .*{reason}"):
            attempt()
    assert learnt.path().read_text() == content
