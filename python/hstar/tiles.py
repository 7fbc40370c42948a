"""Sliding-tile puzzles of any size.

A board is text, a list of rows, a flat list or an array, with 0 for the blank. A goal is "blank-last", which is the
default unless the board's text states another, "blank-first", "spiral" or a board. To solve or verify, it may be text
with ? where any tile will do, as in "1 2 3/? ? ?/? ? ?".
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, pairwise
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Unpack

from . import _draw, _native
from ._audit import Audit, audited
from ._board import (
    Board,
    BoardLike,
    Size,
    all_good,
    boards_of,
    goal_text,
    read_entries,
    reader,
    several,
    size_and_goal,
    wrap,
)
from ._figure import Figure
from ._functions import guided
from ._options import USUAL, Estimator, FormulaOptions, Limits, count, limits_only
from ._result import Result, each_answer
from ._trace import USUAL_STEPS, Trace, traced

__all__ = [
    "Board",
    "TilesResult",
    "Verification",
    "audit",
    "build_tables",
    "figure",
    "load",
    "scramble",
    "solve",
    "solve_all",
    "trace",
    "verify",
]

_MOST_TILES_DRAWN = 2000

_Metric = Literal["single", "multi"]
_Wanted = tuple[bool, str, bool, int | None]


@dataclass(slots=True, repr=False)
class TilesResult(Result):
    """The end of a search for one board."""

    moves: str | None
    """The letters U, D, L and R, for where the blank goes."""
    straight_runs: int | None
    """The solution's length when each straight run counts as one."""
    partial: str | None
    """Unless it is solved: the moves of the best unfinished path, or of a solution that was not proved shortest."""
    goal: str
    solutions: int | None = None
    """With `all_optimal` or `list`: how many shortest solutions there are."""
    listed: list[str] | None = None
    """With `list`: the moves of so many of them, in the order U, D, L, R."""
    board: Board = field(kw_only=True)
    """None in the invalid result for what is no board."""

    @property
    def path(self) -> list[Board] | None:
        """Every board from the start to the goal."""
        return None if self.moves is None else list(accumulate(self.moves, Board.apply, initial=self.board))

    def to_dict(self) -> dict[str, Any]:
        """Its fields, as for a row of a data frame."""
        return Result.to_dict(self) | {"board": self.board and str(self.board)}

    def _repr_html_(self) -> str:
        if not self.board:
            return _draw.captioned(self, "")
        moves, room = self.moves or "", _MOST_TILES_DRAWN // len(self.board.tiles)
        path = list(accumulate(moves[:room], Board.apply, initial=self.board)) if room else []
        pictures = [_draw.board(board.rows, 22) for board in path[:1]]
        pictures += [
            _draw.board(after.rows, 22, after.tiles[before.tiles.index(0)]) for before, after in pairwise(path)
        ]
        return _draw.captioned(self, _draw.row(pictures, len(moves) + 1))


@dataclass(frozen=True, slots=True)
class Verification:
    """Whether some moves solve a board, and whether they are the fewest. It is true if they solve it."""

    valid: bool
    reason: str | None
    """Unless they are valid: what happens under each reading."""
    notation: str | None
    """The reading that fits: "blank", "tile" or "numbers"."""
    cost: int | None
    straight_runs: int | None
    moves: str | None
    """The letters U, D, L and R, for where the blank goes."""
    optimal: bool | None
    """None where neither answer is quick to prove."""
    lower_bound: int | None
    shorter_cost: int | None
    """The length of a shorter solution, if one was found. It is proved the least if it equals `lower_bound`."""
    shorter_moves: str | None
    goal: str
    board: Board
    metric: str = "single"
    """What the costs and the bound are counted in."""

    def __bool__(self) -> bool:
        return self.valid


def solve(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    metric: _Metric = "single",
    optimal: bool = False,
    all_optimal: bool = False,
    list: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    **options: Unpack[FormulaOptions],
) -> TilesResult:
    """A proved shortest solution, or what the `algorithm` that is named finds.

    Above 16 cells it gives the best solution found within `time_limit` or else 10 s, unless `optimal` asks for a proof.
    `checkpoint` asks for one too, and names a file that keeps its progress: the same call, the command or a cluster
    carries on from it. Tables are built as they pay, and are cached on disk.

    With the `metric` "multi", sliding any number of tiles of one row or column is one move. `cost` and `lower_bound`
    count those, and `moves` still spells single steps.

    `all_optimal` counts the shortest `solutions`, and `list` also gives up to so many of them as `listed`.

    >>> found = solve([[0, 2, 3], [1, 5, 6], [4, 7, 8]])
    >>> found.status, found.cost, found.optimal, found.moves
    ('solved', 4, True, 'DDRR')
    >>> solve("867254301", all_optimal=True).solutions
    40
    >>> solve("023156478", metric="multi").cost
    2
    """
    start = Board(board, size, goal=goal)
    [found] = _native.solve_boards(
        guided(options, reader([start])),
        [start._native],
        start.goal,
        _wanted(optimal, metric, all_optimal, list),
        checkpoint,
        False,
    )
    return TilesResult(*found, board=start)


def solve_all(
    boards: Iterable[BoardLike],
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    metric: _Metric = "single",
    optimal: bool = False,
    all_optimal: bool = False,
    list: int | None = None,
    **options: Unpack[FormulaOptions],
) -> list[TilesResult]:
    """`solve` for each board, on all cores. What is no board gets a result that is invalid."""
    return _for_each_board(
        boards, size, goal, partial(_solve_read, _wanted(optimal, metric, all_optimal, list), options)
    )


def _wanted(optimal: bool, metric: str, all_optimal: bool, most_listed: int | None) -> _Wanted:
    return optimal, str(metric), bool(all_optimal), None if most_listed is None else count("list", most_listed)


def _solve_read(wanted: _Wanted, options: FormulaOptions, starts: list[Board]) -> list[TilesResult]:
    natives = [start._native for start in starts]
    answers = _native.solve_boards(
        guided(options, reader(starts)), natives, goal_text(None, starts), wanted, None, True
    )
    return [TilesResult(*found, board=start) for found, start in zip(answers, starts, strict=True)]


def _for_each_board(
    boards: Iterable[BoardLike],
    size: Size | None,
    goal: BoardLike | None,
    solve_read: Callable[[list[Board]], list[TilesResult]],
) -> list[TilesResult]:
    nothing: Any = None
    invalid = partial(TilesResult, moves=None, straight_runs=None, partial=None, goal=nothing, board=nothing)
    return each_answer(several(boards), lambda board: Board(board, size, goal=goal), solve_read, invalid)


def verify(
    board: BoardLike,
    moves: str | Iterable[str | int],
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    notation: str | None = None,
    metric: _Metric = "single",
) -> Verification:
    """Replays `moves`, which are text or a list of directions or of tiles.

    Directions may name where the blank goes or where the tile goes. Both are tried, unless `notation` is given.

    >>> checked = verify("023156478", "U2L2")
    >>> checked.valid, checked.notation, checked.optimal
    (True, 'tile', True)
    """
    if isinstance(moves, bytes) or not isinstance(moves, Iterable):
        raise TypeError(f"moves are a string, or a list of directions or of tiles, and not {type(moves).__name__}")
    start = Board(board, size, goal=goal)
    written = moves if isinstance(moves, str) else " ".join(map(str, moves))
    fields = json.loads(_native.verify_moves(start._native, start.goal, written, notation, str(metric)))
    return Verification(**fields | {"board": start})


def load(path: str | PathLike[str], size: Size | None = None, *, goal: BoardLike | None = None) -> list[Board]:
    """The boards of a file, in any form that the command reads. They remember `goal`, or one that the file states."""
    try:
        return boards_of(all_good(read_entries(Path(path).read_bytes(), size, has_goal=goal is not None)), None, goal)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def scramble(
    size: Size | None = None,
    goal: BoardLike | None = None,
    *,
    moves: int | None = None,
    seed: int | None = None,
    **limits: Unpack[Limits],
) -> Board:
    """A random solvable board, or one whose shortest solution has exactly so many `moves`. By default it is 4x4.

    The very farthest boards are too rare to find: after `time_limit`, or else 30 s, it raises `TimeoutError`.
    """
    how, (shape, target) = limits_only({"time_limit": 30} | limits), size_and_goal(size, goal, 4)
    seed, moves = (
        secrets.randbits(64) if seed is None else count("seed", seed),
        None if moves is None else count("moves", moves),
    )
    return wrap(_native.scramble(how, shape, target, moves, seed), target)


def trace(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    steps: int | None = USUAL_STEPS,
    entries: int = 6,
    paths: bool = False,
    **options: Unpack[FormulaOptions],
) -> Trace:
    """The first `steps` expansions of A* or the `algorithm` named, with so many `entries` of OPEN, perhaps as `paths`."""
    start = Board(board, size, goal=goal)
    return traced(
        _native.pose_boards([start._native], start.goal), guided(options, reader([start])), steps, entries, paths
    )


def figure(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    solved: bool = False,
    **options: Unpack[FormulaOptions],
) -> Figure:
    """The board beside its goal; or if `solved`, each board of a solution."""
    start = Board(board, size, goal=goal)
    return Figure(_native.pose_boards([start._native], start.goal).figure(guided(options, reader([start])), solved))


def audit(
    heuristic: str | Estimator = "manhattan",
    *,
    size: Size | None = None,
    goal: BoardLike | None = None,
    against: str | Estimator | Iterable[str | Estimator] = (),
    sample: int | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Audit:
    """Holds a heuristic against true distances: on every board of up to ten cells, and else on a sample.

    >>> def misplaced(board, goal):
    ...     return sum(0 != tile != wanted for tile, wanted in zip(board.tiles, goal.tiles))
    >>> found = audit(misplaced, size="3x2", against="manhattan")
    >>> found.consistent, found.against[0]["higher"]
    (True, 0)
    """
    shape, target = size_and_goal(size, goal, 3)
    problems = _native.pose_size(shape, target)
    like = wrap(_native.scramble(USUAL, shape, target, None, 0), target)
    return audited(problems, heuristic, against, reader([like]), limits, sample, seed)


def build_tables(
    size: Size, goal: BoardLike | None = None, *, metric: _Metric = "single", **limits: Unpack[Limits]
) -> None:
    """Builds and caches all the tables for a size now, which a search with a short time limit cannot do."""
    _native.build_tables(limits_only(limits), *size_and_goal(size, goal, 4), str(metric))
