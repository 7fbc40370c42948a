"""The least cost between some nodes and all others."""

from __future__ import annotations

import os
from collections.abc import Hashable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._field import Field, LentCosts

if TYPE_CHECKING:
    from ._graph import Graph


class GraphField(Field):
    """What `Graph.field` gives. Its arrays are read-only and in the order of `Graph.nodes`. Later edits leave them.

    >>> import hstar
    >>> field = hstar.Graph([("A", "B", 2), ("B", "C", 3), ("D", "A", 1)]).field("A")
    >>> field.costs.tolist(), field.path("C")
    ([0.0, 2.0, 5.0, inf], ['A', 'B', 'C'])
    """

    _PLACES = "nodes"

    def __init__(self, graph: Graph, native: _native.GraphField, report: tuple[Any, ...]) -> None:
        self._graph = graph
        self._native = native
        self.status, self.reason, self.reached, self.max_cost, self.seconds = report

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """For each node, with infinity for one that is not reached."""
        return np.asarray(LentCosts(self._native, (self._graph._native.node_count(),)))

    @cached_property
    def nearest_sources(self) -> NDArray[np.int32]:
        """For each node, the index of the source or goal that is cheapest for it, or -1."""
        return np.frombuffer(self._native.nearest(), np.int32)

    @cached_property
    def neighbours(self) -> NDArray[np.int32]:
        """For each node, the index of the next one toward its source or goal, or -1."""
        return np.frombuffer(self._native.neighbours(), np.int32)

    @cached_property
    def nodes(self) -> list[Any]:
        """Those that are reached."""
        return [self._graph.nodes[number] for number in np.flatnonzero(np.isfinite(self.costs)).tolist()]

    def cost(self, node: Hashable) -> float:
        """That of one node."""
        return float(self.costs[self._graph._number(node)])

    def path(self, node: Hashable) -> list[Any] | None:
        """A cheapest route from a source to the node, or from the node to a goal."""
        numbers, terms = self._native.path(self._graph._number(node)), self._graph._terms([node])
        return None if numbers is None else [terms[number] for number in numbers]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as the command does: .csv, .geojson or .json."""
        self._native.write(path, Path(path).suffix.lower(), self._graph._native)
