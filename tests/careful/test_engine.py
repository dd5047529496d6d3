"""The shipped encoder. Each doubtful word costs a pass, so these try fewer examples."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.answers.results import Decisions
from core.cli import main
from core.engines.loading import careful_obstacle
from core.entities.labels import LABEL_KINDS
from core.parts.store import SHIPPED_MODELS
from core.stream import restore_stream
from tests.displays import require
from tests.strategies import assert_only_accents_added, assert_pieces_change_nothing, texts

DOUBTFUL = "Este atmegyek hozzatok, de meg nem tudom, hogy a fiuk megneztek-e mar a kereket. "
pytestmark = pytest.mark.skipif(bool(careful_obstacle()), reason=str(careful_obstacle()))
few = settings(max_examples=25)


@pytest.fixture(scope="module")
def restorer():
    return core.Restorer("careful", personal_words=False)


@pytest.mark.parametrize(
    "expected",
    [
        "Szombaton átmegyek hozzátok.",
        "Hozzatok valami innivalót is.",
        "A pultnál kikértem még egy korsó sört.",
        "A pénztárnál végigálltam a hosszú sort.",
    ],
)
def test_it_tells_real_words_apart_by_their_meaning(restorer, expected):
    assert restorer.restore(core.strip(expected)) == expected


@few
@given(texts)
def test_only_accents_are_added_and_twice_equals_once(restorer, text):
    once = restorer.restore(text)
    assert_only_accents_added(text, once)
    assert restorer.restore(once) == once


@few
@given(texts, st.integers(3, 40))
def test_cutting_into_pieces_changes_nothing(restorer, text, size):
    assert_pieces_change_nothing(restorer, text, size)


def test_a_word_reads_no_further_than_its_reach(restorer):
    text = DOUBTFUL * 5
    whole = restorer.decider.decide(text, [])
    fresh = core.Restorer("careful", personal_words=False)  # It remembers no answers.
    for word in whole.words()[28:42]:
        low, high = restorer.reach(text, word.start, word.end)
        assert high - low < len(text)
        alone = fresh.decider.decide(text[low:high], [], (word.start - low, word.end - low))
        (found,) = alone.cut(word.start - low, word.end - low).words()
        assert (found.text, found.confidence) == (word.text, word.confidence)


def test_a_stream_and_decomposed_letters_give_the_same(restorer):
    text = f"{DOUBTFUL}Köszi!\n" * 3
    whole = restorer.restore(text)
    pieces = (text[at : at + 17] for at in range(0, len(text), 17))
    assert Decisions.joined(list(restore_stream(restorer, pieces))).text == whole
    decomposed = restorer.restore(unicodedata.normalize("NFD", text))
    assert unicodedata.normalize("NFC", decomposed) == whole


def test_alternatives_and_explain_agree_with_the_choice(restorer):
    reconsidered = 0
    for word in restorer.analyse(DOUBTFUL).words():
        best = restorer.alternatives(DOUBTFUL, word.start + 1)[0]
        assert best == (word.text, pytest.approx(word.confidence))
        reasons = restorer.explain(DOUBTFUL, word.start + 1)
        assert reasons.startswith(f"{word.typed} → {word.text}")
        reconsidered += "read a second time" in reasons
    assert 0 < reconsidered < 6


def test_writers_get_it_up_to_a_size(restorer):
    writing = core.Restorer.for_writing()
    assert (writing.engine, writing.quick.engine, core.Restorer().engine) == (
        "careful",
        "full",
        "full",
    )
    assert writing.quick.personal is writing.personal
    assert writing.for_size(20_000) is writing
    assert writing.for_size(20_001) is writing.quick is writing.quick.quick
    assert pickle.loads(pickle.dumps(writing)).engine == "careful"


def test_the_encoder_loads_only_when_a_word_needs_it():
    program = (
        "import sys, core; careful = core.Restorer('careful')\n"
        f"for text in ('Koszonom szepen', {DOUBTFUL!r}):\n"
        "    careful.restore(text); print('onnxruntime' in sys.modules, 'torch' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["False", "False", "True", "False"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs strace")
def test_it_opens_no_socket_and_leaves_no_file(tmp_path, monkeypatch):
    require("strace")
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "XDG_CACHE_HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(home))
    log = tmp_path / "calls"
    command = [sys.executable, "-m", "core", "restore", "--engine", "careful"]
    strace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=network", "-o", log]
    subprocess.run([*strace, *command], input=DOUBTFUL, text=True, check=True, capture_output=True)
    assert "AF_INET" not in log.read_text()
    assert not list(home.iterdir())


def test_a_model_of_release_0_2_0_gives_the_answers_it_gave():
    folder = Path(__file__).parents[1] / "models"
    then = json.loads((folder / "released-0.2.0.json").read_bytes())
    now = core.Restorer("careful", folder / "released-0.2.0", False).analyse(then["typed"])
    assert now.text == then["restored"]
    # Processors and releases of ONNX Runtime round a little differently.
    assert [word.confidence for word in now.words()] == pytest.approx(
        then["confidences"], abs=0.005
    )


def test_an_encoder_of_release_0_2_0_scores_just_the_names_that_are_asked():
    from core.careful.encoder import TextEncoder
    from core.careful.vocabulary import Spelt

    encoder = TextEncoder(Path(__file__).parents[1] / "models" / "released-0.2.0" / "careful")
    words = [Spelt(0, 4, ["Anna"]), Spelt(9, 15, ["Pécsre"])]
    assert encoder.name_scores("Anna jön Pécsre.", words).shape == (2, len(LABEL_KINDS))


def test_a_damaged_encoder_is_named(tmp_path):
    shutil.copytree(SHIPPED_MODELS, tmp_path / "model", ignore=shutil.ignore_patterns("careful"))
    (tmp_path / "model" / "careful").mkdir()
    shutil.copy(SHIPPED_MODELS / "careful" / "manifest.json", tmp_path / "model" / "careful")
    with pytest.raises(core.ModelError, match="careful is damaged"):
        core.Restorer("careful", tmp_path / "model").restore(DOUBTFUL)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_the_weights_load_through_symbolic_links(restorer, tmp_path):
    """As installers and caches lay files out that keep one copy of each."""
    shutil.copytree(SHIPPED_MODELS, tmp_path / "model", copy_function=os.symlink)
    linked = core.Restorer("careful", tmp_path / "model", personal_words=False)
    assert linked.analyse(DOUBTFUL).words() == restorer.analyse(DOUBTFUL).words()


def test_the_encoders_context_follows_the_harmony_rule(restorer, monkeypatch):
    from core.careful.encoder import TextEncoder  # It needs the runtime, which may be missing.

    asked, answer = [], TextEncoder.spelling_scores
    monkeypatch.setattr(
        TextEncoder, "spelling_scores", lambda self, some: asked.extend(some) or answer(self, some)
    )
    restorer.restore("A XV-os utan megneztek a hazat")
    assert {context.split()[1] for context, _ in asked if "XV" in context} == {"XV-ös"}


@pytest.fixture(scope="module")
def recogniser():
    from core.careful.names import CarefulRecogniser  # It needs the runtime, which may be missing.

    return CarefulRecogniser()


def test_the_second_head_finds_names_with_accents_or_without(recogniser):
    text = "Kovács Péter tegnap Pécsre utazott.\nAz Országos Széchényi Könyvtárnak dolgozik."
    found = recogniser.find(text)
    assert [(entity.text, entity.kind) for entity in found] == [
        ("Kovács Péter", "PER"),
        ("Pécsre", "LOC"),
        ("Országos Széchényi Könyvtárnak", "ORG"),
    ]
    assert [e[:2] for e in recogniser.find(core.strip(text))] == [e[:2] for e in found]


@few
@given(texts)
def test_names_are_ordered_and_hold_their_text(recogniser, text):
    end = 0
    for entity in recogniser.find(text):
        assert end <= entity.start < entity.end
        assert entity.text == text[entity.start : entity.end]
        end = entity.end


def test_a_long_line_of_odd_words_is_read_in_parts(recogniser):
    text = f"{'Xq' * 500} {'ж' * 300} " * 3 + "és utána " * 40 + "Nagy Anna is megjött."
    assert recogniser.find(text)[-1].text == "Nagy Anna"


def test_the_command_tags_conll_with_it(tmp_path, capsys):
    (tmp_path / "tokens").write_text("Nagy\nAnna\nSzegeden\nlakik\n.\n", encoding="utf-8")
    assert main(["entities", "--engine", "careful", "--conll", str(tmp_path / "tokens")]) == 0
    assert capsys.readouterr().out.split()[1::2] == ["B-PER", "I-PER", "B-LOC", "O", "O"]
