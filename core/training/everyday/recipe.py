"""Trains the full engine on a data folder and the everyday text together."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from core.training.corpus import CorpusFile, read_corpus
from core.training.everyday.addresses import AddressBook
from core.training.everyday.chat import chat_lines
from core.training.everyday.coinages import (
    Nouns,
    accented_foreign_names,
    coined_words,
    loan_forms,
    loan_list,
)
from core.training.everyday.derivation import derived_forms
from core.training.everyday.inflection import hyphenated_ending
from core.training.words import hunspell
from core.training.words.fitting import Report
from core.training.words.lists import WordList, english_words, read_lists, read_pair_lists
from core.training.words.pipeline import WordOptions, train_words

_ADDRESS_LINES, _ENDING_LINES = 50_000, 20_000
_NOVEL_STREETS = 4000
_STEM_COUNT = 0.5  # As if each word of the dictionary had been seen so often.


def everyday_sources(data: Path, sources: Sequence[CorpusFile], seed: int) -> list[CorpusFile]:
    random = Random(seed)
    written = read_corpus(sorted(Path(__file__).parent.glob("written-*")), {"*": 6.0})
    book = AddressBook(data, sources, Nouns(data).plain, random)
    addresses = [book.line() for _ in range(_ADDRESS_LINES)]
    endings = [hyphenated_ending(random) for _ in range(_ENDING_LINES)]
    chat = chat_lines(sources, book.given_name, random)
    return [
        *written,
        CorpusFile("generated-addresses", "\n".join(addresses), 0.3),
        CorpusFile("generated-endings", "\n".join(endings), 0.2),
        CorpusFile("generated-chat", "\n".join(chat), 0.5),
    ]


def train_everyday_words(
    data: Path, sources: Sequence[CorpusFile], options: WordOptions, output: Path, report: Report
) -> None:
    nouns, random = Nouns(data), Random(options.seed)
    coined = coined_words(nouns, random)
    book, streets = (
        AddressBook(data, sources, nouns.plain, random),
        nouns.compounds(_NOVEL_STREETS, False, random),
    )
    novel = CorpusFile("streets", "\n".join(book.line(name.capitalize()) for name in streets), 0.3)
    lists = [*read_lists(data), loan_list(), accented_foreign_names()]
    if options.dictionary:
        stems = hunspell.stems(options.dictionary, options.jobs)
        lists.append(WordList(stems, np.full(len(stems), _STEM_COUNT), True))
        coined += derived_forms(lists, options.dictionary, options.jobs, random)
    report(f"{len(coined):,} words coined")
    train_words(
        [*sources, *everyday_sources(data, sources, options.seed)],
        lists,
        read_pair_lists(data),
        english_words(),
        replace(options, vouched=frozenset(loan_forms()), coined=coined, novel=novel),
        output,
        report,
    )
