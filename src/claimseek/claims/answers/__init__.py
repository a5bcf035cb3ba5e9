"""What is particular to the claims of a generated answer: its question, its talk, its marks."""
