"""Claims files and public datasets."""
