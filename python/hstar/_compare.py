import json
from collections.abc import Iterable
from functools import partial
from os import PathLike
from typing import Any

from . import _draw, _native
from ._experiment import Experiment
from ._files import save

FORMATS = {".html": "html", ".csv": "csv", ".json": "json", ".txt": "table"}


class Comparison(list[dict[str, Any]]):
    """A record for each method on each problem, so `pandas.DataFrame(comparison)` takes it.

    It prints as a table with a row for each method, and in a notebook draws its charts. Those follow the records, so
    `extend` adds other methods' runs of the same problems.
    """

    def __init__(self, parts: Iterable[dict[str, Any]]) -> None:
        # The climbs that are charted are those of the last part, which should have the hardest problem.
        parts = sorted(parts, key=lambda part: max((run.get("optimal_cost") or 0 for run in part["runs"]), default=0))
        self._rest = {"setting": parts[0]["setting"], "descents": [own for part in parts for own in part["descents"]]}
        super().__init__(run for part in parts for run in part["runs"])
        columns = self._render("csv").partition("\n")[0].split(",")
        self[:] = [{column: run[column] for column in columns} for run in json.loads(self._render("json"))["runs"]]

    @property
    def summary(self) -> list[dict[str, Any]]:
        """A record for each method."""
        return [{"method": method["method"]} | method for method in json.loads(self._render("json"))["methods"]]

    def _render(self, form: str) -> str:
        return _native.render_comparison(json.dumps(self._rest | {"runs": self}), form)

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
    seeded ones; or `plan.Task`s or problem objects of your own, in a list or in a dict by name.

    `algorithm`, `heuristic`, `score`, `ties`, `weight`, `beam_width` and `lookahead` may be lists, and each algorithm
    runs with every combination that it takes. With none, the usual methods run. A heuristic may be a
    function, or a dict names several. Each run gets 1 s, unless there is a `time_limit` or a `node_limit`.

    >>> runs = compare(["023156478", "867254301"], algorithm="astar", heuristic=["misplaced", "manhattan"])
    >>> [(run["method"], run["cost"]) for run in runs][2:]
    [('astar, misplaced', 31), ('astar, manhattan', 31)]
    """
    return Comparison([Experiment(space, queries, options).run(slice(0, None))])
