"""Routes in weighted graphs."""

from __future__ import annotations

import json
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _draw, _frames, _native, _networkx
from ._audit import Audit, audited
from ._edges import Edges, real
from ._figure import Figure
from ._functions import guided
from ._graph_field import GraphField
from ._graph_result import EdgeList, GraphResult, Snap
from ._nodes import Nodes
from ._options import USUAL, Estimator, FormulaOptions, Limits, count, limits_only, pair, rows
from ._result import each_answer
from ._sources import gather
from ._trace import USUAL_STEPS, Trace, traced
from ._world import unpacked

_Path: TypeAlias = str | PathLike[str]
Goal: TypeAlias = Hashable | list[Any] | set[Any]
"""A list or a set cannot be a node, so it has several goals."""
_MOST_EDGES_DRAWN = 20_000


def _names(nodes: Sequence[Hashable]) -> list[str]:
    """For traces and messages. No two are the same."""
    for write in (str, repr):
        names = list(map(write, nodes))
        if len(set(names)) == len(names):
            return names
    return [f"{name} #{number}" for number, name in enumerate(names)]


def _goals(goal: Goal) -> list[Any]:
    if isinstance(goal, list | set) and not goal:
        raise ValueError("there is no goal in the list")
    return list(goal) if isinstance(goal, list | set) else [goal]


def _file(path: _Path) -> tuple[str, bytes]:
    return str(path), Path(path).read_bytes()


class Graph(Nodes):
    """Nodes of any hashable type, and edges with costs.

    Each of `edges` is (from, to, cost), or (from, to) for a cost of 1. They are one-way unless `undirected`. `nodes`
    adds those that have no edge. `coordinates` guide searches whatever their unit: (x, y) for each node, or with `globe`
    (longitude, latitude), as a dict or a frame of two columns. `estimates` are your own guesses for one goal, 0 where left out; A* then uses them.

    `edges` may also be a NetworkX edge view, a SciPy sparse matrix, or a pandas frame: an adjacency matrix if its index
    equals its columns, and else a row for each edge, read as a CSV file is. `ends` names a frame's two columns of
    nodes. `cost` names its column of costs or a view's attribute, and with "none" each edge costs 1.

    >>> Graph([("A", "B", 2), ("B", "C", 3), ("A", "C", 9)]).solve("A", "C").path
    ['A', 'B', 'C']
    """

    _edge_keys: Sequence[Hashable] = ()

    def __init__(
        self,
        edges: Iterable[Any] | Edges,
        *,
        undirected: bool = False,
        nodes: Iterable[Hashable] = (),
        coordinates: Mapping[Any, Sequence[float]] | None = None,
        globe: bool = False,
        estimates: Mapping[Any, float] | None = None,
        cost: Hashable = None,
        ends: tuple[Hashable, Hashable] | None = None,
    ) -> None:
        gathered = gather(edges, nodes, cost, ends, bool(undirected))
        if _frames.is_frame(coordinates):
            coordinates = _frames.by_label(coordinates)
        for doubt in gathered.doubts:
            warnings.warn(doubt, stacklevel=2)
        # A node without edges needs no coordinates, unless it is asked for.
        gathered.add_nodes(node for node in gathered.spare_nodes if coordinates is None or node in coordinates)
        numbers = gathered.numbers
        for node in numbers.keys() - coordinates.keys() if coordinates is not None else ():
            raise ValueError(f"coordinates has none for the node {node!r}")
        for node in (estimates or {}).keys() - numbers.keys():
            raise ValueError(f"estimates has one for {node!r}, which is not a node")
        places = None if coordinates is None else ([list(coordinates[node]) for node in numbers], globe)
        table = (
            None
            if estimates is None
            else ([real(estimates.get(node, 0), "the estimate", node) for node in numbers], None)
        )
        self.nodes, self._numbers, self._edge_keys = tuple(numbers), numbers, gathered.keys
        self._native = _native.Graph(_names(self.nodes), gathered.links, places, table)

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        *,
        cost: Hashable | _networkx.CostFunction = "weight",
        coordinates: Mapping[Any, Sequence[float]] | None = None,
        globe: bool = False,
        estimates: Mapping[Any, float] | None = None,
    ) -> Self:
        """Copies any kind of NetworkX graph. `cost` is NetworkX's `weight`: an attribute, or a function of an edge's
        two nodes and its data. An edge that lacks the attribute costs 1, and one whose cost is None is left out.

        Without `coordinates` it takes the nodes' attribute `pos`, or `x` and `y` as OSMnx writes them, if all have them.
        """
        if not hasattr(graph, "is_directed"):
            raise TypeError(f"this is not a NetworkX graph: {type(graph).__name__}")
        edges = Edges()
        _networkx.add_graph(edges, graph, cost)
        # From here, a warning points at the caller's line.
        while edges.doubts:
            warnings.warn(edges.doubts.pop(), stacklevel=2)
        if coordinates is None and (coordinates := _networkx.positions(graph)) is not None:
            globe = globe or _networkx.is_on_globe(graph, coordinates.values())
        return cls(edges, coordinates=coordinates, globe=globe, estimates=estimates)

    @classmethod
    def load(
        cls,
        path: _Path,
        *,
        undirected: bool = False,
        cost: str | None = None,
        estimates: _Path | None = None,
        coordinates: _Path | None = None,
        ends: tuple[str | int, str | int] | None = None,
        graph: str | int | None = None,
    ) -> Self:
        """Reads any graph file that the command does, or one that `save` wrote. Its nodes are strings, and a query may give their labels.

        `ends` names a table's two columns of nodes, and `graph` one of several in GraphML or DOT; a number counts
        from 1.
        """
        if ends is not None and (isinstance(ends, str) or len(ends) != 2):
            raise TypeError(f"ends names two columns, as ('board', 'alight') does, and is not {ends!r}")
        reading = {
            "undirected": bool(undirected),
            "cost": cost,
            "ends": None if ends is None else [str(end) for end in ends],
            "graph": None if graph is None else str(graph),
        }
        tables = [None if table is None else _file(table) for table in (estimates, coordinates)]
        return cls._named(_native.Graph.read(USUAL, Path(path), json.dumps(reading), *tables))

    @classmethod
    def example(cls, name: Literal["romania", "luger"]) -> Self:
        """A graph from a textbook, with its estimates."""
        return cls._named(_native.Graph.example(name))

    @classmethod
    def _named(cls, native: _native.Graph) -> Self:
        graph = cls.__new__(cls)
        graph._native, graph._numbers, graph._is_read = native, {}, True
        return graph

    @property
    def edges(self) -> EdgeList:
        """In the order in which they were given. A route names its edges by their indices here."""
        return EdgeList(self)

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of the costs of `edges`."""
        return np.frombuffer(self._native.costs())

    @property
    def coordinates(self) -> NDArray[np.float64] | None:
        """A row for each of `nodes`."""
        positions = self._native.coordinates()
        return None if positions is None else np.array(positions[0]).reshape(-1, 2)

    @property
    def prepared(self) -> Literal[False, True, "live"]:
        """Whether queries use a hierarchy, and whether that is one for live costs."""
        is_prepared, is_live = self._native.preparation()
        return "live" if is_live else is_prepared

    def prepare(self, *, live: bool = False) -> Self:
        """Makes later queries far faster. A city's roads take about half a second.

        Changes of cost keep a `live` preparation. The first change turns any other into that.
        """
        self._native.prepare(USUAL, bool(live))
        return self

    def save(self, path: _Path) -> None:
        """Writes it with its preparation and its present costs, for `load` or the command. Nodes become strings.

        The file is replaced whole, or not at all. It has no estimates, and no keys of a NetworkX multigraph.
        """
        self._native.save(path)

    def set_cost(self, start: Any, end: Any, cost: ArrayLike) -> None:
        """Sets what it costs to go from one node straight to another. Infinity closes the way.

        It changes each of parallel edges, and a two-way edge in both directions. With lists or arrays it makes many
        changes, in their order; if one is refused, none is made.

        >>> roads = Graph([("A", "B", 2), ("B", "C", 3), ("A", "C", 9)]).prepare(live=True)
        >>> roads.set_cost("B", "C", float("inf"))
        >>> roads.solve("A", "C").path
        ['A', 'C']
        """
        parts: list[NDArray[Any]] = [self._numbers_of(start), self._numbers_of(end), _arrays.floats(cost, "costs")]
        _arrays.check_order([start, end], parts)
        self._native.set_costs_between(*_arrays.packed(parts, "the starts, the ends and the costs"))

    def set_costs(self, costs: ArrayLike, edges: ArrayLike | None = None) -> None:
        """Sets the costs of all `edges`, or of those with these indices."""
        every = self._native.edge_count()
        numbers = np.arange(every, dtype=np.uint32) if edges is None else _arrays.indices(edges, every)
        if _arrays.is_mask(edges) and (_arrays.is_reordered(edges) or not _arrays.follows_edges(edges, self.edges)):
            raise ValueError("the mask's index is not graph.edges in their order; give mask.to_numpy() to ignore it")
        if edges is None and _arrays.is_reordered(costs):
            raise ValueError(
                "the costs' index is out of order; give edges=costs.index, or costs.to_numpy() to ignore it"
            )
        if edges is None and not _arrays.follows_edges(costs, self.edges):
            raise ValueError(
                "the costs' index is not graph.edges in their order; use set_cost, or costs.to_numpy() to ignore it"
            )
        parts: list[NDArray[Any]] = [numbers, _arrays.floats(costs, "costs")]
        _arrays.check_order([edges], parts)
        self._native.set_costs(*_arrays.packed(parts, "the edges and the costs"))

    def _extras(self, via: Any, routes: int | None, all_optimal: bool) -> tuple[list[int], str] | None:
        if via is None and routes is None and not all_optimal:
            return None
        table = {"routes": None if routes is None else count("routes", routes), "all_optimal": bool(all_optimal)}
        return [] if via is None else self._listed(via), json.dumps(table)

    def solve(
        self,
        start: Hashable,
        goal: Goal,
        *,
        via: Any = None,
        routes: int | None = None,
        all_optimal: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> GraphResult:
        """A cheapest route to the goal, or to the nearest of several; or what the `algorithm` that is named finds.

        `via` is a stop, or several in their order. `routes` asks for so many of the cheapest that pass no node twice.
        `all_optimal` counts those that tie, and `routes` then lists only such.

        >>> [route.cost for route in Graph.example("romania").solve("Arad", "Bucharest", routes=3).routes]
        [418, 450, 575]
        """
        terms = self._terms((start, *_goals(goal))) if self._labels else self.nodes
        how = guided(options, lambda number: terms[number[0]]) if options else USUAL
        [found] = self._native.solve(
            how, [self._ends(start, goal)], terms, False, self._extras(via, routes, all_optimal)
        )
        return GraphResult._of(self, found)

    def solve_all(
        self,
        queries: Iterable[Any],
        *,
        via: Any = None,
        routes: int | None = None,
        all_optimal: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> list[GraphResult]:
        """`solve` for each (start, goal), on all cores. A bad query gets a result that is invalid."""

        def solve(read: list[tuple[Any, tuple[int, int, list[int]]]]) -> list[GraphResult]:
            terms = self._terms(node for (start, goal), _ in read for node in (start, *_goals(goal)))
            how = guided(options, lambda number: terms[number[0]])
            answers = self._native.solve(
                how, [ends for _, ends in read], terms, True, self._extras(via, routes, all_optimal)
            )
            return [GraphResult._of(self, found) for found in answers]

        invalid = partial(GraphResult, path=None, partial=None)
        return each_answer(rows(queries), lambda query: (query, self._ends(*pair(query))), solve, invalid)

    def field(self, source: Any = None, *, to: Any = None, **limits: Unpack[Limits]) -> GraphField:
        """The least cost from the nearest source to each node, or from each node `to` the nearest goal.

        Either is a node, a list of them or a mask over `nodes`. With a `cost_limit` it is the reach within that cost.
        """
        sources, goals = ([] if ends is None else self._listed(ends) for ends in (source, to))
        return GraphField(self, *self._native.field(limits_only(limits), sources, goals))

    def matrix(
        self, sources: Iterable[Any], targets: Iterable[Any] | None = None, **limits: Unpack[Limits]
    ) -> NDArray[np.float64]:
        """The least cost from each source to each target, or to each source, on all cores.

        It is infinite where there is no route within `cost_limit`. Where another limit leaves it unknown, it is NaN.

        >>> Graph([("A", "B", 2), ("B", "C", 3)]).matrix(["A", "C"]).tolist()
        [[0.0, 5.0], [inf, 0.0]]
        """
        starts = self._listed(sources)
        columns = starts if targets is None else self._listed(targets)
        return np.frombuffer(self._native.matrix(limits_only(limits), starts, columns)).reshape(
            len(starts), len(columns)
        )

    def nearest(self, point: ArrayLike) -> Snap:
        """The node that is nearest to (x, y), or on the globe to (longitude, latitude), and how far that is."""
        return self.nearest_all([_arrays.floats(unpacked(point), "coordinates")])[0]

    def nearest_all(self, points: ArrayLike) -> list[Snap]:
        """`nearest` for each row."""
        array = np.asarray(points)
        array = _arrays.floats(
            list(map(unpacked, array)) if array.dtype == object and array.ndim == 1 else array, "coordinates"
        )
        if array.shape != (0,) and (array.ndim != 2 or array.shape[1] != 2):
            raise ValueError("a point is two numbers; nearest takes one point, and nearest_all a row for each")
        return [Snap(self.nodes[number], distance) for number, distance in self._native.nearest(array.tolist())]

    def trace(
        self,
        start: Hashable,
        goal: Goal,
        *,
        steps: int | None = USUAL_STEPS,
        entries: int = 6,
        paths: bool = False,
        **options: Unpack[FormulaOptions],
    ) -> Trace:
        """The first `steps` expansions of A* or the `algorithm` named, with so many `entries` of OPEN, perhaps as `paths`."""
        return traced(self._pose([(start, goal)]), guided(options, self._state), steps, entries, paths)

    def figure(
        self, start: Hashable = None, goal: Goal = None, *, solved: bool = False, **options: Unpack[FormulaOptions]
    ) -> Figure:
        """Up to 200 nodes with their costs and estimates, perhaps with a start and a goal, and if `solved` with the route."""
        queries = [] if start is None and goal is None else [(start, goal)]
        return Figure(self._pose(queries).figure(guided(options, self._state), solved))

    def audit(
        self,
        goal: Goal,
        heuristic: str | Estimator | None = None,
        *,
        against: str | Estimator | Iterable[str | Estimator] = (),
        **limits: Unpack[Limits],
    ) -> Audit:
        """Holds the estimates, or another heuristic, against every node's true distance to the goal."""
        problems = self._native.pose([self._ends(_goals(goal)[0], goal)], has_starts=False)
        return audited(problems, heuristic, against, self._state, limits)

    def _state(self, number: list[int]) -> Any:
        return self.nodes[number[0]]

    def _ends(self, start: Hashable, goal: Goal) -> tuple[int, int, list[int]]:
        if not isinstance(goal, (list, set)):
            return self._number(start), self._number(goal), []
        first, *others = map(self._number, _goals(goal))
        return self._number(start), first, others

    def _pose(self, queries: Iterable[Any]) -> _native.Problems:
        return self._native.pose([self._ends(*pair(query)) for query in queries], has_starts=True)

    def _feature(self, route: list[Any], edges: list[int]) -> dict[str, Any]:
        feature: dict[str, Any] = json.loads(self._native.geojson(self._listed(route), edges))["features"][0]
        return feature

    def _random_queries(self, number: int) -> list[Any]:
        ends = self._native.random_queries(USUAL, number) if self.nodes else []
        return [(self.nodes[start], self.nodes[goal]) for start, goal in ends]

    def __getstate__(self) -> dict[str, Any]:
        made_again = ("_labels", "_find_integers", *(["nodes"] if self._is_read else []))
        kept = {name: value for name, value in self.__dict__.items() if name not in made_again}
        return kept | {"_native": (self._native.to_bytes(), self._native.estimates())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state | {"_native": _native.Graph.from_bytes(*state["_native"])}

    def __repr__(self) -> str:
        return f"<Graph of {self._native.node_count():,} nodes and {self._native.edge_count():,} edges>"

    def _picture(self, route: Sequence[Any]) -> str:
        coordinates, is_large = self._native.coordinates(), self._native.edge_count() > _MOST_EDGES_DRAWN
        if not self.nodes or (coordinates is None and len(self.nodes) > 40) or (is_large and not route):
            return ""
        edges = [] if is_large else self._native.open_edges()
        places = coordinates and coordinates[0]
        return _draw.network(self._labels or self.nodes, edges, places, [self._number(node) for node in route])

    def _repr_html_(self) -> str:
        return _draw.captioned(repr(self)[1:-1], self._picture([]))
