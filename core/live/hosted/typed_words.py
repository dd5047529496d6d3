"""The accents of the words that the user has just finished."""

from collections.abc import Iterator

from core.live.excerpts import Excerpt
from core.live.hosted.document import HostedDocument, Respelling
from core.live.line import FREE, word_end, word_start
from core.live.settling import MOST_WORDS_AWAITED
from core.text.alphabet import WORD, fold

_MANY_ROWS = 300
_FEWEST_OPEN_WORDS = 8  # enough to tell their language


class TypedWords:
    """Take it at a key, `run` it on any thread, and ask for `respellings` if no edit has come."""

    def __init__(self, document: HostedDocument) -> None:
        self._document, self._restorer = document, document.restorer.quick
        self._words = list(self._finished_words())
        self._passage = document.surroundings.passage(document.run.rows)
        self._held = " ".join(document.held[row][low:high] for row, low, high in self._words)
        self._has_our_accents = any(
            document.held[row][low:high] != document.live.lines[row].typed[low:high]
            for row, low, high in self._words
        )
        self._spellings: list[str] = []
        self._is_unclosed = False  # Words in a docstring, say, wait for its end.

    def __bool__(self) -> bool:
        return bool(self._words)

    def run(self) -> None:
        passage, restorer = self._passage, self._restorer
        # A long reading is spared where the words would stay even if they were prose.
        is_long = len(passage.rows) > _MANY_ROWS and not self._has_our_accents
        if is_long and restorer.restore(self._held) == self._held:
            return
        prose = passage.read()
        self._is_unclosed, places = bool(prose.notices), []
        for row, low, high in self._words:
            line_start = passage.starts[row - passage.rows.start]
            places.append((line_start + low, line_start + high))
        excerpt = Excerpt(prose, prose.stretch_of(places[0][0], places[-1][1]) or (0, 0), places)
        if self._document.live.fix_legacy:
            excerpt = excerpt.with_text(restorer.decider.fix_legacy(prose.text, prose.protected))
        self._spellings = [answer.text for answer in excerpt.answers(restorer)]

    def respellings(self) -> list[Respelling]:
        """What the editor should change. What it has let drop is asked for again."""
        document, found = self._document, []
        if not self._spellings or not document.surroundings.accept(self._passage):
            return []
        for index, (row, low, high) in enumerate(self._words):
            held, spelling = document.held[row][low:high], self._spellings[index]
            typed = document.live.lines[row].typed[low:high]
            is_settled = held != typed and len(self._words) - 1 - index > MOST_WORDS_AWAITED
            # Even so, its line may turn out to be code, or in another language.
            is_retracted = spelling == typed and row == self._words[-1][0]
            if document.run.taken_back.pop((row, low), None) == fold(held):
                document.live.choose((row, low), held)
            elif spelling != held and (is_retracted or not is_settled):
                found.append(Respelling(row, low, spelling))
        document.asked_for = {
            (row, column): letter
            for row, start, text in found
            for column, letter in enumerate(text, start)
        }
        if not self._is_unclosed:
            # The lines that are done with need not be read at the next key.
            open_words = [*found[:1], self._words[-_FEWEST_OPEN_WORDS:][0]]
            first_row = min(row for row, _, _ in open_words)
            document.run.start = max(document.run.start, (first_row, 0))
        return found

    def _finished_words(self) -> Iterator[tuple[int, int, int]]:
        run = self._document.run
        for row in range(run.start[0], run.caret[0] + 1):
            line = self._document.live.lines[row]
            low = word_start(line.typed, run.start[1]) if row == run.start[0] else 0
            high = word_end(line.typed, run.caret[1]) if row == run.caret[0] else len(line.typed)
            for word in WORD.finditer(line.typed, low, high):
                start, end = word.span()
                is_chosen = line.marks[start:end].strip(FREE)
                if run.holds(row, start, end) and (row, end) < run.caret and not is_chosen:
                    yield row, start, end
