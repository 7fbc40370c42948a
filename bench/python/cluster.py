"""One board on one worker and on two, and what a task costs. Build the tables first; a board may be given."""

import statistics
import sys
import time
from typing import Any

from distributed import Client, LocalCluster, get_task_stream

import hstar
from hstar import cluster

LOOPBACK: dict[str, Any] = {
    "host": "127.0.0.1",
    "processes": True,
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
}


def prove(workers: int, board: hstar.tiles.Board) -> float:
    with LocalCluster(n_workers=workers, threads_per_worker=1, **LOOPBACK) as local, Client(local) as client:
        with get_task_stream(client) as stream:
            began = time.perf_counter()
            found = cluster.solve(client, board, "blank-first")
            seconds = time.perf_counter() - began
        spans = [
            span["stop"] - span["start"]
            for task in stream.data
            for span in task["startstops"]
            if span["action"] == "compute"
        ]
    assert found.optimal
    print(
        f"{workers} workers: {found.cost} moves in {seconds:.1f} s, {found.expanded / sum(spans) / 1e6:.1f}M expansions/s each; "
        f"{len(spans)} tasks, mean {statistics.mean(spans):.2f} s, median {statistics.median(spans):.2f} s, longest {max(spans):.1f} s; "
        f"workers busy {sum(spans) / workers / seconds:.0%}",
        flush=True,
    )
    return seconds


def cost_of_a_task(board: hstar.tiles.Board) -> None:
    """Tasks that do nothing, through the same loop: first one at a time, then with a full queue."""
    _, task = hstar._native.Campaign(board._native, "blank-first", None).next_task(1)
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as local, Client(local) as client:
        for name, at_once in {"a round trip": 1, "a task among many": 200}.items():
            dispatcher, began, busy, done = (
                cluster._dispatch.Dispatcher(client),
                time.perf_counter(),
                time.process_time(),
                0,
            )
            with dispatcher:
                while done < 1000:
                    while len(dispatcher) < at_once:
                        dispatcher.send(done, str, task)
                    done += len(list(dispatcher.receive(0.05)))
            print(
                f"{name}: {(time.perf_counter() - began) / done * 1e3:.1f} ms, of which the client and the scheduler compute {(time.process_time() - busy) / done * 1e3:.1f} ms"
            )


if __name__ == "__main__":
    board = hstar.tiles.Board(sys.argv[1])
    hstar.tiles.build_tables(5, "blank-first")
    cost_of_a_task(board)
    ratios = [prove(1, board) / prove(2, board) for _ in range(int(sys.argv[2]) if sys.argv[2:] else 3)]
    print(f"two workers against one: {statistics.median(ratios):.2f}x, from {min(ratios):.2f} to {max(ratios):.2f}")
