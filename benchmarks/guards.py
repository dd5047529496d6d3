"""What the guards save in other languages, and what they cost in Hungarian.

    python benchmarks/guards.py DATA

DATA holds dev/ and everyday/. "Unguarded" is the same engine with no span protected at all.
"""

import argparse
from pathlib import Path
from statistics import mean

import core
from core.evaluation.comparison import MEASURED_WORD


def differing(first: str, second: str) -> list[tuple[str, str]]:
    pairs = zip(MEASURED_WORD.findall(first), MEASURED_WORD.findall(second), strict=True)
    return [(one, other) for one, other in pairs if one != other]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--engine", default="full")
    args = parser.parse_args()
    restorer = core.Restorer(args.engine, personal_words=False)

    def errors(path: Path, is_hungarian: bool) -> tuple[float, float]:
        """The percentage of wrong words with no guard at all, and with the guards."""
        right = path.read_text("utf-8")
        typed = core.strip(right) if is_hungarian else right
        words = len(MEASURED_WORD.findall(right))
        unguarded, guarded = restorer.decider.decide(typed, []).text, restorer.restore(typed)
        return tuple(100 * len(differing(right, text)) / words for text in (unguarded, guarded))

    print("| Text | Wrong words, unguarded | Guarded | Difference |\n|---|--:|--:|--:|")

    def row(name: str, unguarded: float, guarded: float) -> None:
        print(f"| {name} | {unguarded:.3f}% | {guarded:.3f}% | {guarded - unguarded:+.3f} |")

    for name in ("everyday/foreign.txt", "dev/english.txt"):
        row(name, *errors(args.data / name, is_hungarian=False))
    for name in ("everyday/messages.txt", "everyday/addresses.txt"):
        row(name, *errors(args.data / name, is_hungarian=True))
    sets = [path for path in (args.data / "dev").glob("*.txt") if path.stem != "english"]
    row("dev mean", *map(mean, zip(*(errors(path, True) for path in sets), strict=True)))


if __name__ == "__main__":
    main()
