"""What a search on a grid gives, at its end or between two frames."""

from __future__ import annotations

from dataclasses import InitVar, dataclass, field, fields
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from . import _draw, _native
from ._functions import guided
from ._options import Limits, limits_only
from ._result import Result

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._grid import Grid
    from ._world import Frame


Packed: TypeAlias = bytes | list[tuple[float, float]]
"""The cells of a path, or its points at any angle."""


def _places(packed: Packed, frame: Frame | None) -> list[Any]:
    return _native.list_places(packed, frame) if isinstance(packed, bytes) else _native.list_points(packed, frame)


@dataclass(repr=False)
class GridResult(Result):
    """The end of a search on a grid. Until the grid is edited, it draws itself with the cells that were searched."""

    path: list[Any] | None = field(init=False)
    """Every (row, column) from the start to the goal, or every (x, y) if the grid uses its world.

    At any angle it has the ends and the turns, and the cell (0, 0) is the square from (0, 0) to (1, 1).
    """
    partial: list[Any] | None = field(init=False)
    """Without a solution: the way to the nearest cell, or as far as the search came."""
    _path: InitVar[Packed | None]
    _partial: InitVar[Packed | None]
    goal: Any = None
    """The goal that was reached."""
    _frames: InitVar[tuple[Frame | None, Frame | None]] = (None, None)
    _source: InitVar[tuple[Grid, int, Any, Any, Any] | None] = field(default=None, kw_only=True)

    def __post_init__(self, path: Packed | None, partial: Packed | None, frames: Any, source: Any) -> None:
        self._packed = {"path": path, "partial": partial}
        self._frame, self._placement = frames
        self._origin = source

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Making a path's tuples takes longer than finding it, so that waits until they are wanted."""
            if name not in ("path", "partial"):
                raise AttributeError(f"'GridResult' object has no attribute {name!r}")
            setattr(self, name, cells := self._packed[name] and _places(self._packed[name], self._frame))
            return cells

    @property
    def array(self) -> NDArray[Any] | None:
        """The path with a row for each cell, which is quicker to make. `costs[tuple(result.array.T)]` indexes by it.

        At any angle it has floats, a row for each point.
        """
        import numpy as np

        packed = self._packed["path"]
        if isinstance(packed, list):
            return np.array(packed)
        return None if packed is None else np.frombuffer(packed, np.int32).reshape(-1, 2)

    def geojson(self) -> dict[str, Any]:
        """The path as a GeoJSON feature, in the coordinates of the grid's world, or else as (column, row)."""
        if self._packed["path"] is None:
            raise ValueError(f"there is no path: {self.reason}")
        places = _places(self._packed["path"], self._placement)
        points = [list(place if self._placement else reversed(place)) for place in places]
        line = {"type": "LineString", "coordinates": points * 2 if len(points) == 1 else points}
        return {"type": "Feature", "geometry": line, "properties": {"cost": self.cost, "optimal": self.optimal}}

    def __reduce__(self) -> tuple[Any, ...]:
        return GridResult, (
            *(getattr(self, common.name) for common in fields(Result)),
            *self._packed.values(),
            self.goal,
            (self._frame, self._placement),
        )

    def _repr_html_(self) -> str:
        if self._origin is None or self.status == "invalid" or self._origin[0]._edits != self._origin[1]:
            return _draw.captioned(self, _draw.chain(self.path or []))
        grid, _, ends, relaxations, options = self._origin
        again = options | {"time_limit": None, "cancel": None, "node_limit": self.expanded + (self.status != "limit")}
        return _draw.captioned(self, _draw.image(grid._native.picture(guided(again, grid._state), [ends], relaxations)))


class GridSearch:
    """A `solve` that is spread over many calls, as over the frames of a game. It keeps the map as it was at the start.

    >>> import hstar
    >>> search = hstar.Grid([[1, 2, 3]] * 50).search((0, 0), (49, 2))
    >>> while not search.done:
    ...     result = search.advance(node_limit=10)
    >>> result.optimal
    True
    """

    done = False
    """Whether the last `advance` has ended it. After a cost limit, one with a higher limit still goes on."""

    def __init__(self, native: _native.GridSearch, frames: tuple[Frame | None, Frame | None]) -> None:
        self._native = native
        self._frames = frames
        self._seconds = 0.0

    def advance(self, **limits: Unpack[Limits]) -> GridResult:
        """Goes on for this time and these expansions. Until it is done, `partial` is the best path so far."""
        found, can_go_on = self._native.advance(limits_only(limits))
        values: Any = (*found, self._frames)
        result = GridResult(*values)
        self.done = not can_go_on
        self._seconds = result.seconds = self._seconds + result.seconds
        return result
