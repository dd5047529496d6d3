"""Builds the models. Restoring never imports this package."""
