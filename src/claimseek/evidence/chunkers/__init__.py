"""One module a chunker, each with a `find_cuts(vectors, settings) -> list[int]`."""
