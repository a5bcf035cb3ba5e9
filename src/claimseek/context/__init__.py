"""ContextClaim: from a claim's entities to a summary of its background."""
