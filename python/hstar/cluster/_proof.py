"""One hard board. The books are kept by `Campaign`, in Rust, which believes only what a task brings back."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Literal

from distributed import Client

from .. import _native, tiles
from .._board import Board, BoardLike, Size
from .._options import amount
from . import _worker
from ._dispatch import Dispatcher

_SECONDS_BETWEEN_SAVES = 10.0
_SECONDS_BETWEEN_REPORTS = 0.5


@dataclass(frozen=True)
class Progress:
    """How far a proof has come."""

    lower_bound: int
    best: int | None
    """The length of the shortest solution found."""
    expanded: int
    seconds: float
    tasks: int
    """Those that have come back."""
    threads: int


def solve(
    client: Client,
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    optimal: Literal[True] = True,
    checkpoint: str | PathLike[str] | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> tiles.TilesResult:
    """Proves a shortest solution of one board, with every thread of the cluster. Workers may join, leave and die.

    `checkpoint` is a file on this machine, the same that `hstar tiles solve --checkpoint` uses. It is saved every 10 s
    and however the call ends. After `time_limit` seconds the status is "limit", with the best solution in `partial`.
    `progress` is called about twice a second. Which of several shortest solutions is given may differ between runs.
    """
    if not optimal:
        raise ValueError("a cluster always proves one board; hstar.tiles.solve gives a quick solution")
    start, began = Board(board, size, goal=goal), time.monotonic()
    deadline = began + (math.inf if time_limit is None else amount("time_limit", time_limit))
    dispatcher = Dispatcher(client)
    campaign = _native.Campaign(start._native, start.goal, checkpoint)
    saved_at, reported_at, tasks = began, began, 0

    def result() -> tiles.TilesResult:
        return tiles.TilesResult(*campaign.report(), board=start)

    try:
        with dispatcher:
            while not campaign.is_over() and (now := time.monotonic()) < deadline:
                # With one more in line for each thread, none waits for a round trip.
                threads = max(1, dispatcher.threads)
                while len(dispatcher) < 2 * threads and (task := campaign.next_task(threads)):
                    dispatcher.send(task[0], _worker.perform, task[1])
                for _, answer in dispatcher.receive(0.05):
                    campaign.accept(answer)
                    tasks += 1
                dispatcher.keep_only(campaign.wants)
                if now - saved_at >= _SECONDS_BETWEEN_SAVES:
                    campaign.save()
                    saved_at = now
                if progress and now - reported_at >= _SECONDS_BETWEEN_REPORTS:
                    so_far, reported_at = result(), now
                    best = so_far.moves or so_far.partial
                    progress(
                        Progress(
                            int(so_far.lower_bound or 0),
                            len(best) if best else None,
                            so_far.expanded,
                            so_far.seconds,
                            tasks,
                            dispatcher.threads,
                        )
                    )
    finally:
        campaign.save()
    return result()
