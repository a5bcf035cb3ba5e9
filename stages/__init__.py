"""One script a DVC stage. The default paths of each `main` are its inputs and outputs."""

import os
import sys
from pathlib import Path

# An experiment runs in a copy of the repository, and must use that copy's library.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "src"))
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # A trainer would report that it was built.
