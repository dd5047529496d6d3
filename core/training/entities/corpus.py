"""Labelled documents, laid out as the atoms that the recogniser reads."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.basics.errors import HunaccentError
from core.entities import labels
from core.entities.atoms import Atoms
from core.entities.conll import Document, phrases_of, read_documents, split_lines
from core.files import read_text
from core.training.entities.folding import fold_table

PARTS_OF_SPEECH = "X NOUN PUNCT ADJ DET VERB ADV PROPN PRON CCONJ NUM ADP SCONJ PART INTJ AUX"
CASES = "none Nom Acc Ine Dat Sbl Ins Sup Ess Ill Del All Ela Abl Ter Tra Cau Ade Gen Tem"
PART_OF_SPEECH_CODES = {name: code for code, name in enumerate(PARTS_OF_SPEECH.split())}
CASE_CODES = {name: code for code, name in enumerate(CASES.split())}


class Labelled(NamedTuple):
    """Atoms and, for each, the right answers."""

    atoms: Atoms
    labels: Array  # int64 [atom]
    parts_of_speech: Array  # int64 [atom]
    cases: Array  # int64 [atom]
    tokens: Array  # int64 [atom]: the number of the token that holds it
    documents: Array  # int64 [atom]


def read_data(path: Path) -> str:
    return read_text(path, decompress=True)[0]


def read_split(data: Path, split: str) -> list[Document]:
    """The documents of the files `ner/SPLIT*`: form, part of speech, features and tag."""
    documents = []
    for path in sorted((data / "ner").glob(f"{split}*")):
        for document in read_documents(split_lines(read_data(path))):
            for row in (row for sentence in document for row in sentence):
                if len(row.columns) != 4:
                    raise HunaccentError(
                        "{path}, line {number}: expected form, part of speech, features, tag",
                        path=path,
                        number=row.number,
                    )
            documents.append(document)
    if not documents:
        raise HunaccentError(
            "no labelled text in {folder}: expected files {split}*",
            folder=data / "ner",
            split=split,
        )
    return documents


def lay_out(documents: Sequence[Document], run_on: float = 0, seed: int = 0) -> Labelled:
    """A sentence a line; the share `run_on` of them go on in the same line, as in a paragraph."""
    random = np.random.default_rng(seed)
    parts: list[str] = []
    answers, phrases = [], []
    for number, document in enumerate(documents):
        for sentence in document:
            phrases += [
                (len(parts) + start, len(parts) + end, labels.KINDS.index(kind))
                for start, end, kind in phrases_of([row.tag for row in sentence])
                if kind in labels.KINDS
            ]
            for _, (form, part_of_speech, features, _) in sentence:
                parts.append(form + " ")
                case = CASE_CODES.get(features.partition("Case=")[2][:3], 0)
                answers.append((PART_OF_SPEECH_CODES.get(part_of_speech, 0), case, number))
            if random.random() >= run_on or sentence is document[-1]:
                parts[-1] += "\n"
    atoms = Atoms("".join(parts), fold_table())
    tokens = np.cumsum([len(part) for part in parts]).searchsorted(atoms.offsets()[0], "right")
    first_atoms = tokens.searchsorted(np.arange(len(parts) + 1))
    atom_labels = np.zeros(len(atoms), np.intp)
    for start, end, kind in phrases:
        inside = atom_labels[first_atoms[start] : first_atoms[end]]
        inside[:] = labels.label_of(kind, labels.INSIDE)
        inside[-1:] = labels.label_of(kind, labels.LAST)
        inside[:1] = labels.label_of(kind, labels.FIRST if len(inside) > 1 else labels.ALONE)
    parts_of_speech, cases, numbers = np.array(answers)[tokens].T
    return Labelled(atoms, atom_labels, parts_of_speech, cases, tokens, numbers)
