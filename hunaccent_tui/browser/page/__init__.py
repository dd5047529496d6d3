"""The Python that the page calls."""
