"""The browser extension. `building/extension.py` makes one for each browser of these files."""
