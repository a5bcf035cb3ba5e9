"""Starting ONNX Runtime on a processor, without its telemetry."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

_NO_TELEMETRY, _STARTING = "ORT_DISABLE_TELEMETRY", Lock()
_PROCESSOR = ["CPUExecutionProvider"]


def open_graph(graph: Path, threads: int, *, is_optimised: bool = False) -> Any:
    """A session that runs the graph."""
    with _without_telemetry():
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_mem_pattern = False  # It is kept for each length, and few inputs share one.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        if is_optimised:
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        return onnxruntime.InferenceSession(graph, options, _PROCESSOR)


def write_unsigned(graph: Path, folder: Path) -> None:
    """Save the graph optimised, and with unsigned weights if this processor overflows on int8.

    ONNX Runtime could do that at each start, but it takes longer than reading a claim.
    """
    with _without_telemetry():
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # What the higher levels write suits only the processor that they run on.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(folder / graph.name)
        options.add_session_config_entry("session.x64quantprecision", "1")
        options.add_session_config_entry("session.disable_prepacking", "1")
        options.add_session_config_entry(
            "session.optimized_model_external_initializers_file_name", f"{graph.stem}.weights"
        )
        onnxruntime.InferenceSession(graph, options, _PROCESSOR)


@contextmanager
def _without_telemetry() -> Iterator[None]:
    """ONNX Runtime reports to Microsoft, unless a variable forbids that when it starts."""
    with _STARTING:
        before = os.environ.get(_NO_TELEMETRY)
        os.environ[_NO_TELEMETRY] = "1"
        try:
            yield
        finally:
            os.environ.pop(_NO_TELEMETRY)
            os.environ.update({} if before is None else {_NO_TELEMETRY: before})
