"""From bytes to a page's main text."""
