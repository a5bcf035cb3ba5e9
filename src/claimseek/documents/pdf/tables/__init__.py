"""Finding the tables on a page, and the places of their cells."""
