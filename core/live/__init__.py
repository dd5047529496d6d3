"""A document being edited: typed text and the user's choices in, shown text out.

The restorer reads only what was typed. Choices are laid over its answer, so that an edit stays
local and the order of edits never matters. Importing this package loads no NumPy.
"""

from core.live.current_word import CurrentWord
from core.live.document import LiveDocument
from core.live.line import Location

__all__ = ["CurrentWord", "LiveDocument", "Location"]
