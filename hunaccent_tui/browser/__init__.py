"""Hunaccent in the browser. `building` runs on a computer; the other Python runs under Pyodide."""
