"""Users' files: read in their own encoding, and written whole or not at all."""

from core.files.atomic import replacing, write_atomically
from core.files.encoding import NotTextError, decode
from core.files.reading import read_text

__all__ = ["NotTextError", "decode", "read_text", "replacing", "write_atomically"]
