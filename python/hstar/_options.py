"""The options and limits that every search takes. They are the command line's, with _ for -."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from . import _native

Ties: TypeAlias = Literal["auto", "fifo", "lifo", "high-g", "name", "path"]
Estimator: TypeAlias = Callable[..., float]
"""A function of a state, or of a state and the goal."""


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
    ties: Ties
    order: str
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

    heuristic: str | Estimator
    """A name, a formula of names such as "manhattan + 2*reversals", or a function, which proves nothing."""
    score: str
    """A formula that ranks nodes, and may use g and h."""


class GridRules(TypedDict, total=False):
    """What steps there are on a grid and what they cost, for a unit of what size."""

    moves: int | Literal["any"]
    """8, which is the default, or 4; or "any" for straight lines at any angle."""
    ends_at: Literal["centres", "corners", "centers"]
    """Where in its cell a path at any angle begins and ends: in the middle, or at the top left."""
    corners: Literal["never", "one", "always"]
    """How many of the two cells beside a diagonal step may be walls."""
    hex: Literal["odd-r", "even-r", "odd-q", "even-q", "axial"]
    """The cells are hexagons: with the odd or even rows (r) or columns (q) shifted, or in axial coordinates."""
    step_cost: Literal["enter", "mean"]
    """A step costs its length times the cost of the cell that it enters, or the mean of its two cells as in a GIS."""
    radius: float
    """The unit's. A cell is closed to it if the nearest wall's middle is no farther from its own."""
    inflation_radius: float
    """Up to this far from a wall, cells cost more, as in ROS."""
    cost_scaling: float
    """How fast that cost falls off: 10 for each of the world's units, or 0.5 for each cell."""


class OwnOptions(Options, total=False):
    """For a space of your own. All but `score` are fields of `Problem`."""

    score: Callable[[Any, float, float], float]
    """Ranks a node by its state, g and h, least first."""
    claim: Literal["admissible", "consistent"]
    predecessors: Callable[[Any], Iterable[tuple[Any, float]]]
    goals: list[Any] | set[Any]
    backward_heuristic: Callable[[Any], float]


_KNOWN = FormulaOptions.__optional_keys__
_METHOD_TABLE, _LIMIT_TABLE, *_OTHER_TABLES = json.loads(_native.option_tables())
SEARCH_LIMITS = [option["name"] for option in _LIMIT_TABLE]
LISTED = [option["name"] for option in _METHOD_TABLE if option["listed"]]
_RESOURCES = {"memory_limit": "count", "threads": "count", "cancel": "event"}
_KINDS = {option["name"]: option["kind"] for option in _METHOD_TABLE + _LIMIT_TABLE} | _RESOURCES
LOCAL_KINDS, EXERCISE_KINDS, RULE_KINDS = (
    {option["name"]: option["kind"] for option in table} for table in _OTHER_TABLES
)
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


def pair(query: Any) -> Any:
    if isinstance(query, str) or not hasattr(query, "__len__") or len(query) != 2:
        raise TypeError(f"a query is a pair, (start, goal), and not {query!r}")
    return query


def rows(queries: Any) -> Iterable[Any]:
    """A data frame would give the names of its columns. Those may say that the goal comes first."""
    every: Iterable[Any] = queries
    if hasattr(queries, "itertuples") and len(queries.columns) > 1:
        places, are_named = _native.Graph.end_columns(list(map(str, queries.columns)))
        every = (queries.iloc[:, list(places)] if are_named else queries).itertuples(index=False)
    return every


def pairs(queries: Iterable[Any]) -> list[Any]:
    return list(map(pair, rows(queries)))


def checked(name: str, value: Any, kinds: Mapping[str, str] = _KINDS) -> Any:
    if name == "weight" and value == math.inf:
        raise ValueError("weight must be finite; greedy search ranks by h alone")
    if name == "algorithm" and isinstance(value, str):
        # The names of the functions will do too.
        return value.removesuffix("_search").replace("_", "-")
    match kinds[name]:
        case "count or word" if isinstance(value, str):
            return value
        case "count" | "count or word":
            return count(name, value)
        case "amount":
            return amount(name, value)
        case "event" if not hasattr(value, "is_set"):
            raise TypeError(f"{name} must be a threading.Event, and not {value!r}")
        case "switch" if not isinstance(value, bool):
            raise TypeError(f"{name} must be True or False, and not {value!r}")
        case "choice" | "formula" | "text" if not isinstance(value, str):
            wanted = "a string or a function" if name == "heuristic" else "a string"
            raise TypeError(f"{name} must be {wanted}, and not {value!r}")
    return value


def table_of(options: Mapping[str, Any], kinds: Mapping[str, str], known: Iterable[str] = ()) -> dict[str, Any]:
    """The options, checked. One that is None is not given."""
    known = known or kinds.keys()
    for name in options.keys() - known:
        raise TypeError(f"there is no option {name!r} here; there are {', '.join(sorted(known))}")
    return {name: checked(name, value, kinds) for name, value in options.items() if value is not None}


def settings(options: Mapping[str, Any], known: Iterable[str] = _KNOWN) -> _native.Settings:
    if not options:
        return USUAL
    given = table_of(options, _KINDS, known)
    if not 1 <= given.get("threads", 1) <= 1024:
        raise ValueError("threads must be from 1 to 1024")
    resources = [given.pop(name, None) for name in _RESOURCES]
    limits = {name: given.pop(name) for name in SEARCH_LIMITS if name in given}
    return _native.Settings(json.dumps(given), json.dumps(limits), *resources)


def limits_only(limits: Mapping[str, Any], **method: Any) -> _native.Settings:
    settings(limits, Limits.__optional_keys__)
    return settings({**limits, **method})


USUAL = _native.Settings("{}", "{}", None, None, None)
