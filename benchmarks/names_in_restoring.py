"""Counts restoration errors inside labelled names: without case, with it, and with the recogniser.

python benchmarks/names_in_restoring.py DATA
"""

import argparse
from pathlib import Path

from core.entities.conll import phrases_of
from core.restorer import Restorer
from core.training.entities.corpus import read_split
from core.words.engine import WordEngine

_NO_SPACE_BEFORE, _NO_SPACE_AFTER = ",.:;!?)”", "(„"


def labelled_text(data: Path) -> tuple[str, list[bool]]:
    """The dev sentences as running text, and which of its characters are inside a name."""
    text: list[str] = []
    inside: list[bool] = []
    for sentence in (sentence for document in read_split(data, "dev") for sentence in document):
        phrases = phrases_of([row.tag for row in sentence])
        for number, row in enumerate(sentence):
            form = row.columns[0]
            if number and form not in _NO_SPACE_BEFORE and text[-1] not in _NO_SPACE_AFTER:
                text.append(" ")
                inside.append(False)
            text += form
            inside += [any(start <= number < end for start, end, _ in phrases)] * len(form)
        text.append("\n")
        inside.append(False)
    return "".join(text), inside


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ner/")
    parser.add_argument("--model", type=Path)
    args = parser.parse_args()
    original, inside = labelled_text(args.data)
    full, nameless = (Restorer("full", args.model, personal_words=False) for _ in range(2))
    assert isinstance(nameless._words, WordEngine)
    nameless._words.chooser.names = None
    bare = full.alphabet.strip(original)
    lower = "".join(character.lower()[0] for character in bare)

    print("| The engine reads | Words in names | Wrong in names | Wrong elsewhere |")
    print("|---|---:|---:|---:|")
    for label, restorer, typed in (
        ("neither case nor names", nameless, lower),
        ("case", nameless, bare),
        ("case and names", full, bare),
    ):
        words = restorer.analyse(typed).words()
        wrong = [w for w in words if w.text.lower() != original[w.start : w.end].lower()]
        total, in_names = (sum(inside[word.start] for word in some) for some in (words, wrong))
        print(f"| {label} | {total:,} | {in_names} | {len(wrong) - in_names} |")


if __name__ == "__main__":
    main()
