"""A document that a code editor holds. It reports its changes, and is told what to change."""
