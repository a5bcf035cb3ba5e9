"""Find the checkable claims in a text, gather evidence for them and give verdicts."""
