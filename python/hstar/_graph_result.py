"""What a graph answers with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, NamedTuple, Self, overload

from . import _draw, _native
from ._result import Result
from ._ties import paths_of, whole

if TYPE_CHECKING:
    from ._graph import Graph


class Edge(NamedTuple):
    """An edge as it was given, at its present cost. That is infinite if it is closed."""

    start: Any
    end: Any
    cost: float
    two_way: bool
    id: Any
    """What its file calls it, or its key in a NetworkX multigraph, or else None."""


class EdgeList(Sequence[Edge]):
    """A graph's edges in the order in which they were given. It shows later edits."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def __len__(self) -> int:
        return self._graph._native.edge_count()

    def _between(self, first: int, end: int) -> Iterator[Edge]:
        nodes, keys = self._graph.nodes, self._graph._edge_keys
        for number, ((tail, head, cost, two_way), name) in enumerate(self._graph._native.edges(first, end), first):
            yield Edge(nodes[tail], nodes[head], cost, two_way, keys[number] if keys else name)

    def __iter__(self) -> Iterator[Edge]:
        for first in range(0, len(self), 4096):
            yield from self._between(first, first + 4096)

    @overload
    def __getitem__(self, index: int) -> Edge: ...
    @overload
    def __getitem__(self, index: slice) -> list[Edge]: ...
    def __getitem__(self, index: int | slice) -> Edge | list[Edge]:
        numbers = range(len(self))
        if isinstance(index, slice):
            return [self[number] for number in numbers[index]]
        if not -len(numbers) <= index < len(numbers):
            raise IndexError(f"there is no edge number {index}: the graph has {len(numbers)}, numbered from 0")
        return next(self._between(numbers[index], numbers[index] + 1))

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 20 else f"<{len(self):,} edges: {self[0]}, ...>"


class Snap(NamedTuple):
    """A point, moved to its nearest node."""

    node: Any
    distance: float
    """In metres on the globe, and else in the unit of the coordinates."""


class Route(NamedTuple):
    """One of several routes."""

    cost: float
    path: list[Any]
    edges: list[int]
    """Their indices in `Graph.edges`."""


@dataclass(repr=False)
class GraphResult(Result):
    """The end of a search in a graph."""

    path: list[Any] | None
    """The nodes from the start to the goal."""
    partial: list[Any] | None
    """Without a solution: the way to the least estimate, or the way that hill climbing went."""
    routes: list[Route] | None = None
    """If `routes` were asked for: those that are proved, the cheapest first."""
    count: int | None = None
    """With `all_optimal`: how many cheapest routes there are."""

    def __post_init__(self) -> None:
        self._graph: Graph | None = None
        self._edges: bytes | None = None
        self._ties: _native.Ties | None = None

    @classmethod
    def _of(cls, graph: Graph, found: tuple[Any, ...]) -> Self:
        result = cls(*found[:-2])
        result._graph, result._edges = graph, found[-2]
        if found[-1]:
            routes, digits, result._ties = found[-1]
            result.routes = None if routes is None else [Route(*route) for route in routes]
            result.count = whole(digits)
        return result

    @property
    def edges(self) -> list[int] | None:
        """The edges along the path, as their indices in `Graph.edges`."""
        return None if self._edges is None else memoryview(self._edges).cast("I").tolist()

    @property
    def goal(self) -> Any:
        """The goal that was reached."""
        return self.path[-1] if self.path else None

    def geojson(self) -> dict[str, Any]:
        """The route as a GeoJSON feature, with the bends that its file had. The nodes need longitudes and latitudes."""
        if self.path is None or self._graph is None:
            raise ValueError(
                f"there is no path: {self.reason}" if self.path is None else "a pickled result has no graph"
            )
        return self._graph._feature(self.path, self.edges or []) | {
            "properties": {"cost": self.cost, "optimal": self.optimal}
        }

    def all_paths(self) -> Iterator[list[Any]]:
        """With `all_optimal`: each cheapest route's nodes, made as they are asked for."""
        return paths_of(self._ties)

    def __reduce__(self) -> tuple[Any, ...]:
        return GraphResult, tuple(getattr(self, own.name) for own in fields(self)), {"_edges": self._edges}

    def _repr_html_(self) -> str:
        route = self.path or self.partial or []
        picture = "" if self._graph is None else self._graph._picture(route)
        return _draw.captioned(self, picture + _draw.chain(route))
