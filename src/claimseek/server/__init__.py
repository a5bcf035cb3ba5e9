"""`claimseek serve`: the public routes, the reviews, and the page on which people decide."""
