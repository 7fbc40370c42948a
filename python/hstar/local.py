"""Local search: improving a state, where there is no path and no known goal."""

import json
import math
import warnings
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack

from . import _native
from ._options import LOCAL_KINDS, Event, settings, table_of

__all__ = ["LocalOptions", "LocalResult", "search"]

_S = TypeVar("_S")
_LIMITS = ("time_limit", "node_limit", "cancel")


class LocalOptions(TypedDict, total=False):
    """Those of `hstar queens solve`. An option that the algorithm would ignore is refused."""

    algorithm: str
    """steepest, first-choice, stochastic, annealing, tabu or beam; for queens also min-conflicts."""
    sideways: int
    restarts: int
    steps: int
    temperature: float
    final_temperature: float
    tenure: int
    beam_width: int
    seed: int
    time_limit: float | None
    node_limit: int | None
    """The steps of all the runs together."""
    cancel: Event | None


@dataclass(frozen=True, repr=False)
class LocalResult(Generic[_S]):
    """The end of a local search. It is true if it is solved."""

    best: _S
    """The best state that it has stood on."""
    status: Literal["solved", "unsolvable", "gave-up", "limit"]
    """It is solved only if it has reached the bound."""
    reason: str
    """Why it stopped."""
    value: float
    optimal: bool
    """True only at the bound."""
    steps: int
    evaluations: int
    restarts: int
    seconds: float
    algorithm: str
    values: list[tuple[int, float]]
    """Each step with the value after it; of more than 4,096, evenly spaced ones."""
    trials: dict[str, Any] | None = None
    """For queens, if asked for: their `count`, how many were `solved`, `steps_when_solved` and `steps_when_stuck`."""

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __repr__(self) -> str:
        proof = "proved optimal" if self.optimal else "not proved optimal"
        return f"<LocalResult: value {self.value:.12g}, {proof}; {self.reason}; {self.steps:,} steps>"


def _split(options: dict[str, Any]) -> tuple[_native.Settings, dict[str, Any]]:
    limits = {name: options.pop(name) for name in _LIMITS if name in options}
    return settings(limits), table_of(options, LOCAL_KINDS)


def _result(report: str, best: _S, **known: Any) -> LocalResult[_S]:
    fields = json.loads(report)
    fields.pop("rows", None)
    return LocalResult(best, **fields | {"values": [tuple(pair) for pair in fields["values"]]} | known)


def _warn_if_better_was_seen(value: float, values: list[tuple[int, float]], maximize: bool) -> None:
    finite = [own for _, own in values if math.isfinite(own)]
    if finite:
        seen = max(finite) if maximize else min(finite)
        if (seen - value if maximize else value - seen) > 1e-6 * max(map(abs, finite)):
            cause = "a difference is wrong, or a callback changes the state that it gets"
            warnings.warn(f"the best state has the value {value:g}, but {seen:g} was counted: {cause}", stacklevel=3)


def search(
    start: _S | None,
    value: Callable[[_S], float],
    neighbours: Callable[[_S], Iterable[_S]] | None = None,
    *,
    random_neighbour: Callable[[_S, Random], _S] | None = None,
    random_state: Callable[[Random], _S] | None = None,
    moves: Callable[[_S], Iterable[Any]] | None = None,
    random_move: Callable[[_S, Random], Any] | None = None,
    apply: Callable[[_S, Any], _S] | None = None,
    difference: Callable[[_S, Any], float] | None = None,
    tabu_key: Callable[[_S, Any], Hashable] | None = None,
    maximize: bool = False,
    bound: float | None = None,
    **options: Unpack[LocalOptions],
) -> LocalResult[_S]:
    """Looks for a state of least `value`, or of greatest. It climbs if it can list the neighbours, and else anneals.

    `random_neighbour` serves annealing and first-choice climbing, and `random_state` restarts and a `start` of None. Both
    get a `random.Random` that `seed` decides. No callback may change the state that it gets.

    To score a move without making it, give `moves` or `random_move` in the place of neighbours, with `apply`, which returns
    the new state, and `difference`, which tells what the move would add to the value. `bound` is a value that you know no
    state can beat; without it nothing is called optimal.

    Tabu search bars the states that it has lately left. With `tabu_key` it bars moves instead: that gets a state and a
    move, and gives what the move changes, which the move back shares.

    >>> found = search(0, lambda x: x * (42 - x), lambda x: [x - 1, x + 1], maximize=True)
    >>> found.best, found.value, found.optimal, found.reason
    (21, 441.0, False, 'a local optimum: every move is worse')
    """
    has_neighbours, has_moves = bool(neighbours or random_neighbour), bool(moves or random_move)
    if has_neighbours == has_moves or has_moves != bool(apply) or (difference and not has_moves):
        raise TypeError(
            "give neighbours or random_neighbour; or else moves or random_move, apply and perhaps difference"
        )
    if bound is not None and not math.isfinite(bound):
        raise ValueError(f"bound must be finite, and not {bound!r}")
    how, method = _split(dict(options))
    parts = {
        "start": start,
        "value": value,
        "moves": moves or neighbours,
        "random_move": random_move or random_neighbour,
        "random_state": random_state,
        "apply": apply,
        "difference": difference,
        "tabu_key": tabu_key,
        "bound": bound,
        "maximize": bool(maximize),
        "random": Random(method.get("seed", 0)),
    }
    report, best, best_value, values = _native.search_locally(how, json.dumps(method), parts)
    _warn_if_better_was_seen(best_value, values, maximize)
    return _result(report, best, value=best_value, values=values)
