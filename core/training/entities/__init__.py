"""Trains the name recogniser."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.entities.conll import Document
from core.entities.lexicon import NameLexicon
from core.entities.network import SCORE_STEPS, NameNetwork
from core.entities.recogniser import PART
from core.parts.store import save_part
from core.training.entities.boosting import boost, export_rounds
from core.training.entities.columns import tree_columns
from core.training.entities.corpus import lay_out, read_split
from core.training.entities.examples import make_examples, tagged_samples
from core.training.entities.folding import fold_table
from core.training.entities.lexicon import build_lexicon, with_seen_names

_TREES_SHARE = 0.3  # of a label's score; the network has the rest


def train_entities(data: Path, output: Path, seed: int, report: Callable[[str], None]) -> None:
    """Writes `output/entities` from the folders `ner`, `names`, `words` and `train` in `data`."""
    documents = read_split(data, "train")
    report("names: counting words")
    lexicon = build_lexicon(data, seed)
    save_part(output / PART, {}, fit(documents, lexicon, seed, report))


def fit(
    documents: Sequence[Document], lexicon: NameLexicon, seed: int, report: Callable[[str], None]
) -> dict[str, Array]:
    """The arrays of a `Recogniser`."""
    # The paper's learners share this package, and they need no PyTorch.
    from core.training.entities.network import train_network

    corpus = lay_out(documents, run_on=0.5, seed=seed)
    examples = make_examples(corpus, lexicon)
    network = train_network(corpus, examples, seed, report)
    report("names: boosting trees")
    drawn = examples.draw(np.random.default_rng(seed))
    samples, columns = tagged_samples(examples.only(drawn), NameNetwork(network)), tree_columns()
    labels = corpus.labels[examples.centres[drawn]]
    rounds = boost(samples, labels, examples.weights[drawn], columns, seed)
    network["output_offsets"] *= 1 - _TREES_SHARE
    lexicon = with_seen_names(lexicon, corpus, np.ones(len(corpus.atoms), bool))
    return {
        "fold": fold_table(),
        **lexicon._asdict(),
        **network,
        **export_rounds(rounds, columns, _TREES_SHARE * SCORE_STEPS),
    }
