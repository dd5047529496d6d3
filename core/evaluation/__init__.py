"""Measures the restorer and the name recogniser against correct text."""
