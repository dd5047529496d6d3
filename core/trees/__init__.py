"""The paper's engine: decision trees over a window of characters."""
