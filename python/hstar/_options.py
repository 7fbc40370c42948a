"""The options and limits that every search takes. They are the command line's, with _ for -."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, Literal, Protocol, TypedDict

from . import _native


class Event(Protocol):
    def is_set(self) -> bool: ...


class Limits(TypedDict, total=False):
    """When to stop. A search that a limit stops has the status "limit"; it raises nothing."""

    time_limit: float | None
    """Seconds, for each problem."""
    node_limit: int | None
    """Expansions, for each problem."""
    cost_limit: float | None
    """The dearest solution wanted."""
    memory_limit: int | None
    """Bytes. By default, half of what the machine allows."""
    threads: int | None
    """By default, one for each core."""
    cancel: Event | None
    """A `threading.Event` that stops the search when it is set."""


class Options(Limits, total=False):
    """How to search. An option that the algorithm would ignore is refused."""

    algorithm: str
    ties: Literal["auto", "fifo", "lifo", "high-g"]
    duplicates: Literal["graph", "path", "none"]
    goal_test: Literal["expand", "generate"]
    weight: float
    beam_width: int
    depth_limit: int
    no_reopen: bool
    seed: int
    lookahead: int


class FormulaOptions(Options, total=False):
    """For tiles, grids and graphs, whose heuristics have names."""

    heuristic: str
    """A name, or a formula of names: "manhattan + 2*reversals"."""
    score: str
    """A formula that ranks nodes, and may use g and h."""


class OwnOptions(Options, total=False):
    """For a space of your own. All but `score` are fields of `Problem`."""

    score: Callable[[Any, float, float], float]
    """Ranks a node by its state, g and h, least first."""
    claim: Literal["admissible", "consistent"]
    predecessors: Callable[[Any], Iterable[tuple[Any, float]]]
    goals: list[Any] | set[Any]
    backward_heuristic: Callable[[Any], float]


_KNOWN = FormulaOptions.__optional_keys__
_LIMITS = ("time_limit", "node_limit", "cost_limit", "memory_limit", "threads", "cancel")
_COUNTS = {"node_limit", "memory_limit", "threads", "beam_width", "depth_limit", "seed", "lookahead"}
_AMOUNTS = {"time_limit", "cost_limit", "weight"}
_LARGEST_COUNT = 2**64 - 1


def amount(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, and not {value!r}")
    try:
        number = float(value)
    except OverflowError:
        number = -math.inf if value < 0 else math.inf
    if not number >= 0:
        raise ValueError(f"{name} must be 0 or more, and not {value!r}")
    return min(number, 1e300)


def count(name: str, value: Any) -> int:
    """1e6 will do, and infinity is as many as can be counted."""
    if amount(name, value) >= _LARGEST_COUNT:
        return _LARGEST_COUNT
    if value != math.floor(value):
        raise ValueError(f"{name} must be a whole number, and not {value!r}")
    return int(value)


def listed(values: Any) -> list[Any]:
    """One value stands for a list of one."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def pairs(queries: Iterable[Any]) -> list[Any]:
    """Each must be a start and a goal."""
    queries = list(queries)
    for query in queries:
        if isinstance(query, str) or not hasattr(query, "__len__") or len(query) != 2:
            raise TypeError(f"a query is a pair, (start, goal), and not {query!r}")
    return queries


def checked(name: str, value: Any) -> Any:
    if name == "weight" and value == math.inf:
        raise ValueError("weight must be finite; greedy search ranks by h alone")
    if name == "algorithm" and isinstance(value, str):
        # The names of the functions will do too.
        return value.removesuffix("_search").replace("_", "-")
    if name in _COUNTS:
        return count(name, value)
    if name in _AMOUNTS:
        return amount(name, value)
    if name == "cancel":
        if not hasattr(value, "is_set"):
            raise TypeError(f"cancel must be a threading.Event, and not {value!r}")
    elif not isinstance(value, bool if name == "no_reopen" else str):
        raise TypeError(f"{name} must be {'True or False' if name == 'no_reopen' else 'a string'}, and not {value!r}")
    return value


def settings(options: Mapping[str, Any], known: Iterable[str] = _KNOWN) -> _native.Settings:
    """An option that is None is not given."""
    if not options:
        return USUAL
    for name in options.keys() - known:
        raise TypeError(f"there is no option {name!r} here; there are {', '.join(sorted(known))}")
    given = {name: checked(name, value) for name, value in options.items() if value is not None}
    if not 1 <= given.get("threads", 1) <= 1024:
        raise ValueError("threads must be from 1 to 1024")
    limits = [given.pop(name, None) for name in _LIMITS]
    return _native.Settings(json.dumps(given), *limits)


def limits_only(limits: Mapping[str, Any], **method: Any) -> _native.Settings:
    settings(limits, _LIMITS)
    return settings({**limits, **method})


USUAL = _native.Settings("{}", None, None, None, None, None, None)
