"""From a text to claims that can be checked, and that stand alone."""
