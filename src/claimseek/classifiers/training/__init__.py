"""Learning a classifier's weights, and searching for its settings."""
