"""Text as the engines see it: letters, tokens and the spans to leave alone."""
