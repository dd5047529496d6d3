"""What the restorer answers with: decisions, notices and ranked spellings."""
