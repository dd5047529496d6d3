"""The steps from text and word lists to the default engine's three parts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from core.basics.arrays import Array
from core.basics.errors import HunaccentError
from core.parts.store import save_part
from core.text.alphabet import HUNGARIAN, Alphabet
from core.text.hashing import rows_of
from core.text.letters import Letters
from core.training.corpus import CorpusFile
from core.training.words import hunspell
from core.training.words.evidence import FOLDS, LISTS, Evidence, count, deal, gather
from core.training.words.examples import Examples, Fold, read_examples
from core.training.words.fitting import Report
from core.training.words.lists import WordList
from core.training.words.pairs import PairCounts
from core.training.words.priors import Spellings, Weighed
from core.training.words.ranker import train_ranker
from core.training.words.speller import batches_of_words, train_speller
from core.training.words.variations import Variations
from core.words import ranker, speller
from core.words.lexicon import Lexicon
from core.words.patterns import MOST_FORMS, write_patterns
from core.words.ranker import Embedding, spelling_names
from core.words.speller import Speller

_LEAST_GUESS = 0.002
_CONTEXT_WORDS, _CONTEXT_AFFIXES = 25_000, 35_000
_RIVAL_WORDS, _RIVAL_AFFIXES = 12_000, 20_000
_COINED_CHANCE = 0.5
_UNSEEN_SHARE = 6  # One in this many of the rarest words is kept from the spelling model.


@dataclass(frozen=True)
class WordOptions:
    alphabet: Alphabet = HUNGARIAN
    dictionary: str | None = None  # Hunspell's name for it
    speller_passes: float = 18
    ranker_passes: float = 20
    seed: int = 0
    jobs: int = 2
    vouched: frozenset[str] = frozenset()  # right spellings that the dictionary lacks
    coined: Sequence[str] = ()  # made-up words, for the spelling model alone
    novel: CorpusFile | None = None  # text for the ranker alone, whose words stay unknown


def train_words(
    sources: Sequence[CorpusFile],
    lists: Iterable[WordList],
    pair_lists: Iterable[WordList],
    english: WordList | None,
    options: WordOptions,
    output: Path,
    report: Report,
) -> None:
    if options.alphabet.most_forms > MOST_FORMS:
        raise HunaccentError(
            "the full engine takes at most {limit} forms of a letter", limit=MOST_FORMS
        )
    torch.set_num_threads(options.jobs)
    evidence = gather(sources, lists, english, options.alphabet)
    report(f"lexicon: {len(evidence):,} spellings seen")
    valid = hunspell.accepted(list(evidence.spellings), options.dictionary, options.jobs)
    seen = Spellings(evidence, valid, np.zeros(len(evidence)), options.vouched)
    prefixes = seen.weigh().prefixes(options.alphabet)

    arrays = fit_speller(seen, prefixes, options, report)
    save_part(output / speller.PART, speller.NEWEST_SETTINGS, arrays, speller.VERSION)
    spellings = add_guesses(seen, prefixes, Speller.load(output), options)
    lexicon = spellings.weigh().lexicon(prefixes)
    lexicon.save(output, options.alphabet)
    report(f"lexicon: {len(lexicon.keys):,} spellings kept")

    pairs = PairCounts(sources, pair_lists, spellings, options.alphabet)
    embeddings = choose_embeddings(spellings)
    examples = collect_examples(
        [*sources, *filter(None, [options.novel])],
        english,
        spellings,
        prefixes,
        pairs,
        output,
        embeddings,
        options,
    )
    report(f"ranker: {len(examples.slots):,} examples")
    arrays = train_ranker(examples, *embeddings, options.ranker_passes, options.seed, report)
    arrays["pairs"] = pairs.table()
    save_part(output / ranker.PART, ranker.NEWEST_SETTINGS, arrays, ranker.VERSION)


def fit_speller(
    seen: Spellings, prefixes: Weighed, options: WordOptions, report: Report
) -> dict[str, Array]:
    weighed = seen.weigh()
    # Non-words from the lightly weighted sources are mostly old spellings.
    chances = weighed.shares * np.clip(weighed.counts, np.where(seen.valid, 0.6, 0.15), 1)
    rows = ((weighed.shares > 0.1) & ~_kept_from_speller(seen)).nonzero()[0]
    lexicon = weighed.lexicon(prefixes)
    # Some names come without their capital, as they do at the start of a sentence or in a chat.
    written = seen.as_written(rows, np.random.default_rng(options.seed).random(len(rows)) * 1.15)
    return train_speller(
        [*written, *options.coined],
        np.append(chances[rows], np.full(len(options.coined), _COINED_CHANCE)),
        [lexicon, lexicon.without_rare_words()],
        options.alphabet,
        options.speller_passes,
        options.seed,
        report,
    )


def add_guesses(
    seen: Spellings, prefixes: Weighed, model: Speller, options: WordOptions
) -> Spellings:
    """Add the likely spellings that were never seen, and the model's probability of each row."""
    alphabet, weighed = options.alphabet, seen.weigh()
    lexicon = weighed.lexicon(prefixes)
    known = weighed.kept & ~seen.suffixes
    words = seen.as_written(known.nonzero()[0][np.unique(seen.words[known], return_index=True)[1]])
    new = _guesses([alphabet.strip(word) for word in words], model, lexicon, alphabet)
    evidence = Evidence.merged([seen.evidence, count("\n".join(new), 0.0, LISTS, alphabet)])
    unchecked = list(evidence.spellings[len(seen.evidence) :])
    valid = np.concatenate(
        [seen.valid, hunspell.accepted(unchecked, options.dictionary, options.jobs)]
    )
    spellings = Spellings(evidence, valid, np.zeros(len(evidence)), options.vouched)
    written = spellings.as_written(np.arange(len(evidence)))
    scores = [
        model.read(words, lexicon).score(patterns)
        for words, patterns in batches_of_words(written, alphabet)
    ]
    spellings.guessed = np.exp(np.concatenate(scores))
    return spellings


def choose_embeddings(spellings: Spellings) -> tuple[Embedding, Embedding]:
    """The commonest spellings, and the commonest with rivals, get embeddings of their own."""
    weighed, evidence = spellings.weigh(), spellings.evidence
    names = spelling_names(evidence.keys, evidence.patterns)
    frequency = spellings.by_word(
        evidence.counts[:, :FOLDS].sum(axis=1) + evidence.counts[:, -1] * 3e5
    )

    def embedding(scores: Array, words: int, affixes: int) -> Embedding:
        common = (-scores).argsort(kind="stable")[: min(words, len(names) // 10 + 1)]
        return Embedding.sized(np.unique(names[common]), min(affixes, len(names) + 100))

    rivalled = weighed.kept & (spellings.by_word(weighed.kept) > 1)
    contested = frequency * (spellings.by_word(weighed.shares * (1 - weighed.shares)) + 0.02)
    return (
        embedding(frequency * (weighed.shares > 0.34), _CONTEXT_WORDS, _CONTEXT_AFFIXES),
        embedding(contested * rivalled, _RIVAL_WORDS, _RIVAL_AFFIXES),
    )


def collect_examples(
    sources: Sequence[CorpusFile],
    english: WordList | None,
    spellings: Spellings,
    prefixes: Weighed,
    pairs: PairCounts,
    folder: Path,
    embeddings: tuple[Embedding, Embedding],
    options: WordOptions,
) -> Examples:
    variations = Variations(english, options.alphabet == HUNGARIAN, options.seed)
    learnt_keys = np.unique(spellings.evidence.keys[~_kept_from_speller(spellings)])
    model = Speller.load(folder)
    parts = []
    for number, texts in enumerate(zip(*map(deal, sources), strict=True)):
        varied = [variations.lines(text) for text in texts]
        lines = [line for some in varied for line in some]
        weights = np.repeat([source.weight for source in sources], [len(some) for some in varied])
        if any(character.isalpha() for line in lines for character in line):
            lexicon = spellings.weigh(without_fold=number).lexicon(prefixes)
            fold = Fold(lines, weights, lexicon, pairs.table(without_fold=number))
            parts.append(read_examples(fold, model, learnt_keys, *embeddings, options.alphabet))
    examples = Examples.joined(parts)
    if not examples.weights.any():
        raise HunaccentError("the text is too short to train the full engine on")
    return examples


def _kept_from_speller(spellings: Spellings) -> Array:
    """Rows of some words that only one fold holds. They show the ranker the model's real errors."""
    counts = spellings.evidence.counts
    folds = sum(spellings.by_word(counts[:, fold]) > 0 for fold in range(FOLDS))
    rare = (folds <= 1) & (spellings.by_word(counts[:, LISTS:].sum(axis=1)) == 0)
    return rare & (rows_of(spellings.evidence.keys, _UNSEEN_SHARE) == 0)


def _guesses(
    bare: Sequence[str], model: Speller, lexicon: Lexicon, alphabet: Alphabet
) -> list[str]:
    found = [model.read(words, lexicon).best() for words, _ in batches_of_words(bare, alphabet)]
    patterns, scores = map(np.concatenate, zip(*found, strict=True))
    words, ranks = (scores > np.log(_LEAST_GUESS)).nonzero()
    repeated = [bare[word] for word in words]
    letters = Letters("\n".join(repeated), alphabet)
    ends = letters.positions(np.cumsum([len(word) + 1 for word in repeated]) - 1)
    return write_patterns(letters, ends, patterns[words, ranks]).split("\n")
