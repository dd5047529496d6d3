"""A model is a folder of parts: how they are stored, and the integer networks that they hold."""
