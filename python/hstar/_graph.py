"""Routes in weighted graphs."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, Unpack

from . import _draw, _native
from ._audit import Audit, read_audit
from ._options import USUAL, FormulaOptions, Limits, limits_only, listed, pairs, settings
from ._result import Result
from ._trace import USUAL_STEPS, Trace, extent

_Path: TypeAlias = str | PathLike[str]
_MOST_EDGES_DRAWN = 20_000


@dataclass(repr=False)
class GraphResult(Result):
    """The end of a search in a graph."""

    path: list[Any] | None
    """The nodes from the start to the goal."""
    partial: list[Any] | None
    """Without a solution: the way to the least estimate, or the way that hill climbing went."""
    _source: InitVar[Graph | None] = field(default=None, kw_only=True)

    def __post_init__(self, source: Graph | None) -> None:
        self._graph = source

    def __reduce__(self) -> tuple[Any, ...]:
        return GraphResult, tuple(getattr(self, own.name) for own in fields(self))

    def _repr_html_(self) -> str:
        route = self.path or self.partial or []
        picture = "" if self._graph is None else self._graph._picture(route)
        return _draw.captioned(self, picture + _draw.chain(route))


def _names(nodes: Sequence[Hashable]) -> list[str]:
    """For traces and messages. No two are the same."""
    for write in (str, repr):
        names = list(map(write, nodes))
        if len(set(names)) == len(names):
            return names
    return [f"{name} #{number}" for number, name in enumerate(names)]


def _real(value: Any, what: str, whose: object) -> float:
    if isinstance(value, str | bytes) or not hasattr(value, "__float__"):
        raise TypeError(f"{what} of {whose!r} is {value!r}, which is not a number")
    return float(value)


def _is_like_matrix(rows: Any) -> bool:
    """A wider matrix is refused, since its rows are no edges."""
    if not (isinstance(rows, list) or hasattr(rows, "ndim")) or len(rows) not in (2, 3):
        return False
    return all(
        (isinstance(row, list) or hasattr(row, "ndim")) and len(row) == len(rows) and row[at] == 0
        for at, row in enumerate(rows)
    )


def _file(path: _Path) -> tuple[str, bytes]:
    return str(path), Path(path).read_bytes()


class Graph:
    """Nodes of any hashable type, and edges with costs.

    Each of `edges` is (from, to, cost), or (from, to) for a cost of 1. They are one-way unless `undirected`. `nodes`
    adds those that have no edge. `coordinates` guide searches whatever their unit: (x, y) for each node, or with `globe`
    (longitude, latitude). `estimates` are your own guesses for one goal, 0 where left out; A* then uses them.

    >>> Graph([("A", "B", 2), ("B", "C", 3), ("A", "C", 9)]).solve("A", "C").path
    ['A', 'B', 'C']
    """

    nodes: tuple[Any, ...]
    _is_prepared = False

    def __init__(
        self,
        edges: Iterable[Sequence[Any]],
        *,
        undirected: bool = False,
        nodes: Iterable[Hashable] = (),
        coordinates: Mapping[Any, Sequence[float]] | None = None,
        globe: bool = False,
        estimates: Mapping[Any, float] | None = None,
    ) -> None:
        if isinstance(edges, str | PathLike | dict) or hasattr(edges, "is_directed"):
            raise TypeError(
                "Graph takes (from, to, cost) edges; Graph.load takes a file, and Graph.from_networkx a graph"
            )
        if _is_like_matrix(edges):
            warnings.warn("each row is read as an edge, (from, to, cost), though it looks like a matrix", stacklevel=2)
        numbers = {node: number for number, node in enumerate(dict.fromkeys(nodes))}
        links = []
        for edge in edges:
            if isinstance(edge, str) or not hasattr(edge, "__len__") or len(edge) not in (2, 3):
                raise TypeError(f"an edge is (from, to) or (from, to, cost), and not {edge!r}")
            cost = _real(edge[2], "the cost", edge) if len(edge) == 3 else 1.0
            links.append(
                (
                    numbers.setdefault(edge[0], len(numbers)),
                    numbers.setdefault(edge[1], len(numbers)),
                    cost,
                    bool(undirected),
                )
            )
        for node in numbers.keys() - coordinates.keys() if coordinates is not None else ():
            raise ValueError(f"coordinates has none for the node {node!r}")
        for node in (estimates or {}).keys() - numbers.keys():
            raise ValueError(f"estimates has one for {node!r}, which is not a node")
        places = None if coordinates is None else ([list(coordinates[node]) for node in numbers], globe)
        guesses = (
            None
            if estimates is None
            else ([_real(estimates.get(node, 0), "the estimate", node) for node in numbers], None)
        )
        self.nodes, self._numbers = tuple(numbers), numbers
        self._native = _native.Graph(_names(self.nodes), links, places, guesses)

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        *,
        cost: str | None = "weight",
        coordinates: Mapping[Any, Sequence[float]] | None = None,
        globe: bool = False,
        estimates: Mapping[Any, float] | None = None,
    ) -> Self:
        """Copies any kind of NetworkX graph. As there, an edge that lacks the attribute `cost` costs 1.

        Without `coordinates` it takes the nodes' attribute `pos`, or `x` and `y` as OSMnx writes them, if all have them.
        """
        if not hasattr(graph, "is_directed"):
            raise TypeError(f"this is not a NetworkX graph: {type(graph).__name__}")
        edges = list(graph.edges(data=True))
        if cost is not None and edges and not any(cost in edge[2] for edge in edges):
            if cost != "weight":
                raise ValueError(f"no edge has the attribute {cost!r}; the first has {list(edges[0][2])}")
            for other in [name for name, value in edges[0][2].items() if hasattr(value, "__float__")][-1:]:
                other = "length" if "length" in edges[0][2] else other
                warnings.warn(f"no edge has a weight, so each costs 1; give cost={other!r} or cost=None", stacklevel=2)
        if coordinates is None:
            found = {node: data.get("pos", (data.get("x"), data.get("y"))) for node, data in graph.nodes(data=True)}
            if all(
                hasattr(place, "__len__") and len(place) == 2 and all(hasattr(part, "__float__") for part in place)
                for place in found.values()
            ):
                coordinates, globe = found, globe or str(graph.graph.get("crs")).lower() == "epsg:4326"
        links = ((a, b, data.get(cost, 1)) for a, b, data in edges)
        return cls(
            links,
            undirected=not graph.is_directed(),
            nodes=graph,
            coordinates=coordinates,
            globe=globe,
            estimates=estimates,
        )

    @classmethod
    def load(
        cls,
        path: _Path,
        *,
        undirected: bool = False,
        cost: str | None = None,
        estimates: _Path | None = None,
        coordinates: _Path | None = None,
    ) -> Self:
        """Reads a CSV edge list, a DIMACS .gr file, GraphML or DOT, as the command does. Its nodes are strings."""
        tables = [None if table is None else _file(table) for table in (estimates, coordinates)]
        return cls._named(_native.Graph.read(USUAL, _file(path), undirected, cost, *tables))

    @classmethod
    def example(cls, name: Literal["romania", "luger"]) -> Self:
        """A graph from a textbook, with its estimates."""
        return cls._named(_native.Graph.example(name))

    @classmethod
    def _named(cls, native: _native.Graph) -> Self:
        graph = cls.__new__(cls)
        graph._native, graph.nodes = native, tuple(native.names())
        graph._numbers = {node: number for number, node in enumerate(graph.nodes)}
        return graph

    def _number(self, node: Hashable) -> int:
        """In a file, the node 7 is "7"."""
        number = self._numbers.get(node)
        if number is None:
            number = self._native.number(str(node))
            if self.nodes[number] != str(node):
                raise ValueError(f"there is no node {node!r}; did you mean {self.nodes[number]!r}?")
        return number

    def prepare(self) -> Self:
        """Makes later queries far faster. A city's roads take about half a second."""
        self._native, self._is_prepared = self._native.prepared(USUAL), True
        return self

    def solve(self, start: Hashable, goal: Hashable, **options: Unpack[FormulaOptions]) -> GraphResult:
        """A cheapest route, or what the `algorithm` that is named finds."""
        [found] = self._native.solve(settings(options), [(self._number(start), self._number(goal))], self.nodes)
        return GraphResult(*found, _source=self)

    def solve_all(self, queries: Iterable[Any], **options: Unpack[FormulaOptions]) -> list[GraphResult]:
        """`solve` for each (start, goal), on all cores."""
        answers = self._native.solve(settings(options), self._ends(queries), self.nodes)
        return [GraphResult(*found, _source=self) for found in answers]

    def trace(
        self,
        start: Hashable,
        goal: Hashable,
        *,
        steps: int | None = USUAL_STEPS,
        entries: int = 6,
        **options: Unpack[FormulaOptions],
    ) -> Trace:
        """The first `steps` expansions of A* or the `algorithm` named, with so many `entries` of OPEN and CLOSED."""
        return Trace(*self._pose([(start, goal)]).trace(settings(options), *extent(steps, entries)))

    def audit(
        self,
        goal: Hashable,
        heuristic: str | None = None,
        *,
        against: str | Iterable[str] = (),
        **limits: Unpack[Limits],
    ) -> Audit:
        """Holds the estimates, or another heuristic or formula, against every node's true distance to the goal."""
        report = self._native.audit(limits_only(limits, heuristic=heuristic), self._number(goal), listed(against))
        return read_audit(report)

    def _ends(self, queries: Iterable[Any]) -> list[tuple[int, int]]:
        return [(self._number(start), self._number(goal)) for start, goal in pairs(queries)]

    def _pose(self, queries: Iterable[Any]) -> _native.Problems:
        return self._native.pose(self._ends(queries))

    def _random_queries(self, number: int) -> list[Any]:
        ends = self._native.random_queries(USUAL, number) if self.nodes else []
        return [(self.nodes[start], self.nodes[goal]) for start, goal in ends]

    def __getstate__(self) -> dict[str, Any]:
        native = self._native
        return self.__dict__ | {"_native": (native.names(), native.edges(), native.coordinates(), native.guesses())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"_native": _native.Graph(*state["_native"])}
        if self._is_prepared:
            self.prepare()

    def __repr__(self) -> str:
        return f"<Graph of {len(self.nodes):,} nodes and {self._native.edge_count():,} edges>"

    def _picture(self, route: Sequence[Any]) -> str:
        coordinates, is_large = self._native.coordinates(), self._native.edge_count() > _MOST_EDGES_DRAWN
        if not self.nodes or (coordinates is None and len(self.nodes) > 40) or (is_large and not route):
            return ""
        edges = [] if is_large else self._native.edges()
        return _draw.network(self.nodes, edges, coordinates and coordinates[0], [self._number(node) for node in route])

    def _repr_html_(self) -> str:
        return _draw.captioned(repr(self)[1:-1], self._picture([]))
