"""Arrays and options, as the reader of maps takes them."""

from __future__ import annotations

import io
import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Legend: TypeAlias = str | Mapping[Any, str | float]


def wall_number(wall: Any) -> float | None:
    if wall is not None and (isinstance(wall, str | Iterable) or not hasattr(wall, "__float__")):
        raise TypeError(f"wall must be one number, and not {wall!r}")
    return None if wall is None else float(wall)


def reading(wall: Any, legend: Legend | None, layer: str | int | None = None) -> str:
    if isinstance(legend, Mapping):
        legend = ",".join(f"{key if isinstance(key, str) else float(key)}={value}" for key, value in legend.items())
    if not isinstance(legend, str | None):
        raise TypeError(f'legend must be like "%=wall,~=5" or {{"%": "wall", "~": 5}}, and not {legend!r}')
    number = wall_number(wall)
    if number is not None and not math.isfinite(number):
        # JSON lacks it. It is a wall anyway, as a negative number is.
        number = -1
    return json.dumps({"wall": number, "legend": legend, "layer": None if layer is None else str(layer)})


def _checked(array: ArrayLike) -> NDArray[Any]:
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
    return given


def as_npy(array: ArrayLike) -> bytes:
    """With NaN where it is masked."""
    import numpy as np

    file = io.BytesIO()
    np.save(file, np.where(np.ma.getmaskarray(np.ma.asarray(array)), np.nan, _checked(array).astype(np.float64)))
    return file.getvalue()


def plain_costs(array: ArrayLike, wall: float | None, *, may_lack_walls: bool = False) -> NDArray[np.float64]:
    """With infinity for a wall."""
    import numpy as np

    given = _checked(array)
    is_zero = given == 0
    is_wall = ~(given >= 0) | np.ma.getmaskarray(np.ma.asarray(array))
    if wall is not None:
        is_wall |= given == wall
        if not (may_lack_walls or is_wall.any() or is_zero.all()) and is_zero.any() and given.dtype.kind != "b":
            warnings.warn(f"no cell is {wall:g}, so there is no wall; the greatest is {given.max()}", stacklevel=3)
        elif (is_zero & ~is_wall).any() and (np.isfinite(given) & ~is_zero & ~is_wall).any():
            advice = "legend={0: 0} makes it cost nothing"
            warnings.warn(f"a 0 costs 1 here, and other numbers are costs; {advice}", stacklevel=3)
    elif given.dtype.kind == "b" or (is_zero & ~is_wall).any():
        choice = "wall=True or wall=False" if given.dtype.kind == "b" else "wall=0 or wall=1, or whichever number it is"
        advice = "" if given.dtype.kind == "b" else "; or legend={0: 0} if a 0 costs nothing"
        raise ValueError(f"the array could mean two things; say which value is a wall: {choice}{advice}")
    return np.where(is_wall, np.inf, np.where(is_zero, 1.0, given.astype(np.float64)))
