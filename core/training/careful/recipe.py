"""The steps from a data folder and a trained full engine to the careful engine's part."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch

from core.careful import PART
from core.careful.encoder import TextEncoder
from core.careful.vocabulary import Vocabulary
from core.training.careful.calibration import fit_vote_weights, held_out_doubts, read_by
from core.training.careful.doubts import forgetful_picker
from core.training.careful.export import export, save_encoder
from core.training.careful.lessons import Choice, Lesson, doubt_lessons, name_lessons
from core.training.careful.model import EncoderModel
from core.training.careful.pretrained import hungarian_cut
from core.training.careful.pruning import pruned
from core.training.careful.tuning import FineTuning, batches
from core.training.corpus import CorpusFile, read_corpus
from core.training.entities.corpus import read_split
from core.training.everyday.recipe import everyday_sources
from core.training.held_out import split_held_out
from core.training.words.fitting import Report
from core.training.words.lists import english_words
from core.training.words.variations import Variations

_BATCHES_TO_PRUNE_BY, _BATCHES_TO_ROUND_BY = 100, 40
_LARGEST_WORD_CODE = 63  # Seven bits do, and spare the wheel 3 MB.
_ENGLISH_WORDS, _ENGLISH_WEIGHT = 15_000, 3.0  # So that common English words keep their subwords.


class EncoderOptions(NamedTuple):
    steps: int
    checkpoint: Path
    seed: int
    jobs: int


def train_careful(
    data: Path, sources: Sequence[CorpusFile], options: EncoderOptions, model: Path, report: Report
) -> None:
    """`model` holds the full engine already."""
    kept, held_out = split_held_out(sources)
    english = CorpusFile("english", "\n".join(english_words(_ENGLISH_WORDS).lines), _ENGLISH_WEIGHT)
    vocabulary, weights = hungarian_cut([*kept, *read_corpus([data / "names"]), english])
    lessons = gather_lessons(data, kept, model, vocabulary, options.seed)
    report(f"{len(lessons):,} passages to learn from")

    # Kept beside the checkpoint, whose adapters fit no other choice of neurons.
    pruned_file = options.checkpoint.with_name("pruned.pt")
    if not options.checkpoint.exists():
        some = islice(batches(lessons, Random(1)), _BATCHES_TO_PRUNE_BY)
        torch.save(pruned(weights, some), pruned_file)
    weights = torch.load(pruned_file, weights_only=True)

    torch.manual_seed(options.seed)
    exact = EncoderModel(weights, largest_word_code=_LARGEST_WORD_CODE)
    learner = deepcopy(exact)
    learner.quicken()
    FineTuning(learner, options.checkpoint, report).run(
        lessons, options.steps, options.seed, options.jobs
    )
    exact.load_state_dict(dict(learner.named_parameters()), strict=False)
    sample = list(islice(batches(lessons, Random(0)), _BATCHES_TO_ROUND_BY))
    arrays = export(exact, vocabulary, sample)
    save_encoder(model / PART, arrays, [])

    examples = read_by(TextEncoder(model / PART), held_out_doubts(model, held_out))
    save_encoder(model / PART, arrays, fit_vote_weights(examples, readers=1))
    report(f"calibrated on {len(examples):,} doubts")


def gather_lessons(
    data: Path, sources: Sequence[CorpusFile], model: Path, vocabulary: Vocabulary, seed: int
) -> list[Lesson]:
    random, picker = Random(seed), forgetful_picker(model)
    variations = Variations(None, True, seed)
    lessons = list(name_lessons(read_split(data, "train"), picker, vocabulary, random))
    for source in [*sources, *everyday_sources(data, sources, seed)]:
        # The encoder reads only a sample, so it can be choosier than the counts are.
        lines = [line for line in source.text.splitlines() if random.random() < source.weight**2]
        lessons += doubt_lessons(
            variations.lines("\n".join(lines)), picker, vocabulary, random, Choice()
        )
    return lessons
