"""From a grid of cells to lines that each read alone."""
