"""The problems and methods of a comparison. It can be pickled and run in parts, so a cluster can share it."""

import json
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._board import boards_of, goal_text, reader
from ._functions import by_name, distinct, with_functions
from ._graph import Graph
from ._grid import Grid
from ._options import LISTED, SEARCH_LIMITS, Estimator, Limits, checked, listed, pairs, settings
from ._own import search
from ._problem import is_problem, title
from .plan import Task

_RANDOM_QUERIES = 50
_USUAL_SECONDS = 1


def _by_title(functions: Any) -> dict[str, Any]:
    """Lambdas all have one name, so they are numbered. A dict gives them better ones."""
    if isinstance(functions, Mapping):
        return {str(name): function for name, function in functions.items()}
    functions = [] if functions is None else listed(functions)
    return dict(zip(distinct([title(own) if own else "none" for own in functions]), functions, strict=True))


class Experiment:
    def __init__(self, space: Any, queries: Iterable[Any] | None, options: dict[str, Any]) -> None:
        self.space: Grid | Graph | None = None
        self.is_own = self.is_planning = False
        space = [space] if isinstance(space, Task) else space
        self.problems: list[Any]
        if isinstance(space, Grid | Graph):
            self.space = space
            self.problems = space._random_queries(_RANDOM_QUERIES) if queries is None else pairs(queries)
        elif queries is not None:
            raise TypeError("queries go with a Grid or a Graph")
        elif isinstance(space, str) or not (is_problem(space) or isinstance(space, Iterable)):
            raise TypeError("compare takes a Grid, a Graph, a list of boards or of planning tasks, or problem objects")
        else:
            named = space if isinstance(space, Mapping) else {}
            self.problems = [space] if is_problem(space) else list(named.values() or space)
            self.is_own = any(map(is_problem, self.problems))
            if self.is_own:
                starts = (str(getattr(own, "initial", getattr(own, "start", own)))[:80] for own in self.problems)
                self.names = distinct(list(map(str, named)) or list(starts))
                self.claim = {"claim": options.pop("claim")} if "claim" in options else {}
                self.functions = {name: _by_title(options.get(name)) for name in ("heuristic", "score")}
                options |= {name: list(functions) for name, functions in self.functions.items()}
            elif self.problems and all(isinstance(own, Task) for own in self.problems):
                self.is_planning = True
                names = distinct(list(map(str, named)) or [task.name for task in self.problems])
                self.problems = list(zip(names, self.problems, strict=True))
            elif named:
                raise TypeError("a dict names planning tasks or problems of your own; give boards as a list")
            else:
                self.problems = boards_of(self.problems, options.pop("size", None), options.pop("goal", None))
                self.goal = goal_text(None, self.problems)
        if not self.problems:
            raise ValueError("there is no problem to compare methods on")

        self.estimators: dict[str, Estimator] = {}
        if not self.is_own and options.get("heuristic") is not None:
            options["heuristic"], self.estimators = by_name(options["heuristic"])
        given = {name: options.pop(name, None) for name in LISTED}
        lists = {
            name: [checked(name, value) for value in listed(values)]
            for name, values in given.items()
            if values is not None
        }
        self.methods = _native.list_methods(json.dumps(lists), settings(options)) or self._usual_methods()
        self.limits = {name: options[name] for name in Limits.__optional_keys__ if options.get(name) is not None}
        if "node_limit" not in self.limits:
            self.limits.setdefault("time_limit", _USUAL_SECONDS)

    def _usual_methods(self) -> list[tuple[str, str]]:
        if not self.is_own:
            return self._pose(self.problems).usual_methods(settings({}))
        lists = [{"algorithm": ["bfs", "ucs", "astar"]}, {"weight": [2]}, {"algorithm": ["greedy"]}]
        return [method for some in lists for method in _native.list_methods(json.dumps(some), settings({}))]

    def _pose(self, problems: list[Any]) -> _native.Problems:
        if self.is_planning:
            return _native.pose_tasks([(name, task._native) for name, task in problems])
        return (
            self.space._pose(problems)
            if self.space
            else _native.pose_boards([board._native for board in problems], self.goal)
        )

    def run(self, part: slice, **limits: Any) -> dict[str, Any]:
        """The JSON of a comparison of some of the problems, whose lines are their places among all."""
        problems, limits = self.problems[part], limits | self.limits
        found: dict[str, Any]
        if self.is_own:
            names = enumerate(zip(problems, self.names[part], strict=True), 1)
            runs = [
                run | {"problem": name, "line": line}
                for line, (problem, name) in names
                for run in self._run_all(problem, limits)
            ]
            shown = ", ".join(f"{name} {limits[name]}" for name in SEARCH_LIMITS if name in limits)
            found = {"setting": f"each run has {shown}", "runs": runs, "descents": []}
        else:
            read = self.space._state if self.space else tuple if self.is_planning else reader(problems)
            how = with_functions(settings(limits), self.estimators, read)
            found = json.loads(self._pose(problems).compare(how, [method for _, method in self.methods]))
        for run in found["runs"]:
            run["line"] += part.start
        return found

    def _run_all(self, problem: Any, limits: dict[str, Any]) -> list[dict[str, Any]]:
        runs = [self._run_own(problem, method, limits) for method in self.methods]
        proved = {run["cost"] for run in runs if run["optimal"]}
        least = min((run["cost"] for run in runs if run["cost"] is not None), default=0)
        if any(cost > least * (1 + 1e-9) for cost in proved):
            warnings.warn("a heuristic's claim is false: another method found a cheaper path", stacklevel=4)
        # As for the other spaces, the optimum may take longer than the runs.
        generous = {name: 10 * limits[name] for name in ("time_limit", "node_limit") if name in limits}
        optimum = None if proved else search(problem, algorithm="ucs", **limits | generous).cost
        return [run | {"optimal_cost": optimum} for run in runs]

    def _run_own(self, problem: Any, method: tuple[str, str], limits: dict[str, Any]) -> dict[str, Any]:
        options = json.loads(method[1])
        options |= {name: functions.get(options[name]) for name, functions in self.functions.items()}
        result = search(problem, **self.claim, **options, **limits)
        run = {key: value for key, value in result.to_dict().items() if key not in ("path", "partial", "actions")}
        return run | {"method": method[0], "steps": len(result.path) - 1 if result.path else None}
