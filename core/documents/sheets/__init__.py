"""Spreadsheets. Their text is also data: what a formula depends on must stay as it is."""
