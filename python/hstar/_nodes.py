"""Finds the numbers of a graph's nodes, however a query gives them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native
from ._graph_result import Snap


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


class Nodes:
    _native: _native.Graph
    _numbers: dict[Any, int]
    _is_read = False
    """Whether the nodes are the names that the bindings have."""

    @cached_property
    def nodes(self) -> tuple[Any, ...]:
        """In the order in which they were given."""
        return tuple(self._native.names())

    @cached_property
    def _labels(self) -> tuple[str, ...]:
        return tuple(self._native.distinct_labels())

    @cached_property
    def _find_integers(self) -> Callable[[NDArray[Any]], NDArray[np.uint32] | None]:
        return _arrays.integer_finder(self.nodes, self._is_read)

    def _number(self, node: Hashable) -> int:
        """In a file, the node 7 is "7"."""
        number = self._numbers.get(node)
        if number is None:
            if isinstance(node, Snap):
                return self._number(node.node)
            number = self._native.number(str(node))
            if number is None or not (self._is_read or self.nodes[number] == str(node)):
                like = self._native.spelling(str(node)) if number is None else self.nodes[number]
                raise ValueError(f"there is no node {node!r}; did you mean {like!r}?")
        return number

    def _are_many(self, nodes: Any) -> bool:
        """A tuple is one node if the graph has it."""
        if isinstance(nodes, str | bytes | Snap) or not isinstance(nodes, Iterable) or getattr(nodes, "ndim", 1) == 0:
            return False
        return isinstance(nodes, Iterator) or not _is_hashable(nodes) or nodes not in self._numbers

    def _numbers_of(self, nodes: Any) -> NDArray[np.uint32]:
        """Of one node, of each of many, or of those that a mask marks."""
        if not self._are_many(nodes):
            return np.asarray(self._number(nodes), np.uint32)
        if _arrays.is_mask(nodes) and not any(isinstance(node, bool) for node in self.nodes):
            return self._marked(nodes)
        if hasattr(nodes, "__array__"):
            array = np.asarray(nodes)
            is_long = array.ndim == 1 and len(array) > 1000 and np.can_cast(array.dtype, np.int64)
            found = self._find_integers(array.astype(np.int64, copy=False)) if is_long else None
            if found is not None:
                return found
            nodes = array.tolist() if array.ndim == 1 else map(tuple, array.tolist())
        return np.fromiter(map(self._number, nodes), np.uint32)

    def _marked(self, mask: Any) -> NDArray[np.uint32]:
        """A series goes by its labels, unless those only count its rows. It is refused if they could be either."""
        labels = mask.index.tolist() if hasattr(mask, "iloc") else None
        if labels is not None:
            places = range(len(self.nodes))
            are_places = all(type(label) is int and label in places for label in labels)
            names = list(map(str, self.nodes)) if are_places else []
            are_nodes = set(names).issuperset(map(str, labels))
            if are_places and are_nodes and any(names[label] != str(label) for label in labels):
                raise ValueError(
                    "the mask's index could be nodes or places in graph.nodes; give mask.index[mask] or mask.to_numpy()"
                )
            if labels != list(range(len(labels))):
                if are_places and not are_nodes:
                    raise ValueError("the mask's index is not nodes, nor all places in graph.nodes; give the nodes")
                return np.fromiter(map(self._number, mask.index[mask].tolist()), np.uint32)
        if len(mask) != len(self.nodes):
            raise ValueError(f"a mask needs a value for each of the {len(self.nodes)} nodes, and has {len(mask)}")
        return np.flatnonzero(np.asarray(mask)).astype(np.uint32)

    def _listed(self, nodes: Any) -> list[int]:
        return list(np.atleast_1d(self._numbers_of(nodes)).tolist())

    def _terms(self, asked: Iterable[Hashable]) -> tuple[Any, ...]:
        """Queries are answered in labels if they are asked in labels."""
        is_by_label = self._labels and any(self.nodes[self._number(node)] != str(node) for node in asked)
        return self._labels if is_by_label else self.nodes
