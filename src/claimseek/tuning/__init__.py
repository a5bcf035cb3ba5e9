"""Fitting the verifier to labelled claims."""
