"""`hunaccent words`: edit the personal words."""

import argparse

from core.errors import HunaccentError
from core.words.personal import PersonalWords, bare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)
    for action, summary in (
        ("add", "always use these spellings; a word without accents is left alone"),
        ("remove", "forget these words"),
    ):
        actions.add_parser(action, help=summary).add_argument("words", nargs="+", metavar="WORD")
    actions.add_parser("list", help="print the personal words")
    actions.add_parser("path", help="print where their file is")


def run(args: argparse.Namespace) -> int:
    if args.action == "path":
        # This must work when the file is unreadable, which is when it is needed.
        print(PersonalWords().path)
        return 0
    words = PersonalWords.load()
    if args.action == "add":
        print("added", ", ".join(words.add(*args.words)))
    elif args.action == "remove":
        _remove(words, args.words)
    else:
        for word in sorted(words, key=bare):
            print(word)
    return 0


def _remove(words: PersonalWords, unwanted: list[str]) -> None:
    missing = []
    for word in dict.fromkeys(unwanted):
        if removed := words.remove(word):
            print("removed", ", ".join(removed))
        else:
            missing.append(word)
    if missing:
        raise HunaccentError(
            f"not among your personal words (capitals count): {', '.join(missing)}"
        )
