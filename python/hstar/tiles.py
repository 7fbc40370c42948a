"""Sliding-tile puzzles of any size.

A board is text, a list of rows, a flat list or an array, with 0 for the blank. A goal is "blank-last", which is the
default unless the board's text states another, "blank-first", "spiral" or a board.
"""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from . import _draw, _native
from ._audit import Audit, read_audit
from ._board import Board, BoardLike, Size, all_good, boards_of, goal_text, read_entries, size_and_goal, wrap
from ._options import FormulaOptions, Limits, count, limits_only, listed, settings
from ._result import Result
from ._trace import USUAL_STEPS, Trace, extent

__all__ = ["Board", "TilesResult", "audit", "build_tables", "load", "scramble", "solve", "solve_all", "trace"]

_MOST_TILES_DRAWN = 2000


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
    board: Board = field(kw_only=True)

    @property
    def path(self) -> list[Board] | None:
        """Every board from the start to the goal."""
        return None if self.moves is None else list(accumulate(self.moves, Board.apply, initial=self.board))

    def to_dict(self) -> dict[str, Any]:
        """Its fields, as for a row of a data frame."""
        return Result.to_dict(self) | {"board": str(self.board)}

    def _repr_html_(self) -> str:
        moves, room = self.moves or "", _MOST_TILES_DRAWN // len(self.board.tiles)
        path = list(accumulate(moves[:room], Board.apply, initial=self.board)) if room else []
        pictures = [_draw.board(board.rows, 22) for board in path[:1]]
        pictures += [
            _draw.board(after.rows, 22, after.tiles[before.tiles.index(0)]) for before, after in pairwise(path)
        ]
        return _draw.captioned(self, _draw.row(pictures, len(moves) + 1))


def solve(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    optimal: bool = False,
    checkpoint: str | PathLike[str] | None = None,
    **options: Unpack[FormulaOptions],
) -> TilesResult:
    """A proved shortest solution, or what the `algorithm` that is named finds.

    Above 16 cells it gives the best solution found within `time_limit` or else 10 s, unless `optimal` asks for a proof.
    `checkpoint` asks for one too, and names a file that keeps its progress: the same call, the command or a cluster
    carries on from it. Tables are built as they pay, and are cached on disk.

    >>> found = solve([[0, 2, 3], [1, 5, 6], [4, 7, 8]])
    >>> found.status, found.cost, found.optimal, found.moves
    ('solved', 4, True, 'DDRR')
    """
    start = Board(board, size, goal=goal)
    [found] = _native.solve_boards(settings(options), [start._native], start.goal, optimal, checkpoint)
    return TilesResult(*found, board=start)


def solve_all(
    boards: Iterable[BoardLike],
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    optimal: bool = False,
    **options: Unpack[FormulaOptions],
) -> list[TilesResult]:
    """`solve` for each board, on all cores."""
    starts = boards_of(boards, size, goal)
    answers = _native.solve_boards(
        settings(options), [start._native for start in starts], goal_text(None, starts), optimal, None
    )
    return [TilesResult(*found, board=start) for found, start in zip(answers, starts, strict=True)]


def load(path: str | PathLike[str], size: Size | None = None) -> list[Board]:
    """The boards of a file, in any form that the command reads. They remember a goal that the file states."""
    try:
        return all_good(read_entries(Path(path).read_bytes(), size))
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
    **options: Unpack[FormulaOptions],
) -> Trace:
    """The first `steps` expansions of A* or the `algorithm` named, with so many `entries` of OPEN and CLOSED."""
    start = Board(board, size)
    return Trace(
        *_native.pose_boards([start._native], goal_text(goal, [start])).trace(
            settings(options), *extent(steps, entries)
        )
    )


def audit(
    heuristic: str = "manhattan",
    *,
    size: Size | None = None,
    goal: BoardLike | None = None,
    against: str | Iterable[str] = (),
    sample: int | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Audit:
    """Holds a heuristic or a formula against true distances: on every board of up to ten cells, and else on a sample."""
    how, sample = (
        limits_only(limits, heuristic=heuristic, seed=seed),
        None if sample is None else count("sample", sample),
    )
    return read_audit(_native.audit_tiles(how, *size_and_goal(size, goal, 3), listed(against), sample))


def build_tables(size: Size, goal: BoardLike | None = None, **limits: Unpack[Limits]) -> None:
    """Builds and caches all the tables for a size now, which a search with a short time limit cannot do."""
    _native.build_tables(limits_only(limits), *size_and_goal(size, goal, 4))
