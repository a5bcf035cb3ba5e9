"""What can be searched: pages as sentences with vectors, their chunks, and a folder's index."""
