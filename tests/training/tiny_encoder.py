"""A stand-in for the pretrained model: the same layout, random weights and a few subwords."""

import io
from pathlib import Path

import torch
from sentencepiece import SentencePieceTrainer

import core
from core.careful.passage import LONGEST_PASSAGE
from core.careful.vocabulary import Spelt, Vocabulary

WRITTEN = Path(core.__file__).parent / "training" / "everyday" / "written-chat.txt"
LINES = WRITTEN.read_text("utf-8").splitlines()
QUESTIONS = [
    ("hideg sör", Spelt(6, 9, ("sör", "sor"))),
    ("hosszú sor", Spelt(7, 10, ("sor", "sör"))),
]


def tiny_pretrained(lines, width=64, depth=2):
    file = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=file,
        vocab_size=120,
        hard_vocab_limit=False,
        control_symbols=["<mask>"],
        add_dummy_prefix=False,
        remove_extra_whitespaces=False,
        normalization_rule_name="identity",
        minloglevel=2,
    )
    torch.manual_seed(0)
    weights = {"lm_head.bias": torch.zeros(120)}
    for name, rows in (("word", 120), ("position", LONGEST_PASSAGE + 2), ("token_type", 1)):
        weights[f"roberta.embeddings.{name}_embeddings.weight"] = torch.randn(rows, width) * 0.3
    linears = ["attention.self.query", "attention.self.key", "attention.self.value"]
    linears += ["attention.output.dense", "intermediate.dense", "output.dense"]
    layers = [f"roberta.encoder.layer.{number}" for number in range(depth)]
    for name in ["lm_head.dense", *(f"{layer}.{end}" for layer in layers for end in linears)]:
        weights[f"{name}.weight"] = torch.randn(width, width) * 0.1
        weights[f"{name}.bias"] = torch.zeros(width)
    norms = [
        f"{layer}.{end}.LayerNorm" for layer in layers for end in ("attention.output", "output")
    ]
    for name in ["roberta.embeddings.LayerNorm", "lm_head.layer_norm", *norms]:
        weights[f"{name}.weight"], weights[f"{name}.bias"] = torch.ones(width), torch.zeros(width)
    return Vocabulary(file.getvalue()), weights
