"""A draft under review: what is stored of it, and what a person can do with it."""
