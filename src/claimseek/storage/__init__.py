"""Files and the cache."""
