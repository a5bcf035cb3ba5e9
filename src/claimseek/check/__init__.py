"""The steps joined: from a text and its sources to verdicts."""
