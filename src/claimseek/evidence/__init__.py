"""SEEK: from pages to a claim's evidence."""
