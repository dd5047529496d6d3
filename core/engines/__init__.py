"""What the three engines have in common. Each has its package: `trees`, `words` and `careful`."""
