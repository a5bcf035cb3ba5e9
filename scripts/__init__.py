"""What the Makefile runs around the pipeline."""

import stages  # noqa: F401  It puts this repository's library first on the path.
