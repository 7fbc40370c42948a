"""Where a grid lies in its world."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

Position: TypeAlias = tuple[float, float]
Placement: TypeAlias = tuple[float, float, float, float]
Frame: TypeAlias = tuple[Placement, tuple[int, int]]
"""With the shape of the grid."""


@dataclass(frozen=True)
class World:
    """The coordinates of a ROS map or a raster. In them y grows upward, so the array's first row is the top."""

    resolution: float
    """The side of a cell."""
    origin: Position = (0.0, 0.0)
    """The x and y of the map's bottom left corner."""
    yaw: float = 0.0
    """By how many radians the map is turned about that corner, counterclockwise."""


def placement(world: Any, rows: int) -> Placement | None:
    """Of a `World`, or of an affine transform such as rasterio's."""
    if world is None:
        return None
    if isinstance(world, World):
        return world.resolution, world.origin[0], world.origin[1], world.yaw
    if not all(hasattr(world, name) for name in "abcdef"):
        raise TypeError(f"world must be an hstar.World or an affine transform, and not {world!r}")
    if world.b or world.d or not math.isclose(world.a, -world.e):
        raise ValueError(
            f"the transform must have square cells and north at the top, and its steps are {world.a} by {world.e}; "
            "resample the raster, or give an hstar.World"
        )
    return world.a, world.c, world.f + rows * world.e, 0.0


def unpacked(point: Any) -> Any:
    """Shapely's points are no pairs."""
    return (point.x, point.y) if getattr(point, "geom_type", None) == "Point" else point


def position(point: Any) -> Position:
    try:
        x, y = (float(part + 0) for part in unpacked(point))
    except (TypeError, ValueError):
        raise TypeError(f"a position is a pair of numbers, (x, y), and not {point!r}") from None
    return x, y
