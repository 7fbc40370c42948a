import json
from collections.abc import Iterable
from functools import partial
from os import PathLike
from typing import Any

from . import _draw, _native
from ._experiment import Experiment
from ._trace import save

FORMATS = {".html": "html", ".csv": "csv", ".json": "json", ".txt": "table"}


class Comparison(list[dict[str, Any]]):
    """A record for each method on each problem, so `pandas.DataFrame(comparison)` takes it.

    It prints as a table with a row for each method, and in a notebook draws its charts.
    """

    summary: list[dict[str, Any]]
    """A record for each method."""

    def __init__(self, parts: Iterable[dict[str, Any]]) -> None:
        # The climbs that are charted are those of the last part, which should have the hardest problem.
        parts = sorted(parts, key=lambda part: max((run.get("optimal_cost") or 0 for run in part["runs"]), default=0))
        whole = {name: [item for part in parts for item in part[name]] for name in ("runs", "descents")}
        self._json = _native.render_comparison(json.dumps({"setting": parts[0]["setting"], **whole}), "json")
        found = json.loads(self._json)
        columns = self._render("csv").partition("\n")[0].split(",")
        super().__init__({column: run[column] for column in columns} for run in found["runs"])
        self.summary = [{"method": method["method"]} | method for method in found["methods"]]

    def _render(self, form: str) -> str:
        return _native.render_comparison(self._json, form)

    def save(self, path: str | PathLike[str]) -> None:
        """The name's ending picks the format: .html, .csv, .json or .txt."""
        save(path, {ending: partial(self._render, form) for ending, form in FORMATS.items()})

    def __repr__(self) -> str:
        return self._render("table")

    def _repr_html_(self) -> str:
        return _draw.framed(self._render("html"))


def compare(space: Any, queries: Iterable[Any] | None = None, **options: Any) -> Comparison:
    """Runs several methods on the same problems.

    `space` is a list of boards, with perhaps a `goal`; or a `Grid` or a `Graph`, with (start, goal) `queries` or else
    seeded ones; or problem objects of your own.

    `algorithm`, `heuristic`, `score`, `ties`, `weight`, `beam_width` and `lookahead` may be lists, and each algorithm
    runs with every combination that it takes. With none, the usual methods run. For your own problems a heuristic is a
    function, or a dict names several. Each run gets 1 s, unless there is a `time_limit` or a `node_limit`.

    >>> runs = compare(["023156478", "867254301"], algorithm="astar", heuristic=["misplaced", "manhattan"])
    >>> [(run["method"], run["cost"]) for run in runs][2:]
    [('astar, misplaced', 31), ('astar, manhattan', 31)]
    """
    return Comparison([Experiment(space, queries, options).run(slice(0, None))])
