import shutil
import zlib
from copy import deepcopy

import pytest

pytest.importorskip("torch")
pytest.importorskip("onnx")

import torch
from safetensors.torch import save_file

import core
from core.careful.encoder import TextEncoder
from core.cli import main
from core.parts.store import SHIPPED_MODELS
from core.training.careful import larger, recipe
from core.training.careful.export import export, save_encoder
from core.training.careful.lessons import Lesson
from core.training.careful.model import EncoderModel
from core.training.careful.pruning import keep_neurons, pruned
from core.training.careful.rounding import round_matrix
from core.training.careful.tuning import FineTuning, read_batch
from core.training.careful.whole_numbers import WholeNumberMatrix, WholeNumberProduct
from core.training.corpus import CorpusFile
from core.training.held_out import split_held_out
from tests.training.tiny_encoder import LINES, QUESTIONS, WRITTEN, tiny_pretrained


def test_it_learns_resumes_and_exports(tmp_path):
    vocabulary, weights = tiny_pretrained(LINES)
    lessons = [Lesson(vocabulary.fragments(text, [word]), [[0, 0]], []) for text, word in QUESTIONS]
    model = EncoderModel(weights)
    FineTuning(deepcopy(model), tmp_path / "saved.pt", print).run(lessons, 100, 0, 2)
    resumed = FineTuning(model, tmp_path / "saved.pt", print)
    assert resumed.step == 100
    resumed.run(lessons, 200, 0, 1)
    learnt = read_batch(model, lessons)[0]
    assert learnt.softmax(dim=1)[:, 0].min() > 0.9

    save_encoder(tmp_path / "careful", export(model, vocabulary, [lessons]), [])
    leads = [
        scores[0] - scores[1]
        for scores in TextEncoder(tmp_path / "careful").spelling_scores(QUESTIONS)
    ]
    assert leads == pytest.approx((learnt[:, 0] - learnt[:, 1]).tolist(), rel=0.05)


def test_rounding_makes_up_for_its_errors():
    torch.manual_seed(0)
    # As in the encoder: the inputs move together, and a few are far larger than the rest.
    inputs = torch.randn(2000, 16) @ torch.randn(16, 128) + torch.randn(2000, 128) * 0.3
    inputs[:, :2] *= 20
    weights, loud = torch.randn(8, 128), torch.tensor([0, 1])

    def error(products):
        codes, scales, loud_rows, _ = map(torch.tensor, round_matrix(weights, products, loud))
        return (inputs @ (codes * scales) + inputs[:, loud] @ loud_rows - inputs @ weights.T).std()

    assert error(inputs.T @ inputs) < error(torch.eye(128)) / 3


def test_rounded_weights_compress_to_about_five_bits():
    torch.manual_seed(0)
    codes = round_matrix(torch.randn(512, 256), torch.eye(256), torch.tensor([0])).codes
    assert len(zlib.compress(codes.tobytes())) * 8 < 5.3 * codes.size


def test_pruning_drops_the_neurons_that_others_can_stand_in_for():
    torch.manual_seed(0)
    neurons, weights = torch.randn(2000, 8), torch.randn(64, 8)
    neurons[:, 6] *= 0.001  # all but idle
    neurons[:, 7] = neurons[:, 0] + neurons[:, 1] / 2
    weights[:, 7] /= 4
    kept, refitted = keep_neurons(weights, neurons.T @ neurons)
    assert kept.tolist() == [0, 1, 2, 3, 4, 5]
    assert (neurons[:, kept] @ refitted.T - neurons @ weights.T).std() < 0.02


def test_whole_numbers_bear_a_few_loud_inputs():
    torch.manual_seed(0)
    inputs, weights, gradient = (
        torch.randn(3, 20, 256),
        torch.randn(64, 256),
        torch.randn(3, 20, 64),
    )
    inputs[..., :3] *= 100
    weights[:, :3] /= 100
    matrices = WholeNumberMatrix(weights), WholeNumberMatrix(weights.T)
    outputs = WholeNumberProduct.apply(inputs.requires_grad_(), *matrices)
    outputs.backward(gradient)
    for found, exact in ((outputs, inputs @ weights.T), (inputs.grad, gradient @ weights)):
        assert (found - exact).std() < 0.03 * exact.std()


def test_train_goes_on_from_a_checkpoint_to_a_calibrated_engine(tmp_path, monkeypatch):
    data, output = tmp_path / "data", tmp_path / "model"
    for name in ("train", "words", "names", "ner"):
        (data / name).mkdir(parents=True)
    (data / "train" / "chat.txt").write_text("\n".join(LINES * 16), "utf-8")
    (data / "names" / "given-names.txt").write_text("Anna\n", "utf-8")
    (data / "ner" / "train").write_text("Anna\tPROPN\t_\tB-PER\njön\tVERB\t_\tO\n", "utf-8")
    # As a run leaves it that was interrupted while the encoder learnt.
    shutil.copytree(
        SHIPPED_MODELS, output / ".training", ignore=shutil.ignore_patterns("careful", "adapters")
    )
    vocabulary, weights = tiny_pretrained(LINES)
    lesson = Lesson(vocabulary.fragments("hideg sör", [QUESTIONS[0][1]]), [[0, 0]], [])
    torch.save(narrower := pruned(weights, [[lesson]]), output / ".training" / "pruned.pt")
    FineTuning(EncoderModel(narrower), output / ".training" / "encoder.pt", print).run(
        [lesson], 1, 0, 1
    )
    monkeypatch.setattr(recipe, "hungarian_cut", lambda sources: (vocabulary, weights))
    for module in (recipe, larger):
        monkeypatch.setattr(module, "everyday_sources", lambda *arguments: [])
    save_file(weights, pretrained := tmp_path / "model.safetensors")
    monkeypatch.setattr(larger, "hf_hub_download", lambda *names, revision: pretrained)
    monkeypatch.setattr(larger, "source_rows", lambda vocabulary: list(range(120)))
    monkeypatch.setattr("core.training.words.hunspell.require", lambda dictionary: None)

    steps = ["--steps", "3", "--larger-steps", "3"]
    assert main(["train", "--data", str(data), *steps, "-o", str(output)]) == 0
    assert main(["download", "--from", str(tmp_path), "--model", str(output)]) == 0
    assert not (output / ".training").exists()
    # This encoder knows nothing, so the calibration must leave the say with the ranker.
    for ranker, encoder, *_ in TextEncoder(output / "careful").settings["vote_weights"]:
        assert ranker > 2 * abs(encoder)
    restorer = core.Restorer.for_writing(output)
    assert restorer.engine == "careful"
    assert restorer.restore("Meg nem tudom, koszonom.") == "Még nem tudom, köszönöm."


def test_the_careful_engine_needs_the_data_folder(tmp_path, capsys):
    assert main(["train", str(WRITTEN), "--engine", "careful", "-o", str(tmp_path)]) == 2
    assert "needs --data" in capsys.readouterr().err


def test_held_out_text_is_not_trained_on():
    lines = [f"sor {number}" for number in range(60_000)]
    sources = [CorpusFile("heavy", "\n".join(lines)), CorpusFile("light", "\n".join(lines), 0.2)]
    (heavy, light), (held_out,) = split_held_out(sources)
    assert sorted(heavy.text.split("\n") + held_out.text.split("\n")) == sorted(lines)
    assert 0.01 < len(held_out.text) / len(heavy.text) < 0.04
    assert light == sources[1]
