"""What code can know of a claim, where a model would guess."""
