"""What builds and scores the weights in the package."""

import stages  # noqa: F401  It puts this repository's library first on the path.
