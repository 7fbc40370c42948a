"""Tells what a graph is given, and has its edges gathered."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

from . import _frames, _matrices, _networkx
from ._edges import Edges, add_rows


def gather(
    source: Any, nodes: Iterable[Hashable], cost: Hashable, ends: Sequence[Hashable] | None, undirected: bool
) -> Edges:
    if isinstance(source, Edges):
        return source
    if callable(cost):
        raise TypeError("a function as the cost goes with Graph.from_networkx")
    edges = Edges(nodes)
    if _frames.is_frame(source):
        # A column may tell which rows are two-way.
        _frames.add_frame(edges, source, cost, ends, undirected)
        return edges
    if hasattr(source, "to_pandas"):
        raise TypeError("of data frames, Graph takes those of pandas; call to_pandas()")
    if ends is not None:
        raise TypeError("ends names two columns, so it goes with a data frame")
    if _networkx.is_view(source):
        _networkx.add_view(edges, source, cost)
    elif cost is not None:
        raise TypeError("cost names a column or an attribute, so it goes with a data frame or a NetworkX edge view")
    elif _matrices.is_sparse(source):
        _matrices.add_sparse(edges, source)
    elif isinstance(source, str | PathLike | Mapping) or hasattr(source, "is_directed"):
        raise TypeError("Graph takes (from, to, cost) edges; Graph.load takes a file, and Graph.from_networkx a graph")
    else:
        add_rows(edges, source)
    if undirected:
        edges.make_two_way()
    return edges
