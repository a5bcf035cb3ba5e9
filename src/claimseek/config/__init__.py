"""The base of every part's settings, and parameters given by name."""
