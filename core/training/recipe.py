"""Trains a model's parts in turn, and puts them in place only when all are done."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.parts.store import MANIFEST
from core.text.alphabet import HUNGARIAN
from core.training.corpus import CorpusFile, read_corpus
from core.training.held_out import split_held_out
from core.training.labels import listed_towns, train_labels
from core.training.languages import train_languages
from core.training.placing import put_in_place
from core.training.source_weights import SOURCE_WEIGHTS
from core.training.trees import TreeOptions, train_trees
from core.training.words import hunspell

_PARTS = (
    "trees",
    "lexicon",
    "speller",
    "ranker",
    "entities",
    "languages",
    "labels",
    "careful",
    "adapters",
)


@dataclass(frozen=True)
class Recipe:
    paths: Sequence[Path]
    data: Path | None  # holds train/, words/, names/ and ner/, in place of `paths`
    weights: Mapping[str, float]
    trees: TreeOptions
    engine: str
    dictionary: str | None
    steps: int  # of the encoder's fine-tuning
    larger_steps: int  # of the larger reader's; 0 for no such reader


def train(recipe: Recipe, output: Path, report: Callable[[str], None]) -> None:
    _check(recipe, output)
    weights = dict(recipe.weights)
    if recipe.data:
        weights |= {name: weight for name, weight in SOURCE_WEIGHTS.items() if name not in weights}
    sources = read_corpus([recipe.data / "train"] if recipe.data else recipe.paths, weights)
    report(f"read {sum(len(source.text) for source in sources):,} characters")
    scratch = output / ".training"
    checkpoint = scratch / "encoder.pt"
    try:
        if recipe.engine == "careful" and checkpoint.exists():
            report(f"going on from {checkpoint}")
        else:
            shutil.rmtree(scratch, ignore_errors=True)
            train_trees(sources, recipe.trees, report).save(scratch)
            if recipe.engine != "trees":
                _train_full(recipe, sources, scratch, report)
            if recipe.engine != "trees" and recipe.data:
                train_languages(sources, scratch)
        if recipe.engine == "careful" and recipe.data:
            _train_readers(recipe, recipe.data, sources, checkpoint, report)
    except BaseException:
        if not checkpoint.exists():
            shutil.rmtree(scratch, ignore_errors=True)
        raise
    try:
        put_in_place(scratch, output)
    except OSError as error:
        raise HunaccentError(
            "{name}: {reason}. The old model stays; the new one is in {scratch}",
            name=error.filename,
            reason=later(str(error.strerror)),
            scratch=scratch,
        ) from error
    shutil.rmtree(scratch, ignore_errors=True)


def _check(recipe: Recipe, output: Path) -> None:
    """Fail now on what would otherwise fail after many minutes."""
    for part in (output / name for name in _PARTS):
        if part.exists() and not (part / MANIFEST).is_file():
            raise HunaccentError(
                "{part} is in the way and is no model: move it, or choose another folder", part=part
            )
    if recipe.engine == "trees":
        return
    if recipe.engine == "careful":
        if recipe.data is None or recipe.trees.alphabet != HUNGARIAN:
            raise HunaccentError("the careful engine needs --data, and the Hungarian alphabet")
        import core.training.careful.larger  # noqa: F401
    import torch  # noqa: F401

    if recipe.dictionary:
        hunspell.require(recipe.dictionary)
    if recipe.data:
        import wordfreq  # noqa: F401

        for name in ("train", "words", "names", "ner"):
            if not (recipe.data / name).is_dir():
                raise HunaccentError("{data} has no folder {name}", data=recipe.data, name=name)


def _train_readers(
    recipe: Recipe,
    data: Path,
    sources: Sequence[CorpusFile],
    checkpoint: Path,
    report: Callable[[str], None],
) -> None:
    from core.training.careful.larger import train_larger
    from core.training.careful.recipe import EncoderOptions, train_careful

    scratch = checkpoint.parent
    options = EncoderOptions(recipe.steps, checkpoint, recipe.trees.seed, recipe.trees.jobs)
    larger = options._replace(steps=recipe.larger_steps, checkpoint=scratch / "larger.pt")
    if not larger.checkpoint.exists():
        train_careful(data, sources, options, scratch, lambda news: report(f"encoder: {news}"))
    if larger.steps:
        train_larger(data, sources, larger, scratch, lambda news: report(f"larger reader: {news}"))


def _train_full(
    recipe: Recipe, sources: Sequence[CorpusFile], output: Path, report: Callable[[str], None]
) -> None:
    from core.training.words.pipeline import WordOptions, train_words

    trees, data = recipe.trees, recipe.data
    options = WordOptions(trees.alphabet, recipe.dictionary, seed=trees.seed, jobs=trees.jobs)
    if data is None:
        train_words(sources, [], [], None, options, output, report)
        return
    from core.training.entities import train_entities
    from core.training.everyday.recipe import train_everyday_words

    train_entities(data, output, trees.seed, report)
    kept = split_held_out(sources)[0]
    train_everyday_words(data, kept, options, output, report)
    if trees.alphabet == HUNGARIAN:
        train_labels(kept, output, listed_towns(data))
