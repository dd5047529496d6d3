"""The editor and the desktop clipboard tools."""
