"""Blocks of records through Ray Data, on this machine or on the cluster at `RAY_ADDRESS`."""

import logging
import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any
from unittest.mock import patch

# Ray reads these on import: it reports nothing, and a local cluster listens on loopback only.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
if not os.environ.get("RAY_ADDRESS"):
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import pyarrow
import ray
import ray.data

from claimseek.errors import ClaimseekError
from claimseek.models.settings import RuntimeSettings
from claimseek.process import tune_process

Worker = Callable[[list[Any]], Iterable[Any]]

_RETRIES = 3
_PACKAGES = [Path(__file__).parent, Path(__file__).parents[1] / "src/claimseek"]

log = logging.getLogger("claimseek")


def map_on_ray(
    make_worker: Callable[[], Worker],
    blocks: Iterable[list[Any]],
    settings: RuntimeSettings,
    device: str,
) -> Iterator[Any]:
    """Ray replaces a worker that dies, and repeats its block up to three times."""
    with cluster(settings):
        # Ray's store spills to disk, so the blocks need not fit into memory.
        stored = [ray.put(pyarrow.table({"block": [pickle.dumps(block)]})) for block in blocks]
        if not stored:
            return
        needs = {"CPU": settings.threads or 1} | ({"GPU": 1} if device == "cuda" else {})
        workers = min(_count_workers(needs, settings.workers), len(stored))
        log.info("Ray runs %d blocks on %d workers.", len(stored), workers)
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        done = ray.data.from_arrow_refs(stored).map_batches(
            _Actor,
            fn_constructor_args=[make_worker],
            batch_size=1,
            batch_format="pyarrow",
            compute=ray.data.ActorPoolStrategy(size=workers),
            num_cpus=needs["CPU"],
            num_gpus=needs.get("GPU", 0),
            max_task_retries=_RETRIES,
        )
        yield from _outputs(done)


def _outputs(done: Any) -> Iterator[Any]:
    try:
        for row in done.iter_rows():
            outputs = pickle.loads(row["block"])
            if isinstance(outputs, ClaimseekError):
                raise outputs
            yield from outputs
    except ray.exceptions.RayActorError as error:
        raise ClaimseekError(
            f"one block has killed its worker {_RETRIES + 1} times, perhaps for lack of memory: "
            "runtime.engine=plain shows where"
        ) from error


class _Actor:
    def __init__(self, make_worker: Callable[[], Worker]) -> None:
        tune_process()
        self._make_worker = make_worker

    @cached_property
    def _worker(self) -> Worker:
        return self._make_worker()

    def __call__(self, batch: pyarrow.Table) -> pyarrow.Table:
        try:
            outputs: object = list(self._worker(pickle.loads(batch["block"][0].as_py())))
        except ClaimseekError as error:
            outputs = error  # Ray would bury its one line in a traceback.
        return pyarrow.table({"block": [pickle.dumps(outputs)]})


def _count_workers(needs: dict[str, int], wanted: int | None) -> int:
    """Ray would wait for ever for a worker that has no room."""
    available = ray.cluster_resources()
    room = min(int(available.get(resource, 0) // amount) for resource, amount in needs.items())
    if room < (wanted or 1):
        each = " and ".join(f"{amount} {resource}" for resource, amount in needs.items())
        raise ClaimseekError(
            f"the Ray cluster has room for {room} workers with {each}: "
            "lower runtime.workers or runtime.threads"
        )
    return wanted or room


@contextmanager
def cluster(settings: RuntimeSettings) -> Iterator[None]:
    """Use the Ray cluster that is running, the one at `RAY_ADDRESS`, or a new local one."""
    if ray.is_initialized():
        yield
        return
    if address := os.environ.get("RAY_ADDRESS"):
        try:
            code = {"py_modules": list(map(str, _PACKAGES))}
            ray.init(address, runtime_env=code, logging_level="warning")
        except ConnectionError as error:
            raise ClaimseekError(f"no Ray cluster answers at RAY_ADDRESS ({error})") from None
    else:
        _start_locally(settings)
    try:
        yield
    finally:
        ray.shutdown()


def _start_locally(settings: RuntimeSettings) -> None:
    paths = filter(None, [*(str(each.parent) for each in _PACKAGES), os.environ.get("PYTHONPATH")])
    cores = settings.workers and settings.workers * (settings.threads or 1)
    # Even with statistics off, this server asks the clouds' metadata addresses where it runs.
    with (
        patch("ray._private.node.Node.start_api_server"),
        patch.dict(os.environ, PYTHONPATH=os.pathsep.join(paths)),
    ):
        ray.init("local", num_cpus=cores, include_dashboard=False, logging_level="warning")
