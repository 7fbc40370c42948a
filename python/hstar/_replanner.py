"""Searches that start from the last, for an agent that moves while the map changes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from ._functions import guided
from ._grid_result import GridResult
from ._options import USUAL, FormulaOptions

if TYPE_CHECKING:
    from ._grid import Grid, Place


class Replanner:
    """The memory of one agent's searches. It learns of the grid's edits by itself, and begins anew for another goal.

    >>> import hstar
    >>> grid = hstar.Grid([[1, 1, 1], [1, 5, 1], [1, 1, 1]], moves=4)
    >>> planner = grid.replanner()
    >>> planner.solve((0, 1), (2, 1)).cost
    4
    >>> grid.set_wall((1, 0))
    >>> planner.solve((0, 0), (2, 1)).cost
    5
    """

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._native = grid._native.replanner()

    def solve(
        self,
        start: Place,
        goal: Place | Iterable[Place],
        *,
        nearest: bool = False,
        adjacent: bool = False,
        leave_wall: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> GridResult:
        """`Grid.solve` by D* Lite or a new search, whichever is faster. `algorithm="dstar-lite"` insists on the first."""
        grid = self._grid
        ends, relaxations = grid._ends(start, goal), (nearest, adjacent, leave_wall)
        [found] = self._native.solve(
            grid._native, guided(options, grid._state) if options else USUAL, ends, relaxations
        )
        return grid._result(found, ends, relaxations, options)

    def __reduce__(self) -> tuple[type[Replanner], tuple[Grid]]:
        return Replanner, (self._grid,)
