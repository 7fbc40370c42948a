"""Paths on grids. A cell is always (row, column), so that `array[cell]` is its entry."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, Unpack

from . import _draw, _native
from ._audit import Audit, against_list
from ._options import USUAL, FormulaOptions, Limits, count, limits_only, settings
from ._report import Report
from ._trace import USUAL_STEPS, Trace, extent

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Cell: TypeAlias = tuple[int, int]
Corners: TypeAlias = Literal["never", "one", "always"]
_FARTHEST = 2**62


def _cell(cell: Any) -> Cell:
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        raise TypeError(f"a cell is a pair of integers, (row, column), and not {cell!r}") from None
    if not (-_FARTHEST < row < _FARTHEST and -_FARTHEST < column < _FARTHEST):
        raise ValueError(f"{cell!r} is off the grid")
    return row, column


def _ends(start: Any, goal: Any) -> tuple[Cell, list[Cell]]:
    """The goal may be several cells."""
    try:
        return _cell(start), [_cell(goal)]
    except TypeError:
        goals = list(goal) if isinstance(goal, Iterable) else []
        if not all(isinstance(other, Iterable) for other in goals or [None]):
            raise
        return _cell(start), [_cell(other) for other in goals]


def pairs(queries: Iterable[Any]) -> list[Any]:
    """Each must be a start and a goal."""
    queries = list(queries)
    for query in queries:
        if isinstance(query, str) or not hasattr(query, "__len__") or len(query) != 2:
            raise TypeError(f"a query is a pair, (start, goal), and not {query!r}")
    return queries


@dataclass(slots=True, repr=False)
class GridResult(Report):
    """The end of a search on a grid. Until the grid is edited, it draws itself with the cells that were searched."""

    _path: bytes | None
    _partial: bytes | None
    _origin: tuple[Grid, int, Any, Any, Any] | None = field(default=None, compare=False, kw_only=True)
    _cells: list[Cell] | None = field(default=None, compare=False)

    @property
    def path(self) -> list[Cell] | None:
        """Every (row, column) from the start to the goal."""
        if self._cells is None and self._path is not None:
            self._cells = _native.list_cells(self._path)
        return self._cells

    @property
    def array(self) -> NDArray[np.int32] | None:
        """The path with a row for each cell, which is quicker to make. `costs[tuple(result.array.T)]` indexes by it."""
        import numpy as np

        return None if self._path is None else np.frombuffer(self._path, np.int32).reshape(-1, 2)

    @property
    def partial(self) -> list[Cell] | None:
        """Without a solution: the way to the nearest cell, or as far as the search came."""
        return None if self._partial is None else _native.list_cells(self._partial)

    def to_dict(self) -> dict[str, Any]:
        """Its fields, as for a row of a data frame."""
        return Report.to_dict(self) | {"path": self.path, "partial": self.partial}

    def __reduce__(self) -> tuple[Any, ...]:
        return GridResult, (*(getattr(self, common.name) for common in fields(Report)), self._path, self._partial)

    def _repr_html_(self) -> str:
        if self._origin is None or self._origin[0]._edits != self._origin[1]:
            return _draw.captioned(self, _draw.chain(self.path or []))
        grid, _, ends, allowances, options = self._origin
        again = options | {"time_limit": None, "cancel": None, "node_limit": self.expanded + (self.status != "limit")}
        return _draw.captioned(self, _draw.image(grid._native.picture(settings(again), [ends], allowances)))


class Grid:
    """A map of walls and costs. A cell is (row, column), and a step costs its length times the cost of the cell entered.

    `costs` is a 2-D array of any numeric type. Infinity and negative numbers are walls, and so is the value `wall`.
    People use 0 both for a wall and for the floor, so an array that has zeros or booleans needs `wall`; zeros that are
    not walls then cost 1. `moves` is 8 or 4, and `corners` is how many of the two cells beside a diagonal step may be
    walls. The array is copied.

    >>> grid = Grid([[0, 1, 0], [0, 0, 0]], wall=1, moves=4)
    >>> grid.solve((0, 0), (0, 2)).path
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """

    start: Cell | None = None
    """The cell that a file or a drawing marks S."""
    goals: tuple[Cell, ...] = ()
    """Those that it marks G."""
    _edits = 0
    _is_prepared = False

    def __init__(
        self, costs: ArrayLike, *, wall: float | None = None, moves: int = 8, corners: Corners = "never"
    ) -> None:
        import numpy as np

        if isinstance(costs, str | os.PathLike):
            raise TypeError("Grid takes an array; Grid.load takes a file, and Grid.parse a drawing")
        given = np.asarray(costs)
        if given.dtype.kind not in "biuf":
            raise TypeError(f"a grid must be of real numbers or booleans, and not of {given.dtype}")
        if given.ndim != 2:
            raise ValueError(f"a grid must have two dimensions, and this has the shape {given.shape}")
        if not 0 < given.size <= 2**28:
            raise ValueError(f"a grid must have from 1 to 2**28 cells, and this has the shape {given.shape}")
        is_wall = (given < 0) | np.ma.getmaskarray(np.ma.asarray(costs))
        if wall is not None:
            is_wall |= np.isnan(given) if np.isnan(wall) else given == wall
        elif given.dtype.kind == "b" or (~is_wall & (given == 0)).any():
            options = (
                "wall=True or wall=False" if given.dtype.kind == "b" else "wall=0 or wall=1, or whichever number it is"
            )
            raise ValueError(f"the array could mean two things; say which value is a wall: {options}")
        numbers = np.where(is_wall, np.inf, np.where(given == 0, 1.0, given.astype(np.float64)))
        rows, columns = given.shape
        self._native = _native.Grid(numbers.tobytes(), rows, columns, count("moves", moves) % 2**32, corners)
        self._rule = moves, corners

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, wall: float | None = None, moves: int = 8, corners: Corners = "never"
    ) -> Self:
        """Reads a Moving AI map, a drawing, a CSV of costs, a PNG or PGM image, or a ROS map's YAML, in cells."""
        os.stat(os.fspath(path))
        return cls._read(_native.Grid.read(path, "", wall, moves, corners), moves, corners)

    @classmethod
    def parse(cls, text: str, *, wall: float | None = None, moves: int = 8, corners: Corners = "never") -> Self:
        """Reads a drawing, with # for a wall, a dot for the floor, 1 to 9 for costs, and S and G."""
        return cls._read(_native.Grid.read(None, text, wall, moves, corners), moves, corners)

    @classmethod
    def _read(cls, reading: tuple[_native.Grid, tuple[Cell | None, list[Cell]]], moves: int, corners: Corners) -> Self:
        grid = cls.__new__(cls)
        grid._native, (grid.start, goals) = reading
        grid.goals, grid._rule = tuple(goals), (moves, corners)
        return grid

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._native.shape()

    def to_numpy(self) -> NDArray[np.float64]:
        """A copy of the costs, with infinity for a wall."""
        import numpy as np

        return np.frombuffer(self._native.costs(), np.float64).reshape(self.shape).copy()

    def __getitem__(self, cell: Cell) -> float:
        return self._native.cost(_cell(cell))

    def __setitem__(self, cell: Cell, cost: float) -> None:
        """Changes one cell, in microseconds; `math.inf` makes a wall. It undoes `prepare`."""
        self._native.set_cost(_cell(cell), cost)
        self._edits, self._is_prepared = self._edits + 1, False

    def prepare(self) -> Self:
        """Makes later queries several times as fast. A 512x512 map takes about 0.1 s."""
        self._native.prepare(USUAL)
        self._is_prepared = True
        return self

    def solve(
        self,
        start: Cell,
        goal: Cell | Iterable[Cell],
        *,
        nearest: bool = False,
        adjacent: bool = False,
        leave_wall: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> GridResult:
        """A cheapest path to the goal, or to the nearest of several; or what the `algorithm` that is named finds.

        Where no goal can be reached, `nearest` puts the way to the nearest cell in `partial`. `adjacent` lets a path
        end next to a goal that is a wall, and `leave_wall` lets it start in one.
        """
        ends, allowances = _ends(start, goal), (nearest, adjacent, leave_wall)
        [found] = self._native.solve(settings(options), [ends], allowances)
        return GridResult(*found, _origin=(self, self._edits, ends, allowances, options))

    def solve_all(
        self,
        queries: Iterable[Any],
        *,
        nearest: bool = False,
        adjacent: bool = False,
        leave_wall: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> list[GridResult]:
        """`solve` for each (start, goal), on all cores."""
        every, allowances = [_ends(*query) for query in pairs(queries)], (nearest, adjacent, leave_wall)
        answers = zip(self._native.solve(settings(options), every, allowances), every, strict=True)
        return [GridResult(*found, _origin=(self, self._edits, ends, allowances, options)) for found, ends in answers]

    def trace(
        self,
        start: Cell,
        goal: Cell | Iterable[Cell],
        *,
        steps: int | None = USUAL_STEPS,
        entries: int = 6,
        **options: Unpack[FormulaOptions],
    ) -> Trace:
        """The first `steps` expansions of A* or the `algorithm` named, with so many `entries` of OPEN and CLOSED."""
        return Trace(*self._pose([(start, goal)]).trace(settings(options), *extent(steps, entries)))

    def audit(
        self, goal: Cell, heuristic: str | None = None, *, against: str | Iterable[str] = (), **limits: Unpack[Limits]
    ) -> Audit:
        """Holds a heuristic or a formula against the true distance of every cell that can reach the goal."""
        report = self._native.audit(limits_only(limits, heuristic=heuristic), _cell(goal), against_list(against), None)
        return Audit.of(json.loads(report))

    def _pose(self, queries: Iterable[Any]) -> _native.Problems:
        return self._native.pose([_ends(*query) for query in queries])

    def _random_queries(self, number: int) -> list[Any]:
        return self._native.random_queries(number)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_native": (self._native.costs(), *self.shape)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"_native": _native.Grid(*state["_native"], *state["_rule"])}
        if self._is_prepared:
            self.prepare()

    def __repr__(self) -> str:
        return f"<Grid of shape {self.shape}, moves={self._rule[0]}, corners={self._rule[1]!r}>"

    def _repr_png_(self) -> bytes:
        return self._native.picture(USUAL, [], (False, False, False))
