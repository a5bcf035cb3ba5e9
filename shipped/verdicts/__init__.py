"""Fitting and measuring the verdicts of `claimseek check`."""
