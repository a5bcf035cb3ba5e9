"""Selecting the sentences that together cover what a claim needs."""
