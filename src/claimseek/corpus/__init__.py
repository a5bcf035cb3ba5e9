"""What can be searched: pages as sentences with vectors, and the index of their chunks."""
