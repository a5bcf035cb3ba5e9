"""From a claim and the text gathered about it to label probabilities."""
