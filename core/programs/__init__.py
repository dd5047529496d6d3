"""What our programs share: their common options, and the standard streams."""
