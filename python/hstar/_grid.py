"""Paths on grids. A cell is always (row, column), so that `array[cell]` is its entry."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sized
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, Unpack

from . import _native
from ._audit import Audit, audited
from ._field import GridField
from ._figure import Figure
from ._functions import guided
from ._grid_result import GridResult, GridSearch
from ._maps import Legend, as_npy, plain_costs, reading, wall_number
from ._options import (
    RULE_KINDS,
    USUAL,
    Estimator,
    FormulaOptions,
    GridRules,
    Limits,
    amount,
    limits_only,
    pair,
    rows,
    settings,
    table_of,
)
from ._replanner import Replanner
from ._result import each_answer
from ._trace import USUAL_STEPS, Trace, traced
from ._world import Position, World, placement, position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Cell: TypeAlias = tuple[int, int]
Place: TypeAlias = Cell | Position
"""A cell, or a position if the grid uses its world."""
_FARTHEST = 2**62


def _cell(cell: Any) -> Cell:
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        raise TypeError(f"a cell is a pair of integers, (row, column), and not {cell!r}") from None
    if not (-_FARTHEST < row < _FARTHEST and -_FARTHEST < column < _FARTHEST):
        raise ValueError(f"{cell!r} is off the grid")
    return row, column


def _several(cells: Any, read: Callable[[Any], Cell]) -> list[Cell]:
    """One stands for a list of one."""
    try:
        return [read(cells)]
    except TypeError:
        if isinstance(cells, tuple) and len(cells) == 2 and all(getattr(part, "ndim", 0) for part in cells):
            raise TypeError("these could be cells, or rows and columns as np.where gives; use np.argwhere") from None
        every = list(cells) if isinstance(cells, Iterable) else []
        if not all(isinstance(other, Iterable) for other in every or [None]):
            raise
        return [read(other) for other in every]


def _read(x_and_y: list[int]) -> Cell:
    return x_and_y[1], x_and_y[0]


def _rules(rules: Mapping[str, Any]) -> str:
    return json.dumps(table_of(rules, RULE_KINDS))


class Grid:
    """A map of walls and costs. A cell is (row, column), and a step costs its length times the cost of the cell entered.

    `costs` is a 2-D array of any numeric type. Infinity, NaN and negative numbers are walls, and so is the value
    `wall`. People use 0 both for a wall and for the floor, so an array that has zeros or booleans needs `wall`; zeros
    that are not walls then cost 1. `legend` gives numbers other meanings, as `{0: 0, 17: "wall", "20..29": 5}` does.
    `GridRules` has the other keywords, such as `moves`. With a `world`, which may be a raster's affine transform, each
    place is an (x, y) in it, and costs and lengths are in its units. The array is copied.

    >>> grid = Grid([[0, 1, 0], [0, 0, 0]], wall=1, moves=4)
    >>> grid.solve((0, 0), (0, 2)).path
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """

    start: Any = None
    """The cell that a file or a drawing marks S."""
    goals: tuple[Any, ...] = ()
    """Those that it marks G."""
    _edits = 0
    _is_prepared = False
    _is_live = False
    _is_raster = False
    _meanings: tuple[float | None, Legend | None] = None, None

    def __init__(
        self,
        costs: ArrayLike,
        *,
        wall: float | None = None,
        legend: Legend | None = None,
        world: World | Any = None,
        **rules: Unpack[GridRules],
    ) -> None:
        self._meanings = wall, legend
        if legend is None:
            numbers = plain_costs(costs, wall_number(wall))
            height, width = numbers.shape
            place = placement(world, height)
            native = _native.Grid(numbers.tobytes(), (height, width), _rules(rules), place, place is not None)
            self._adopt(native, (None, []), place is not None)
        else:
            self._open(None, as_npy(costs), (wall, legend, None), rules, placement(world, len(costs)))  # type: ignore[arg-type]
        self._is_raster = not isinstance(world, World | None)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        wall: float | None = None,
        legend: Legend | None = None,
        layer: str | int | None = None,
        world: bool = False,
        **rules: Unpack[GridRules],
    ) -> Self:
        """Reads any map that the command does. `layer` is one of a Tiled map.

        With `world`, each place is an (x, y) in a ROS map's metres or a raster's units, and so are costs and lengths.
        """
        os.stat(os.fspath(path))
        if not isinstance(world, bool):
            raise TypeError(f"world must be True or False, since the file has its own, and not {world!r}")
        return cls.__new__(cls)._open(path, b"", (wall, legend, layer), rules, None, world)

    @classmethod
    def parse(
        cls, text: str, *, wall: float | None = None, legend: Legend | None = None, **rules: Unpack[GridRules]
    ) -> Self:
        """Reads a drawing, with # for a wall, a dot for the floor, 1 to 9 for costs, and S and G; or by a `legend`."""
        return cls.__new__(cls)._open(None, str.encode(text), (wall, legend, None), rules, None)

    def _open(
        self, path: Any, content: bytes, meanings: Any, rules: Mapping[str, Any], place: Any, uses_world: bool = False
    ) -> Self:
        """`meanings` are the wall, the legend and the layer."""
        uses_world = uses_world or place is not None
        options = reading(*meanings)
        self._meanings = meanings[:2]
        return self._adopt(*_native.Grid.read(path, content, options, _rules(rules), place, uses_world), uses_world)

    def _adopt(self, native: _native.Grid, marks: tuple[Cell | None, list[Cell]], uses_world: bool) -> Self:
        self._native, self._is_raster = native, native.is_raster()
        place = native.placement()
        frame = place and (place, self.shape)
        self._frame = frame if uses_world else None
        self._frames = self._frame, frame
        self.start = marks[0] and self._place(marks[0])
        self.goals = tuple(map(self._place, marks[1]))
        return self

    def _cell(self, place: Any) -> Cell:
        return self.cell(place) if self._frame else _cell(place)

    def _cells(self, places: Any) -> list[Cell]:
        """Of one place, of several, or of those that a mask marks."""
        if getattr(getattr(places, "dtype", None), "kind", None) == "b":
            if places.shape != self.shape:
                raise ValueError(f"a mask needs the grid's shape, {self.shape}, and has {places.shape}")
            cells = list(zip(*(indices.tolist() for indices in places.nonzero()), strict=True))
        else:
            cells = [] if isinstance(places, Sized) and len(places) == 0 else _several(places, self._cell)
        if not cells:
            raise ValueError("the list of sources or of goals is empty")
        return cells

    def _place(self, cell: Cell) -> Place:
        return self.position(cell) if self._frame else cell

    def _ends(self, start: Any, goal: Any) -> tuple[Cell, list[Cell]]:
        read = self.cell if self._frame else _cell
        return read(start), _several(goal, read)

    @property
    def world(self) -> World | None:
        """Where it lies, if its file or its maker has said so."""
        place = self._native.placement()
        return place and World(place[0], place[1:3], place[3])

    def _placed(self) -> World:
        if (world := self.world) is None:
            raise ValueError("this grid has no world; load a raster or a ROS map, or give the keyword world")
        return world

    def cell(self, at: Position) -> Cell:
        """The (row, column) that holds an (x, y) of the world."""
        side = self._placed().resolution
        x, y = position(at)
        # In a GIS the line between two rows belongs to the lower, and in ROS to the upper.
        below = self._is_raster and self._native.cell_at((x, y - 1e-6 * side))
        if (cell := below or self._native.cell_at((x, y))) is None:
            height, width = self.shape
            corners = f"{self.position((height - 1, 0))} and {self.position((0, width - 1))}"
            raise ValueError(f"{position(at)} is off the grid, whose corner cells are at (x, y) = {corners}")
        return cell

    def position(self, cell: Cell) -> Position:
        """The (x, y) of a cell's middle in the world."""
        self._placed()
        return self._native.position(_cell(cell))

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._native.shape()

    @property
    def prepared(self) -> Literal[False, True, "live"]:
        """Whether it was prepared, and whether for edits."""
        return "live" if self._is_live else self._is_prepared

    def to_numpy(self) -> NDArray[np.float64]:
        """A copy of the costs, with infinity for a wall."""
        import numpy as np

        return np.frombuffer(self._native.costs(), np.float64).reshape(self.shape).copy()

    def clearances(self) -> NDArray[np.float64]:
        """The distance from each cell's middle to that of the nearest wall."""
        import numpy as np

        side = self._frame[0][0] if self._frame else 1.0
        return np.frombuffer(self._native.clearances(), np.float64).reshape(self.shape) * side

    def cost(self, cell: Place) -> float:
        """What it costs to enter the cell; infinity for a wall."""
        return self._native.cost(self._cell(cell))

    def set_wall(self, cell: Place) -> None:
        """Makes the cell a wall, in microseconds."""
        self.set_cost(cell, float("inf"))

    def set_cost(self, cell: Place, cost: float = 1) -> None:
        """Frees the cell if it is a wall, and gives it a cost above 0."""
        self._native.set_cost(self._cell(cell), cost)
        self._edits += 1

    def patch(
        self, top_left: Place, costs: ArrayLike, *, wall: float | None = None, legend: Legend | None = None
    ) -> None:
        """Lays a 2-D array on the grid. If it is refused, nothing changes.

        It is read with the grid's own `wall` and `legend`, unless one of them is given here.
        """
        if wall is None and legend is None:
            wall, legend = self._meanings
        if legend is None:
            numbers = plain_costs(costs, wall_number(wall), may_lack_walls=True)
        else:
            numbers = Grid(costs, wall=wall, legend=legend).to_numpy()
        self._native.patch(self._cell(top_left), numbers.shape[1], numbers.tobytes())
        self._edits += 1

    def prepare(self, *, live: bool = False) -> Self:
        """Makes later queries several times as fast. A 512x512 map takes under a second.

        The first query after edits mends the tables. With `live`, it makes only those that last through edits.
        """
        self._native.prepare(USUAL, bool(live))
        self._is_prepared, self._is_live = True, bool(live)
        return self

    def has_line_of_sight(self, start: Place, goal: Place) -> bool:
        """Whether the straight line between two cells' centres enters no wall; between their corners, with `ends_at`."""
        return self._native.has_line_of_sight((self._cell(start), self._cell(goal)))

    def replanner(self) -> Replanner:
        """For one agent, whose searches after moves and edits may then start from its last."""
        return Replanner(self)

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
        """A cheapest path to the goal, or to the nearest of several; or what the `algorithm` that is named finds.

        Where no goal can be reached, `nearest` puts the way to the nearest cell in `partial`. `adjacent` lets a path
        end next to a goal that is a wall, and `leave_wall` lets it start in one.
        """
        ends, relaxations = self._ends(start, goal), (nearest, adjacent, leave_wall)
        [found] = self._native.solve(guided(options, _read) if options else USUAL, [ends], relaxations, False)
        return self._result(found, ends, relaxations, options)

    def _result(self, found: Any, ends: Any, relaxations: Any, options: Any) -> GridResult:
        values: Any = (*found, self._frames)
        return GridResult(*values, _source=(self, self._edits, ends, relaxations, options))

    def search(
        self,
        start: Place,
        goal: Place | Iterable[Place],
        *,
        nearest: bool = False,
        adjacent: bool = False,
        leave_wall: bool = False,
    ) -> GridSearch:
        """Begins a `solve` that can go on after a limit has stopped it."""
        return GridSearch(self._native.search(self._ends(start, goal), (nearest, adjacent, leave_wall)), self._frames)

    def field(
        self,
        source: Place | Iterable[Place] | ArrayLike | None = None,
        *,
        to: Place | Iterable[Place] | ArrayLike | None = None,
        slack: float | None = None,
        **limits: Unpack[Limits],
    ) -> GridField:
        """The least cost from the nearest source to each cell, or from each cell `to` the nearest goal.

        Either is a place, a list of them or a mask. With a `cost_limit` it is a unit's range, and takes time in
        proportion to that. With both a source and a goal it is a corridor:
        the cells of all paths that cost at most the share `slack` more than the least, by default 0.05.
        """
        sources, goals = ([] if ends is None else self._cells(ends) for ends in (source, to))
        share = None if slack is None else amount("slack", slack)
        return GridField(self, *self._native.field(limits_only(limits), sources, goals, share))

    def solve_all(
        self,
        queries: Iterable[Any],
        *,
        nearest: bool = False,
        adjacent: bool = False,
        leave_wall: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> list[GridResult]:
        """`solve` for each (start, goal), on all cores. A bad query gets a result that is invalid."""
        relaxations = (nearest, adjacent, leave_wall)

        def solve(every: list[tuple[Cell, list[Cell]]]) -> list[GridResult]:
            answers = zip(self._native.solve(guided(options, _read), every, relaxations, True), every, strict=True)
            return [self._result(own, ends, relaxations, options) for own, ends in answers]

        return each_answer(
            rows(queries), lambda query: self._ends(*pair(query)), solve, partial(GridResult, _path=None, _partial=None)
        )

    def trace(
        self,
        start: Place,
        goal: Place | Iterable[Place],
        *,
        steps: int | None = USUAL_STEPS,
        entries: int = 6,
        paths: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> Trace:
        """The first `steps` expansions of A* or the `algorithm` named, with so many `entries` of OPEN, perhaps as `paths`."""
        return traced(self._pose([(start, goal)]), guided(options, _read), steps, entries, paths)

    def _trace_by_x_and_y(self, options: dict[str, Any]) -> Trace:
        problems = self._native.pose([self._ends(self.start, list(self.goals))], has_starts=True, by_x_and_y=True)
        return traced(problems, settings(options), None, 6, False)

    def figure(
        self,
        start: Place | None = None,
        goal: Place | Iterable[Place] | None = None,
        *,
        solved: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> Figure:
        """A map of up to 64x64 cells, perhaps with a start and a goal, and if `solved` with the path."""
        queries = [] if start is None and goal is None else [(start, goal)]
        return Figure(self._pose(queries).figure(guided(options, _read), solved))

    def audit(
        self,
        goal: Place,
        heuristic: str | Estimator | None = None,
        *,
        against: str | Estimator | Iterable[str | Estimator] = (),
        sample: int | None = None,
        seed: int = 0,
        **limits: Unpack[Limits],
    ) -> Audit:
        """Holds a heuristic against the true distance of every cell that can reach the goal, or a `sample`."""
        problems = self._native.pose([(self._cell(goal), [self._cell(goal)])], has_starts=False)
        return audited(problems, heuristic, against, _read, limits, sample, seed)

    _state = staticmethod(_read)

    def _pose(self, queries: Iterable[Any]) -> _native.Problems:
        return self._native.pose([self._ends(*query) for query in queries], has_starts=True)

    def _random_queries(self, number: int) -> list[Any]:
        return [list(map(self._place, query)) for query in self._native.random_queries(number)]

    def __getstate__(self) -> dict[str, Any]:
        native = self._native
        return self.__dict__ | {
            "_native": (native.costs(), self.shape, native.rules(), native.placement(), bool(self._frame))
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"_native": _native.Grid(*state["_native"])}
        if self._is_prepared:
            self.prepare(live=self._is_live)

    def __repr__(self) -> str:
        return f"<Grid of shape {self.shape}; {self._native.describe()}>"

    def _repr_png_(self) -> bytes:
        return self._native.picture(USUAL, [], (False, False, False))
