"""Paths on grids. A cell is always (row, column), so that `array[cell]` is its entry."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Iterable
from dataclasses import InitVar, dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, Unpack

from . import _draw, _native
from ._audit import Audit, read_audit
from ._options import USUAL, FormulaOptions, Limits, count, limits_only, listed, pairs, settings
from ._result import Result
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
        if isinstance(goal, tuple) and len(goal) == 2 and all(hasattr(part, "shape") for part in goal):
            raise TypeError("these could be cells, or rows and columns as np.where gives; use np.argwhere") from None
        goals = list(goal) if isinstance(goal, Iterable) else []
        if not all(isinstance(other, Iterable) for other in goals or [None]):
            raise
        return _cell(start), [_cell(other) for other in goals]


def _rule(moves: Any, corners: Corners) -> tuple[int, Corners]:
    return min(count("moves", moves), _FARTHEST), corners


def _wall(wall: Any) -> float | None:
    if wall is not None and (isinstance(wall, str | Iterable) or not hasattr(wall, "__float__")):
        raise TypeError(f"wall must be one number, and not {wall!r}")
    return None if wall is None else float(wall)


def _costs(array: ArrayLike, wall: float | None) -> NDArray[np.float64]:
    """With infinity for a wall."""
    import numpy as np

    if isinstance(array, str | os.PathLike):
        raise TypeError("Grid takes an array; Grid.load takes a file, and Grid.parse a drawing")
    given = np.asarray(array)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"a grid must be of real numbers or booleans, and not of {given.dtype}")
    if given.ndim != 2:
        raise ValueError(f"a grid must have two dimensions, and this has the shape {given.shape}")
    if not 0 < given.size <= 2**28:
        raise ValueError(f"a grid must have from 1 to 2**28 cells, and this has the shape {given.shape}")
    is_wall, is_zero = (given < 0) | np.ma.getmaskarray(np.ma.asarray(array)), given == 0
    if wall is not None:
        is_wall |= np.isnan(given) if np.isnan(wall) else given == wall
        if not is_wall.any() and is_zero.any() and not is_zero.all() and given.dtype.kind != "b":
            warnings.warn(f"no cell is {wall:g}, so there is no wall; the greatest is {given.max()}", stacklevel=3)
    elif given.dtype.kind == "b" or (is_zero & ~is_wall).any():
        choice = "wall=True or wall=False" if given.dtype.kind == "b" else "wall=0 or wall=1, or whichever number it is"
        raise ValueError(f"the array could mean two things; say which value is a wall: {choice}")
    return np.where(is_wall, np.inf, np.where(is_zero, 1.0, given.astype(np.float64)))


@dataclass(repr=False)
class GridResult(Result):
    """The end of a search on a grid. Until the grid is edited, it draws itself with the cells that were searched."""

    path: list[Cell] | None = field(init=False)
    """Every (row, column) from the start to the goal."""
    partial: list[Cell] | None = field(init=False)
    """Without a solution: the way to the nearest cell, or as far as the search came."""
    _path: InitVar[bytes | None]
    _partial: InitVar[bytes | None]
    _source: InitVar[tuple[Grid, int, Any, Any, Any] | None] = field(default=None, kw_only=True)

    def __post_init__(self, path: bytes | None, partial: bytes | None, source: Any) -> None:
        self._packed, self._origin = {"path": path, "partial": partial}, source

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Making a path's tuples takes longer than finding it, so that waits until they are wanted."""
            if name not in ("path", "partial"):
                raise AttributeError(f"'GridResult' object has no attribute {name!r}")
            setattr(self, name, cells := self._packed[name] and _native.list_cells(self._packed[name]))
            return cells

    @property
    def array(self) -> NDArray[np.int32] | None:
        """The path with a row for each cell, which is quicker to make. `costs[tuple(result.array.T)]` indexes by it."""
        import numpy as np

        packed = self._packed["path"]
        return None if packed is None else np.frombuffer(packed, np.int32).reshape(-1, 2)

    def __reduce__(self) -> tuple[Any, ...]:
        return GridResult, (*(getattr(self, common.name) for common in fields(Result)), *self._packed.values())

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
        numbers, self._rule = _costs(costs, _wall(wall)), _rule(moves, corners)
        self._native = _native.Grid(numbers.tobytes(), numbers.shape[0], numbers.shape[1], *self._rule)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, wall: float | None = None, moves: int = 8, corners: Corners = "never"
    ) -> Self:
        """Reads a Moving AI map, a drawing, a CSV of costs, a PNG or PGM image, or a ROS map's YAML, in cells."""
        os.stat(os.fspath(path))
        return cls._read(path, "", wall, _rule(moves, corners))

    @classmethod
    def parse(cls, text: str, *, wall: float | None = None, moves: int = 8, corners: Corners = "never") -> Self:
        """Reads a drawing, with # for a wall, a dot for the floor, 1 to 9 for costs, and S and G."""
        return cls._read(None, text, wall, _rule(moves, corners))

    @classmethod
    def _read(cls, path: Any, text: str, wall: float | None, rule: tuple[int, Corners]) -> Self:
        grid = cls.__new__(cls)
        grid._native, (grid.start, goals) = _native.Grid.read(path, text, _wall(wall), *rule)
        grid.goals, grid._rule = tuple(goals), rule
        return grid

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._native.shape()

    def to_numpy(self) -> NDArray[np.float64]:
        """A copy of the costs, with infinity for a wall."""
        import numpy as np

        return np.frombuffer(self._native.costs(), np.float64).reshape(self.shape).copy()

    def cost(self, cell: Cell) -> float:
        """What it costs to enter the cell; infinity for a wall."""
        return self._native.cost(_cell(cell))

    def set_wall(self, cell: Cell) -> None:
        """Makes the cell a wall, in microseconds. It undoes `prepare`."""
        self.set_cost(cell, float("inf"))

    def set_cost(self, cell: Cell, cost: float = 1) -> None:
        """Frees the cell if it is a wall, and gives it a cost above 0. It undoes `prepare`."""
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
        return GridResult(*found, _source=(self, self._edits, ends, allowances, options))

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
        return [GridResult(*found, _source=(self, self._edits, ends, allowances, options)) for found, ends in answers]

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
        self,
        goal: Cell,
        heuristic: str | None = None,
        *,
        against: str | Iterable[str] = (),
        sample: int | None = None,
        seed: int = 0,
        **limits: Unpack[Limits],
    ) -> Audit:
        """Holds a heuristic or a formula against the true distance of every cell that can reach the goal, or a `sample`."""
        how = limits_only(limits, heuristic=heuristic, seed=seed)
        return read_audit(self._native.audit(how, _cell(goal), listed(against), sample and count("sample", sample)))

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
