"""The least cost between some cells and all others."""

from __future__ import annotations

import os
import weakref
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from . import _draw, _native
from ._options import USUAL

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._grid import Grid


class LentCosts:
    """Lends NumPy the field's own memory, and keeps the field alive meanwhile."""

    def __init__(self, native: _native.Field | _native.GraphField, shape: tuple[int, ...]) -> None:
        self._native = native
        self.__array_interface__ = {"version": 3, "shape": shape, "typestr": "=f8", "data": (native.address(), True)}


class Field:
    """What is told of any field. It is true if it is solved."""

    status: Literal["solved", "unsolvable", "gave-up", "limit"]
    """After a limit on time or expansions, it has the places whose costs were proved by then."""
    reason: str | None
    reached: int
    """How many places have a cost."""
    max_cost: float | None
    seconds: float
    _PLACES: ClassVar[str]

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __str__(self) -> str:
        up_to = "" if self.max_cost is None else f", at costs of up to {self.max_cost:.12g}"
        return ("" if self else f"{self.status}: {self.reason}; ") + f"{self.reached:,} {self._PLACES} reached{up_to}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"


class GridField(Field):
    """What `Grid.field` gives. Its arrays are read-only, and later edits to the grid leave it as it is until `mend`.

    >>> import hstar
    >>> field = hstar.Grid([[1, 5, 1], [1, 1, 1]], moves=4).field((0, 0))
    >>> field.costs.tolist()
    [[0.0, 5.0, 4.0], [1.0, 2.0, 3.0]]
    >>> field.path((0, 2))
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """

    _PLACES = "cells"
    least_cost: float | None
    """For a corridor: what the cheapest path costs."""

    def __init__(self, grid: Grid, native: _native.Field, report: tuple[Any, ...]) -> None:
        self._grid = grid
        self._native = native
        self._loans: weakref.WeakSet[LentCosts] = weakref.WeakSet()
        self._adopt(report)

    def _adopt(self, report: tuple[Any, ...]) -> None:
        self.status, self.reason, self.reached, self.max_cost, self.least_cost, self.seconds = report

    def mend(self) -> Self:
        """Makes it true for the grid as that is now, with work only where the edits bear on it.

        Arrays that were taken from it before stay as they are; one of costs that is still held makes it copy its own.
        """
        for name in ("costs", "directions", "nearest_sources", "cells"):
            self.__dict__.pop(name, None)
        if self._loans:
            self._native, self._loans = self._native.copy(), weakref.WeakSet()
        self._adopt(self._native.mend(self._grid._native, USUAL))
        return self

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """For each cell, with infinity for a wall and for one that is not reached."""
        import numpy as np

        self._loans.add(loan := LentCosts(self._native, self._grid.shape))
        return np.asarray(loan)

    @cached_property
    def directions(self) -> NDArray[np.int8]:
        """For each cell, what the step toward its source or goal adds to the row and to the column; else (0, 0)."""
        import numpy as np

        return np.frombuffer(self._native.directions(), np.int8).reshape(*self._grid.shape, 2)

    @cached_property
    def nearest_sources(self) -> NDArray[np.int32]:
        """For each cell, the index of the source or goal that is cheapest for it, or -1."""
        import numpy as np

        return np.frombuffer(self._native.nearest(), np.int32).reshape(self._grid.shape)

    @cached_property
    def cells(self) -> NDArray[np.int32]:
        """The (row, column) of each cell that is reached. Unlike the others, it takes no time for the rest of the map."""
        import numpy as np

        return np.frombuffer(self._native.cells(), np.int32).reshape(-1, 2)

    def cost(self, cell: Any) -> float:
        """That of one cell."""
        return self._native.cost(self._grid._cell(cell))

    def direction(self, cell: Any) -> tuple[float, float] | None:
        """What to add to the place for its step, so (dx, dy) in a world. It is None at an end, and without a cost."""
        row, column = self._grid._cell(cell)
        step = self._native.direction((row, column))
        if step is None or not self._grid._frame:
            return step
        here, there = map(self._grid.position, [(row, column), (row + step[0], column + step[1])])
        return there[0] - here[0], there[1] - here[1]

    def path(self, cell: Any) -> list[Any] | None:
        """A cheapest path from a source to the cell, or from the cell to a goal; in a corridor, through the cell."""
        packed = self._native.path(self._grid._cell(cell))
        return None if packed is None else _native.list_places(packed, self._grid._frame)

    def save(self, path: str | os.PathLike[str], values: Literal["cost", "direction", "source"] = "cost") -> None:
        """Writes it as the command does: .csv, .npy, .asc, or a heat map as .png or .svg."""
        self._native.write(path, Path(path).suffix.lower(), values, self._grid._native)

    def _repr_html_(self) -> str:
        return _draw.image(self._native.write(None, ".png", "cost", self._grid._native))
