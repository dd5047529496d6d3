"""The one surface that our own interfaces use: the editor, the desktop tools and the rest.

`toolkit.pyi` lists its names. Each loads on first use, so a program pays only for what it needs.
Other programs should keep to the names in `core` itself, as these may change.
"""

from core.basics.lazy import names_of_stub

__getattr__ = names_of_stub(__name__, __file__)
