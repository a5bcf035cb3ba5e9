"""`make bench`: our speed as a ratio to a peer's, with the quality of both beside it."""
