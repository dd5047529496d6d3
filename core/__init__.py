"""Hunaccent gives Hungarian text its accents back.

`__init__.pyi` lists the names. Each loads on first use, so importing the package costs nothing.
"""

from core.basics.lazy import names_of_stub

__version__ = "0.3.0"
__all__ = [
    "Alternative",
    "Decisions",
    "FormatOptions",
    "HunaccentError",
    "LiveDocument",
    "ModelError",
    "PersonalWords",
    "Restorer",
    "Word",
    "entities",
    "restore",
    "restore_document",
    "restore_many",
    "restore_stream",
    "strip",
]
__getattr__ = names_of_stub(__name__, __file__)
