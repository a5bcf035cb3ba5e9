"""Sentences, words, languages and lexical matching."""
