"""`hunaccent words`: edit the personal words, and what was learnt."""

import argparse
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError
from core.documents import document_kind, open_document
from core.files import decode
from core.files.settings import load_settings, settings_path
from core.personal import PersonalWords, Profile, learnt
from core.personal.inflections import INFLECTED
from core.programs import console, options
from core.programs.translation import _
from core.text.alphabet import fold

if TYPE_CHECKING:
    from core.formats import Prose
    from core.restorer import Restorer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)
    add = actions.add_parser("add", help="always use these spellings; a bare word is left alone")
    add.add_argument("words", nargs="+", metavar="WORD")
    add.add_argument(
        "--inflected", action="store_true", help="cover their inflections, as log* does"
    )
    remove = actions.add_parser("remove", help="drop these personal words")
    remove.add_argument("words", nargs="+", metavar="WORD")
    learn = actions.add_parser("learn", help="learn names, jargon and habits from your own writing")
    learn.add_argument(
        "files", nargs="+", action=options.PathsAction, metavar="FILE", help="written with accents"
    )
    learn.add_argument("--format", metavar="NAME", help="read the files as this format")
    options.add_encoding_option(learn)
    options.add_engine_options(learn)
    forget = actions.add_parser("forget", help="drop what was learnt about these words, or --all")
    forget.add_argument("words", nargs="*", metavar="WORD")
    forget.add_argument("--all", action="store_true", help="the personal words stay")
    actions.add_parser("list", help="print the personal words, then the learnt ones with counts")
    actions.add_parser("path", help="print where the personal words' file is")


def run(args: argparse.Namespace) -> int:
    actions = {"add": _add, "remove": _remove, "learn": _learn, "forget": _forget, "list": _list}
    if args.action == "path":
        # This must work when the file is unreadable, which is when it is needed.
        print(PersonalWords().path)
    else:
        actions[args.action](args)
    return 0


def _add(args: argparse.Namespace) -> None:
    words = args.words
    if args.inflected:
        words = [word.removesuffix(INFLECTED) + INFLECTED for word in " ".join(words).split()]
    print(_("added {words}", words=", ".join(PersonalWords.load().add(*words))))


def _remove(args: argparse.Namespace) -> None:
    words, missing = PersonalWords.load(), []
    for word in dict.fromkeys(args.words):
        if removed := words.remove(word):
            print(_("removed {words}", words=", ".join(removed)))
        else:
            missing.append(word)
    if missing:
        raise HunaccentError(
            "not among your personal words (capitals count): {names}", names=", ".join(missing)
        )


def _list(args: argparse.Namespace) -> None:
    for word in sorted(PersonalWords.load(), key=fold):
        print(word)
    for word, count in sorted(learnt.read_counts().items(), key=lambda pair: fold(pair[0])):
        print(f"{word}\tlearnt\t{count}")


def _forget(args: argparse.Namespace) -> None:
    if args.all == bool(args.words):
        raise HunaccentError("name the words to forget, or give --all")
    if args.all:
        learnt.path().unlink(missing_ok=True)
        print(_("forgot all that was learnt"))
        return
    gone = learnt.forget(args.words)
    if gone:
        print(_("forgot {words}", words=", ".join(gone)))
    found = set(map(learnt.family, gone))
    if missing := [word for word in args.words if learnt.family(word) not in found]:
        raise HunaccentError(
            "nothing was learnt about {names}; `words remove` drops personal words",
            names=", ".join(missing),
        )


def _learn(args: argparse.Namespace) -> None:
    from core.personal.learning import learn  # Only learning needs NumPy.
    from core.restorer import Restorer

    if not load_settings().learning:
        raise HunaccentError("learning is switched off in {path}", path=settings_path())
    user = Profile.load()
    # Nothing is saved until every file has been read.
    trial = Profile(user.words)
    trial.counts = known = user.counts
    restorer = Restorer(args.engine, args.model, trial)
    choices: list[learnt.Choice] = []
    for path in args.files:
        prose = _prose_of(path, args, restorer)
        if restorer.alphabet.strip(prose.text) == prose.text:
            console.report("{path} has no accents, so there is nothing to learn from it", path=path)
        else:
            choices += learn(restorer, prose)
    user.record(choices)
    print(
        _(
            "learnt {count} new words; `hunaccent words list` shows them",
            count=len(user.counts.keys() - known),
        )
    )


def _prose_of(path: Path, args: argparse.Namespace, restorer: "Restorer") -> "Prose":
    from core.formats.document import prose_of

    data = path.read_bytes()
    try:
        if document_kind(data, args.format, path):
            return restorer.guards.guard(prose_of(open_document(data, args.format, path)))
    except HunaccentError as error:
        raise error.about(path) from None
    text = unicodedata.normalize("NFC", decode(data, str(path), args.encoding)[0])
    return restorer.read(text, format=args.format, name=path)
