"""Measurements that need real models and real data."""

import stages  # noqa: F401  It puts this repository's library first on the path.
