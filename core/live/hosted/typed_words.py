"""The accents of the words that the user has just finished."""

from collections.abc import Iterator

from core.live.excerpts import Excerpt
from core.live.hosted.document import HostedDocument, Respelling
from core.live.line import FREE, word_end, word_start
from core.live.settling import MOST_WORDS_AWAITED
from core.live.spellings import without_accents
from core.text.alphabet import WORD, fold
from core.text.spans import Span, clipped

_MANY_ROWS = 300
_FEWEST_OPEN_WORDS = 8  # enough to tell their language


class TypedWords:
    """Take it at a key, `run` it on any thread, and ask for `respellings` if no edit has come."""

    def __init__(self, document: HostedDocument) -> None:
        self._document, self._restorer = document, document.restorer.quick
        self._words = list(self._finished_words())
        self._passage = document.surroundings.passage(document.run.rows)
        self._held = " ".join(document.held[row][low:high] for row, low, high in self._words)
        self.have_our_accents = any(
            document.held[row][low:high] != document.live.lines[row].typed[low:high]
            for row, low, high in self._words
        )
        self._spellings: list[str] = []
        self._places: list[Span] = []  # of the words in the passage's source
        self._left_alone: list[Span] = []
        self._is_unclosed = False  # Words in a docstring, say, wait for its end.

    def __bool__(self) -> bool:
        return bool(self._words)

    def run(self) -> None:
        passage, restorer = self._passage, self._restorer
        # A long reading is spared where the words would stay even if they were prose.
        is_long = len(passage.rows) > _MANY_ROWS and not self.have_our_accents
        if is_long and restorer.restore(self._held) == self._held:
            return
        prose = passage.read()
        self._is_unclosed, self._left_alone = bool(prose.notices), prose.left_alone()
        places = self._places
        for row, low, high in self._words:
            line_start = passage.starts[row - passage.rows.start]
            places.append((line_start + low, line_start + high))
        start, end = prose.stretch_of(places[0][0], places[-1][1]) or (0, 0)
        # Accents in the old text would tell the restorer that this writer types their own.
        text = without_accents(prose.text, restorer.alphabet)
        text = text[:start] + prose.text[start:end] + text[end:]
        if self._document.live.fix_legacy:
            text = restorer.decider.fix_legacy(text, prose.protected)
        excerpt = Excerpt(prose, (start, end), places).with_text(text)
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
        document.ask_for(found)
        if not self._is_unclosed:
            # The lines that are done with need not be read at the next key.
            open_words = [*found[:1], self._words[-_FEWEST_OPEN_WORDS:][0]]
            first_row = min(row for row, _, _ in open_words)
            document.run.start = max(document.run.start, (first_row, 0))
        return found

    def retractions(self) -> list[Respelling]:
        """Only the words of the last line that we gave accents, and that are no prose after all."""
        document, found = self._document, []
        for (row, low, high), place in zip(self._words, self._places, strict=True):
            typed = document.live.lines[row].typed[low:high]
            is_ours = row == self._words[-1][0] and document.held[row][low:high] != typed
            if is_ours and clipped(self._left_alone, *place):
                found.append(Respelling(row, low, typed))
        if found:
            document.ask_for(found)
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
