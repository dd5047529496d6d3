"""A dropped file: restored, reviewed word by word, and written back. `review.js` draws it."""

from typing import Any

from core import FormatOptions, HunaccentError, toolkit
from hunaccent_tui.browser.page import profile
from hunaccent_tui.browser.page.offers import offered
from hunaccent_tui.browser.runtime.restoring import restorer

_LONGEST_TEXT = 10_000_000  # characters: more would not fit in a phone's memory
_CONTEXT = 90  # characters each way


class TooLongError(HunaccentError):
    pass


class Review:
    """It works on the file's prose, where a word is whole even if markup splits it."""

    def __init__(self, name: str, data: bytes) -> None:
        self._options = FormatOptions(name=name)
        kind = toolkit.document_kind(data, None, name)
        self._document = toolkit.open_document(data, kind) if kind else None
        if self._document:
            text = self._document.text
        else:
            text, self._encoding = toolkit.decode(data, name, advice=toolkit.CONVERT_IT)
        if len(text) > _LONGEST_TEXT:
            raise TooLongError
        if self._document:
            self._prose = restorer().guards.guard(toolkit.prose_of(self._document))
        else:
            self._prose = restorer().read(text, name=name)
        decisions = restorer().analyse(self._prose.alone())
        self._text, self._doubts = decisions.text, decisions.doubtful_words()
        self._changed = int(decisions.changed(decisions.word_confidences()[0]).sum())
        self.written()  # An encoding that lacks a letter is told before the user's work.

    def view(self, number: int) -> dict[str, Any]:
        """With one doubtful word; its number wraps around."""
        number %= len(self._doubts) or 1
        translated = toolkit.CORE_CATALOGUE.gettext
        return {
            "changed": self._changed,
            "doubts": len(self._doubts),
            "notices": [(it.line, translated(it.message)) for it in self._prose.notices],
            "isDocument": self._document is not None,
            "number": number,
            "doubt": self._in_context(number) if self._doubts else None,
        }

    def _in_context(self, number: int) -> dict[str, Any]:
        word, text = self._doubts[number], self._text
        start, end = word.start, word.end
        before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
        after = text[end : end + _CONTEXT].partition("\n")[0]
        found = toolkit.spellings_of(
            restorer(), self._prose.alone(), (start, end), keep_accents=True
        )
        spellings = offered(found, word.text, text[start:end], word.typed)
        return {
            "before": f"… {before.partition(' ')[2]}" if len(before) == _CONTEXT else before,
            "shown": text[start:end],
            "after": f"{after.rpartition(' ')[0]} …" if len(after) == _CONTEXT else after,
            "spellings": [it for it in spellings if len(it) == end - start],
        }

    def pick(self, number: int, spelling: str) -> dict[str, int]:
        word = self._doubts[number]
        before, old = self._text[: word.start], self._text[word.start : word.end]
        self._text = before + spelling + self._text[word.end :]
        self._changed += (spelling != word.typed) - (old != word.typed)
        profile.learn(word, spelling, old, before[-2:])
        return profile.counts()

    def written(self) -> bytes:
        text = self._prose.to_source(self._text)
        if self._document:
            return self._document.with_text(text)
        saved = toolkit.for_its_reader(text, self._prose.source, self._encoding, self._options)
        return toolkit.Encoder().encode(*saved)


_review: Review


def open_file(name: str, data: bytes) -> bool:
    """False if it holds too much text."""
    global _review
    try:
        _review = Review(name, data)
    except TooLongError:
        return False
    return True


def ask(method: str, *arguments: Any) -> Any:
    return getattr(_review, method)(*arguments)
