"""`hunaccent download` and the larger reader, on a tiny stand-in for the pretrained model."""

import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

pytest.importorskip("torch")
pytest.importorskip("onnx")

import onnx
import torch
from filelock import FileLock
from hypothesis import given, settings
from safetensors.torch import save_file

import core
from core.careful.encoder import TextEncoder
from core.careful.larger import reader_folder
from core.careful.larger.fetching import FILE_NAME, Source, sha256_of
from core.careful.names import CarefulRecogniser
from core.cli import main
from core.entities.labels import ALONE, KINDS, label_of
from core.files.settings import settings_path
from core.parts.store import SHIPPED_MODELS, load_part, save_part
from core.training.careful.larger_export import export_adapters
from core.training.careful.lessons import Lesson
from core.training.careful.model import EncoderModel
from core.training.careful.pretrained import cut_weights
from core.training.careful.tuning import read_batch
from tests.strategies import assert_only_accents_added, texts
from tests.training.tiny_encoder import LINES, QUESTIONS, tiny_pretrained

DOUBTFUL = "Lattak a kerek szelet, a sort es a teret."
# This reader's word is final, and it is always for the bare spelling.
FOR_BARE = [[0, 0, 0, 0, 20]] * 4


class Tiny:
    """A model with the shipped parts and tiny adapters, and the file that those adapt."""

    def __init__(self, folder):
        self.folder, self.file, self.model = folder, folder / FILE_NAME, folder / "model"
        vocabulary, weights = tiny_pretrained(LINES)
        save_file(weights, self.file)
        rows = list(reversed(range(120)))
        learner = EncoderModel(cut_weights(self.file, rows))
        with torch.no_grad():
            for values in learner.parameters():
                values += torch.randn(values.shape) * 0.1
            learner.name_biases[label_of(KINDS.index("MISC"), ALONE)] = 100
        lessons = [Lesson(vocabulary.fragments(t, [word]), [[0, 0]], []) for t, word in QUESTIONS]
        self.scores = read_batch(learner, lessons)[0]
        source = Source("maker/tiny", "abc", self.file.stat().st_size, sha256_of(self.file))
        part = export_adapters(learner, vocabulary, source, rows, [lessons])
        save_part(self.model / "adapters", part.settings | {"vote_weights": FOR_BARE}, part.arrays)
        for name in ("trees", "lexicon", "speller", "ranker", "entities", "languages", "careful"):
            shutil.copytree(SHIPPED_MODELS / name, self.model / name)

    def download(self, *options):
        return main(["download", "--model", str(self.model), *options])

    def build(self):
        assert self.download("--from", str(self.folder)) == 0

    def restorer(self):
        return core.Restorer("careful", self.model, personal_words=False)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return Tiny(tmp_path_factory.mktemp("tiny"))


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        first = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) * hub.takes_ranges
        hub.requests.append((self.path, first))
        self.send_response(hub.refusal or (206 if hub.takes_ranges else 200))
        self.send_header("Content-Length", str(len(hub.data) - first))
        self.end_headers()
        self.wfile.write(hub.data[first : hub.breaks_at])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tiny, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.data, server.requests = tiny.file.read_bytes(), []
        server.takes_ranges, server.breaks_at, server.refusal = True, None, None
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def kept_on_disk():
    return sorted(path.name for path in reader_folder().parent.glob("*"))


def test_it_builds_what_was_trained_and_keeps_nothing_else(tiny, hub, capsys):
    assert tiny.download() == 0
    assert "MB to download" in capsys.readouterr().out
    assert hub.requests == [("/maker/tiny/resolve/abc/model.safetensors", 0)]
    assert kept_on_disk() == ["larger"]
    reader = TextEncoder(reader_folder())
    built = [float(score) for scores in reader.spelling_scores(QUESTIONS) for score in scores]
    assert built == pytest.approx(tiny.scores.flatten().tolist(), rel=0.03)
    size = sum(path.stat().st_size for path in reader_folder().iterdir())
    assert size == pytest.approx(reader.settings["built_size"], rel=0.2)

    assert tiny.download() == 0
    assert len(hub.requests) == 1
    assert tiny.download("--remove") == tiny.download("--remove") == 0
    assert kept_on_disk() == []


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_broken_download_goes_on(tiny, hub, takes_ranges, capsys):
    hub.breaks_at, hub.takes_ranges = 5000, takes_ranges
    assert tiny.download() == 2
    assert "goes on from here" in capsys.readouterr().err
    assert kept_on_disk() == ["larger.unfinished"]
    hub.breaks_at = None
    assert tiny.download() == 0
    assert [first for _, first in hub.requests] == [0, 5000 * takes_ranges]
    assert kept_on_disk() == ["larger"]


def test_a_refusal_is_named_and_remove_clears_up(tiny, hub, capsys):
    hub.refusal = 404
    assert tiny.download() == 2
    assert "Not Found" in capsys.readouterr().err
    assert tiny.download("--remove") == 0
    assert kept_on_disk() == []


def test_other_weights_are_refused(tiny, hub, tmp_path, capsys):
    hub.data = hub.data[:-1] + b"?"
    (tmp_path / FILE_NAME).write_bytes(hub.data)
    assert tiny.download() == tiny.download("--from", str(tmp_path)) == 2
    assert capsys.readouterr().err.count("wrong checksum") == 2
    assert not reader_folder().exists()
    assert not list(reader_folder().parent.rglob(FILE_NAME))
    assert (tmp_path / FILE_NAME).exists()


def test_an_interrupted_build_leaves_no_reader(tiny, monkeypatch):
    def interrupted(folder, *arguments):
        save_part(folder, *arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr("core.careful.larger.building.save_part", interrupted)
    assert tiny.download("--from", str(tiny.folder)) == 130
    assert not list(reader_folder().parent.rglob("*.npy"))


def test_two_downloads_do_not_mix(tiny, capsys):
    (workshop := reader_folder().with_suffix(".unfinished")).mkdir(parents=True)
    with FileLock(workshop / "lock"):
        assert tiny.download("--from", str(tiny.folder)) == 2
    assert "another hunaccent download" in capsys.readouterr().err


def test_it_is_asked_about_lasting_doubts_unless_left_out(tiny):
    without = tiny.restorer().analyse(DOUBTFUL).words()
    tiny.build()
    restorer = tiny.restorer()
    pairs = zip(without, restorer.analyse(DOUBTFUL).words(), strict=True)
    reconsidered = [(before, after) for before, after in pairs if before != after]
    assert reconsidered
    assert all(old.doubtful and new.text == new.typed for old, new in reconsidered)
    assert restorer.restore("Koszonom, meg nem tudom.") == "Köszönöm, még nem tudom."
    for word in restorer.analyse(DOUBTFUL).words():
        assert restorer.alternatives(DOUBTFUL, word.start + 1)[0].text == word.text

    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text("larger_reader = false")
    assert tiny.restorer().analyse(DOUBTFUL).words() == without


def test_it_keeps_the_engines_promises(tiny):
    tiny.build()
    restorer = tiny.restorer()

    @settings(max_examples=15)
    @given(texts)
    def check(text):
        once = restorer.restore(text := f"{DOUBTFUL} {text}")
        assert_only_accents_added(text, once)
        assert restorer.restore(once) == once

    check()


def test_it_finds_names_too(tiny):
    text = "Tegnap a Zorkban volt, Kovács Péter meg a Blipnél."
    without = CarefulRecogniser(tiny.model).find(text)
    tiny.build()
    found = CarefulRecogniser(tiny.model).find(text)
    assert found != without
    assert ("Kovács Péter", "PER") in [(entity.text, entity.kind) for entity in found]


def test_a_damaged_reader_is_named_when_needed_and_built_anew(tiny):
    tiny.build()
    (reader_folder() / "words.npy").write_bytes(b"damaged")
    restorer = tiny.restorer()
    assert restorer.restore("Koszonom szepen.") == "Köszönöm szépen."
    with pytest.raises(core.ModelError, match="run hunaccent download again"):
        restorer.restore(DOUBTFUL)
    tiny.build()
    assert restorer.restore(DOUBTFUL)


def test_a_model_without_adapters_has_no_larger_reader(tmp_path, capsys):
    assert main(["download", "--model", str(tmp_path)]) == 2
    assert "has no adapters" in capsys.readouterr().err


def test_the_shipped_adapters_name_every_matrix_that_their_graph_lacks():
    settings, arrays = load_part(SHIPPED_MODELS / "adapters")
    graph = onnx.load_from_string(arrays["graph"].tobytes()).graph
    wanted = {tensor.external_data[0].value for tensor in graph.initializer if tensor.external_data}
    assert wanted == {f"{name}.npy" for name in ("weights0", "words", *settings["matrices"])}
    assert Source(**settings["source"]).name == "FacebookAI/xlm-roberta-large"
