"""`search`, under each algorithm's own name."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, Unpack, overload

from ._options import OwnOptions, checked
from ._own import OwnResult, search
from ._problem import Heuristic, S, Successors

_F = TypeVar("_F", bound=Callable[..., Any])
_MORE = "\n\nIt also takes a problem object in place of the parts. See `search`, `OwnOptions` and `Limits`."


class Informed(Protocol):
    @overload
    def __call__(
        self,
        start: S,
        successors: Successors[S],
        heuristic: Heuristic[S] | None,
        is_goal: Callable[[S], object] | None = None,
        **options: Unpack[OwnOptions],
    ) -> OwnResult[S]: ...
    @overload
    def __call__(
        self, problem: object, /, heuristic: Heuristic[Any] | None = None, **options: Unpack[OwnOptions]
    ) -> OwnResult[Any]: ...


class Uninformed(Protocol):
    @overload
    def __call__(
        self,
        start: S,
        successors: Successors[S],
        is_goal: Callable[[S], object] | None = None,
        **options: Unpack[OwnOptions],
    ) -> OwnResult[S]: ...
    @overload
    def __call__(self, problem: object, /, **options: Unpack[OwnOptions]) -> OwnResult[Any]: ...


def _named(function: _F, name: str, about: str) -> _F:
    function.__name__ = function.__qualname__ = name
    function.__doc__ = about + _MORE
    return function


def _with_algorithm(algorithm: str, options: dict[str, Any]) -> dict[str, Any]:
    if checked("algorithm", options.setdefault("algorithm", algorithm)) != checked("algorithm", algorithm):
        raise TypeError(f"this function runs {algorithm}; hstar.search takes any algorithm")
    return options


def _informed(name: str, about: str) -> Any:
    def run(
        start: Any, successors: Any = None, heuristic: Any = None, is_goal: Any = None, **options: Any
    ) -> OwnResult[Any]:
        return search(start, successors, heuristic, is_goal, **_with_algorithm(name, options))

    return _named(run, name, about)


def _uninformed(name: str, about: str) -> Any:
    def run(start: Any, successors: Any = None, is_goal: Any = None, **options: Any) -> OwnResult[Any]:
        return search(start, successors, None, is_goal, **_with_algorithm(name, options))

    return _named(run, name, about)


astar: Informed = _informed(
    "astar", 'A*: expands the node of least g + h. With claim="admissible" its path is called optimal.'
)
greedy: Informed = _informed("greedy", "Greedy best-first search: expands the node of least h.")
idastar: Informed = _informed("idastar", "IDA*: depth-first search within a rising bound on g + h.")
beam: Informed = _informed("beam", "Beam search: keeps the best `beam_width` nodes of each layer.")
hill_climb: Informed = _informed(
    "hill_climb", "Hill climbing: strict, or with a visited set if there is a `lookahead`."
)
anytime: Informed = _informed(
    "anytime", "Anytime weighted A*: finds a path soon, and improves it until a limit or a proof."
)
bidirectional: Informed = _informed("bidirectional", "Searches from both ends. It needs `goals` and `predecessors`.")
bfs: Uninformed = _uninformed("bfs", "Breadth-first search: the fewest steps, whatever they cost.")
dfs: Uninformed = _uninformed("dfs", "Depth-first search.")
iddfs: Uninformed = _uninformed("iddfs", "Iterative deepening: the fewest steps, by depth-first searches.")
ucs: Uninformed = _uninformed(
    "ucs", "Uniform-cost search, or Dijkstra's algorithm: a cheapest path, with no heuristic."
)
dijkstra = ucs
random_search: Uninformed = _uninformed("random_search", "Expands waiting nodes in an order that `seed` decides.")
