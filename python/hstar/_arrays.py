"""Many nodes, edges or costs at once, as the bytes that the bindings take."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray


def floats(values: Any, what: str) -> NDArray[np.float64]:
    array = np.asarray(values)
    if array.dtype.kind not in "iuf" and not all(
        hasattr(value, "__float__") and not isinstance(value, str | bool | np.bool_) for value in array.flat
    ):
        raise TypeError(
            f"{what} must be numbers; infinity closes an edge" if what == "costs" else f"{what} must be numbers"
        )
    return array.astype(np.float64, copy=False)


def packed(arrays: Sequence[NDArray[Any]], names: str) -> list[bytes]:
    """All as lists of one length. A single value stands for as many as the others have."""
    lengths = {len(array) for array in arrays if array.ndim == 1}
    if len(lengths) > 1 or any(array.ndim > 1 for array in arrays):
        raise ValueError(f"{names} must be lists of one length, and have the shapes {[own.shape for own in arrays]}")
    return [np.broadcast_to(array, max(lengths, default=1)).tobytes() for array in arrays]


def check_order(given: Sequence[object], arrays: Sequence[NDArray[Any]]) -> None:
    """A set may only go with single values."""
    if any(isinstance(own, set) for own in given) and sum(array.size > 1 for array in arrays) > 1:
        raise TypeError("a set has no order, so it cannot be paired with a list; give lists")


def is_mask(values: Any) -> bool:
    if isinstance(values, list):
        return bool(values) and all(isinstance(value, bool | np.bool_) for value in values)
    return getattr(values, "ndim", 0) == 1 and np.asarray(values).dtype.kind == "b"


def is_reordered(values: Any) -> bool:
    """Whether it is a pandas series that was numbered in order, and has since been sorted otherwise."""
    index = np.asarray(values.index) if hasattr(values, "iloc") else np.empty(0)
    return index.dtype.kind in "iu" and bool((index[1:] < index[:-1]).any())


def follows_edges(values: Any, edges: Sequence[Any]) -> bool:
    """False for a pandas series whose index has pairs of nodes, as OSMnx's has, unless they are those of `edges`."""
    if not hasattr(values, "iloc") or values.index.nlevels < 2 or len(values) != len(edges):
        return True
    # NetworkX numbers parallel edges in their order.
    if any(one[:2] == other[:2] and one[2:] > other[2:] for one, other in pairwise(values.index)):
        return False
    pairs = (((str(label[0]), str(label[1])), edge) for label, edge in zip(values.index, edges, strict=True))
    return all(
        ends == (str(edge.start), str(edge.end)) or (edge.two_way and ends == (str(edge.end), str(edge.start)))
        for ends, edge in pairs
    )


def indices(values: Any, count: int) -> NDArray[np.uint32]:
    """Of edges. A mask will do."""
    array = np.asarray(values if isinstance(values, int | Sequence) or hasattr(values, "__array__") else list(values))
    if array.dtype.kind == "b" and array.shape == (count,):
        array = np.flatnonzero(array)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError("edges are given by their indices in Graph.edges, or by a mask as long as that")
    for stray in array[(array < 0) | (array >= count)].flat:
        raise ValueError(f"there is no edge number {stray}: the graph has {count}, numbered from 0")
    return array.astype(np.uint32)


def integer_finder(nodes: Sequence[Any], are_names: bool) -> Callable[[NDArray[Any]], NDArray[np.uint32] | None]:
    """Gives the numbers of an array of nodes without a step of Python for each, or None unless all are found."""
    plain = int if not are_names else str
    try:
        keys = np.array([int(node) for node in nodes if isinstance(node, plain | np.integer)], np.int64)
    except (ValueError, OverflowError):
        keys = np.empty(0, np.int64)
    if not 0 < len(keys) == len(nodes) or (are_names and list(map(str, keys.tolist())) != list(nodes)):
        return lambda _: None
    order = np.argsort(keys).astype(np.uint32)
    ordered = keys[order]
    is_run = int(ordered[-1]) - int(ordered[0]) == len(keys) - 1

    def find(wanted: NDArray[Any]) -> NDArray[np.uint32] | None:
        places = wanted - ordered[0] if is_run else np.searchsorted(ordered, wanted)
        return order.take(places) if np.array_equal(ordered.take(places, mode="clip"), wanted) else None

    return find
