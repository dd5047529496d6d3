"""Runs the fine-tuned encoder on ONNX Runtime.

Its scores are not whole numbers, so the order of a sum could show. Each passage therefore runs
alone, on one thread, and gets the same scores whatever else is being restored.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime

from core.basics.arrays import Array
from core.basics.workers import spread
from core.careful.passage import Passage, lay_out
from core.careful.vocabulary import Spelt, Vocabulary
from core.parts.store import load_part

VERSION = 2  # A graph of version 1 has no name_slots, and gives the name scores of every slot.
# As released graphs name them: the first is the subwords.
INPUTS = ("pieces", "positions", "visible", "spelt_slots", "guess_slots", "name_slots")
Question = tuple[str, Spelt]  # Some context, and the doubtful word in it.
_REMEMBERED = 4096  # The editor asks again after each key, and so do alternatives and explain.


class TextEncoder:
    def __init__(self, folder: Path) -> None:
        self.settings, arrays = load_part(folder, VERSION)
        self._vocabulary = Vocabulary(arrays["vocabulary"].tobytes())
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3  # errors only
        # The graph names the part's other arrays, which are mapped and not copied.
        files = [folder.resolve() / f"{name}.npy" for name in arrays]
        key = "session.model_external_initializers_file_folder_path"
        options.add_session_config_entry(key, str(folder.resolve()))
        if any(file.is_symlink() for file in files):
            # The runtime follows no link out of the folder, so it has to be handed the bytes.
            contents = [np.memmap(file, mode="r") for file in files]
            options.add_external_initializers_from_files_in_memory(
                [file.name for file in files], contents, [len(some) for some in contents]
            )
        graph = arrays["graph"].tobytes()
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._remembered_scores = lru_cache(_REMEMBERED)(self._spelling_scores)

    def spelling_scores(self, questions: Sequence[Question]) -> list[Array]:
        """For each question, its spellings' log odds."""
        return list(spread(self._remembered_scores, questions))

    def name_scores(self, text: str, words: Sequence[Spelt]) -> Array:
        """[word, label]: log odds of each word's place in a name."""
        passage = lay_out(self._vocabulary.fragments(text, words))
        return self._run(passage, passage.fragment_slots[1::2])[1]

    def _spelling_scores(self, question: Question) -> Array:
        text, word = question
        passage = lay_out(self._vocabulary.fragments(text, [word]))
        scores = self._run(passage, passage.fragment_slots[:1])[0]
        return np.bincount(passage.spellings, scores, len(word.spellings))

    def _run(self, passage: Passage, name_slots: Array) -> list[Array]:
        arrays = (
            passage.subwords[None],
            passage.positions[None],
            passage.visible[None],
            # The graph takes no empty input, so slot 0 is scored too.
            np.append(passage.spelt_slots, 0),
            np.append(passage.guess_slots, 0),
            name_slots,
        )
        scores, names = self._session.run(None, dict(zip(self._inputs, arrays, strict=False)))
        return [scores[:-1], names if "name_slots" in self._inputs else names[name_slots]]
