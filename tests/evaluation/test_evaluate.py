import gzip
import json
import unicodedata
from types import SimpleNamespace

import numpy as np
import pytest

from core.answers.results import Alternative, Decisions
from core.cli import main
from core.evaluation.comparison import Reference
from core.evaluation.confidence import calibration, errors_caught
from core.evaluation.error_classes import classify
from core.evaluation.summary import evaluate
from core.evaluation.tables import report
from core.personal import PersonalWords
from core.text.alphabet import HUNGARIAN

TEXT = "Köszönöm szépen, 2 napja még jó volt.\n"


class Scripted:
    """A restorer whose mistakes are known: it puts an accent on every e, and on nothing else."""

    alphabet, engine = HUNGARIAN, "full"

    def read(self, text):
        return text

    def restore(self, text):
        return text.replace("e", "é")

    def analyse(self, text):
        doubts = np.array([at for at, letter in enumerate(text) if letter == "e"], int)
        return Decisions(text, self.restore(text), doubts, np.full(len(doubts), 0.6))

    def alternatives(self, text, position):
        return [Alternative("még", 0.6), Alternative("meg", 0.4)]

    decider = SimpleNamespace(
        knows=lambda word: word in ("meg", "még", "jó", "a"),
        engine=SimpleNamespace(commonest_form=lambda text: text.replace("jo", "jó")),
    )


def test_every_figure_on_known_mistakes():
    texts = {"one": "meg még jó a 12", "two": "még", "english": "let us go home"}
    summary = evaluate(Scripted(), texts)
    one = summary["files"]["one"]
    assert (one["words"], one["word_accuracy"], one["vowel_accuracy"]) == (4, 50, 50)
    assert (one["top_three"], one["dictionary"], one["changed_when_accented"]) == (75, 75, 25)
    assert summary["mean"]["word_accuracy"] == 75
    assert summary["unaccented_files"] == {"english": {"words": 4, "changed": 50}}
    assert summary["vowel_groups"]["oóöő"] == {"vowels": 1, "accuracy": 0}
    assert summary["vowel_groups"]["uúüű"] == {"vowels": 0, "accuracy": None}
    assert summary["error_classes"] == {"wrong real word": 1, "non-word": 1}
    assert summary["commonest_errors"][0] == {"expected": "meg", "restored": "még", "count": 1}
    assert (summary["doubtful_words"], summary["errors_among_doubtful"]) == (60, 50)
    assert "75.00" in report(summary)


def test_half_stripping_strips_whole_words():
    text, stripped = Reference("kérés " * 200, HUNGARIAN).half_stripped()
    assert text.split() == ["keres" if bare else "kérés" for bare in stripped]
    assert 80 < stripped.sum() < 120


def test_errors_caught_and_calibration():
    confidences = np.array([0.4, 0.45, 0.8] + [1.0] * 97)
    wrong = np.array([True, False, True, True] + [False] * 96)
    assert errors_caught(confidences, wrong) == (2, 3)
    assert calibration(confidences, wrong)[0] == pytest.approx((0, 0.5, 2, 42.5, 50))


@pytest.mark.parametrize(
    ("before", "expected", "restored", "kind"),
    [
        ("és ", "még", "meg", "wrong real word"),
        ("Igen. – ", "Még", "Meg", "wrong real word"),
        ("és ", "jó", "jő", "non-word"),
        ("és ", "jo", "jó", "slip in the reference"),
        ("és ", "Meg", "Még", "name"),
        ("", "Boateng", "Boaténg", "name"),
    ],
)
def test_error_classes(before, expected, restored, kind):
    assert classify(expected, restored, before, Scripted.decider.knows) == kind


def test_the_command_reads_files_as_they_come_and_ignores_personal_words(tmp_path, capsys):
    PersonalWords.load().add("koszonom")
    (tmp_path / "plain.txt").write_text(TEXT, "utf-8")
    (tmp_path / "notepad.txt").write_text(TEXT, "utf-16", newline="\r\n")
    (tmp_path / "decomposed.txt").write_text(unicodedata.normalize("NFD", TEXT), "utf-8")
    (tmp_path / "packed.gz").write_bytes(gzip.compress(TEXT.encode()))
    assert main(["evaluate", "--json", "--engine", "trees", str(tmp_path)]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert list(summary["files"].values()) == [summary["files"]["plain.txt"]] * 4
    assert summary["files"]["plain.txt"]["words"] == 6
    assert "köszönöm" not in [error["expected"] for error in summary["commonest_errors"]]


def test_a_file_without_words_is_refused(tmp_path, capsys):
    (tmp_path / "numbers.txt").write_text("1 2 3")
    assert main(["evaluate", str(tmp_path / "numbers.txt")]) == 2
    assert "no words to measure" in capsys.readouterr().err
