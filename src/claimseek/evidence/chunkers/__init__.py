"""One module a chunker, each with a `find_cuts(sentences, vectors, settings) -> list[int]`."""
