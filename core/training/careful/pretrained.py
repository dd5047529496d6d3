"""Fetches XLM-RoBERTa, and cuts its vocabulary down to what Hungarian text needs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2
from torch import Tensor

from core.careful.larger.building import WORD_TABLE
from core.careful.larger.fetching import FILE_NAME
from core.careful.passage import LONGEST_PASSAGE
from core.careful.vocabulary import Vocabulary
from core.training.corpus import CorpusFile

SOURCE = "FacebookAI/xlm-roberta-base"
WORD_BIASES = "lm_head.bias"
POSITION_TABLE = "roberta.embeddings.position_embeddings.weight"
_SUBWORDS = 28_000
_SAMPLED_LINES = 15_000  # of each source
_LAST_LATIN_LETTER = "\u017f"
# In the source's tables: the rows of <unk>, <s>, </s> and <mask>, and the first position's.
_SPECIAL_ROWS, _FIRST_POSITION = [3, 0, 2, 250_001], 2
_ModelProto = sentencepiece_model_pb2.ModelProto  # type: ignore[attr-defined]


def hungarian_cut(sources: Sequence[CorpusFile]) -> tuple[Vocabulary, dict[str, Tensor]]:
    """The commonest subwords, the commonest first, and the weights with only their rows."""
    whole = Path(hf_hub_download(SOURCE, "sentencepiece.bpe.model")).read_bytes()
    model = _ModelProto.FromString(whole)
    processor = SentencePieceProcessor(model_proto=whole)
    counts = np.zeros(len(model.pieces))
    for source in sources:
        lines = source.text.splitlines()
        sample = lines[:: len(lines) // _SAMPLED_LINES + 1]
        found = [subword for subwords in processor.encode(sample) for subword in subwords]
        counts += source.weight * np.bincount(np.array(found, np.intp), minlength=len(counts))
    # With every single letter kept, any word can still be spelt.
    letters = [len(p.piece) == 1 and p.piece <= _LAST_LATIN_LETTER for p in model.pieces]
    counts += 10 * np.array(letters)
    counts[:3] = 0
    kept = (-counts).argsort(kind="stable")[:_SUBWORDS].tolist()

    cut = _ModelProto(
        trainer_spec=model.trainer_spec,
        normalizer_spec=model.normalizer_spec,
        pieces=[
            *model.pieces[:3],
            {"piece": "<mask>", "type": "CONTROL"},
            *(model.pieces[subword] for subword in kept),
        ],
    )
    # A passage is cut in fragments, so a space must count exactly where it stands.
    cut.normalizer_spec.add_dummy_prefix = cut.normalizer_spec.remove_extra_whitespaces = False

    vocabulary = Vocabulary(cut.SerializeToString())
    return vocabulary, cut_weights(
        Path(hf_hub_download(SOURCE, FILE_NAME)), source_rows(vocabulary)
    )


def source_rows(vocabulary: Vocabulary) -> list[int]:
    """Where each subword of a cut vocabulary stands in the tables of XLM-RoBERTa, base or large."""
    whole = SentencePieceProcessor(model_file=hf_hub_download(SOURCE, "sentencepiece.bpe.model"))
    subwords = _ModelProto.FromString(vocabulary.model).pieces[len(_SPECIAL_ROWS) :]
    return [*_SPECIAL_ROWS, *(whole.piece_to_id(subword.piece) + 1 for subword in subwords)]


def cut_weights(pretrained: Path, rows: list[int]) -> dict[str, Tensor]:
    weights = load_file(pretrained)
    for name in (WORD_TABLE, WORD_BIASES):
        weights[name] = weights[name][rows]
    weights[POSITION_TABLE] = weights[POSITION_TABLE][_FIRST_POSITION:][:LONGEST_PASSAGE]
    return weights
