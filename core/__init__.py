"""Hunaccent gives Hungarian text its accents back."""

__version__ = "0.1.0"
