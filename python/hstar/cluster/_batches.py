"""Many problems, in parts that are each a task."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, Unpack

from distributed import Client

from .. import tiles
from .._board import BoardLike, Size, boards_of, goal_text
from .._compare import Comparison
from .._experiment import Experiment
from .._options import FormulaOptions
from . import _worker
from ._dispatch import Dispatcher

Counter: TypeAlias = Callable[[int, int], object]
_PARTS_FOR_THREAD = 16
_LARGEST_PART = 256


def _in_parts(
    dispatcher: Dispatcher, total: int, call: Callable[[slice], tuple[Any, ...]], progress: Counter | None
) -> list[Any]:
    """Each part's answer, in order. `call` gives a part's function and arguments."""
    length = min(_LARGEST_PART, 1 + total // (_PARTS_FOR_THREAD * max(1, dispatcher.threads)))
    answers: dict[int, Any] = {}
    with dispatcher:
        for first in range(0, total, length):
            dispatcher.send(first, *call(slice(first, first + length)))
        done = 0
        while dispatcher:
            for first, answer in dispatcher.receive(0.1):
                answers[first] = answer
                done += min(length, total - first)
                if progress:
                    progress(done, total)
    return [answers[first] for first in sorted(answers)]


def _refuse_cancel(options: Any) -> None:
    if "cancel" in options:
        raise TypeError("an event cannot reach the workers; use a limit, or Ctrl-C")


def solve_all(
    client: Client,
    boards: Iterable[BoardLike],
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    optimal: bool = False,
    progress: Counter | None = None,
    **options: Unpack[FormulaOptions],
) -> list[tiles.Result]:
    """`hstar.tiles.solve_all` on the cluster, with one thread for a board. `progress` is told how many of all are done."""
    _refuse_cancel(options)
    starts = boards_of(boards, size)
    target = goal_text(goal, starts)
    # Faults in the options are found here, and not once by each worker.
    tiles.solve_all([], optimal=optimal, **options)
    given = {"optimal": optimal, **options}
    parts = _in_parts(
        Dispatcher(client), len(starts), lambda part: (_worker.solve_boards, starts[part], target, given), progress
    )
    return [result for part in parts for result in part]


def compare(
    client: Client, space: Any, queries: Iterable[Any] | None = None, *, progress: Counter | None = None, **options: Any
) -> Comparison:
    """`hstar.compare` on the cluster. All methods run a problem on one worker, so their times can be compared."""
    _refuse_cancel(options)
    dispatcher, experiment = Dispatcher(client), Experiment(space, queries, options)
    held = client.submit(_worker.hold, experiment, pure=False)
    return Comparison(
        _in_parts(dispatcher, len(experiment.problems), lambda part: (_worker.run_experiment, held, part), progress)
    )
