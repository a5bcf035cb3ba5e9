"""From a claim and its quotes to a verdict."""
