"""The program that `lexer_process.py` starts. Its argument is the folder that holds Pygments.

It reads a lexer, a source and a time limit, and writes lists of tokens and then an empty list.
It imports nothing of ours, so that it starts quickly.
"""

import faulthandler
import pickle
import sys

_TOKENS_AT_ONCE = 1000


def serve() -> None:
    while True:
        lexer, source, seconds = pickle.load(sys.stdin.buffer)
        tokens = lexer().get_tokens_unprocessed(source)
        # Its watchdog needs neither signals nor the interpreter lock, which a match holds.
        faulthandler.dump_traceback_later(seconds, exit=True)
        batch = []
        for _, token, text in tokens:
            batch.append((token[:], text))
            # A comment is sent at once, since the next match may be the one that never ends.
            if len(batch) == _TOKENS_AT_ONCE or "Comment" in token[:1]:
                _send(batch)
                batch = []
        faulthandler.cancel_dump_traceback_later()
        if batch:
            _send(batch)
        _send([])


def _send(batch: list[tuple[tuple[str, ...], str]]) -> None:
    pickle.dump(batch, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    serve()
