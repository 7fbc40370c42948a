"""Sheets to work by hand, with keys."""

import json
import secrets
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from . import _draw, _native
from ._board import Board
from ._files import save
from ._graph import Graph
from ._grid import Grid
from ._options import EXERCISE_KINDS, USUAL, Ties, listed, table_of
from ._trace import Trace, Verdict
from .tiles import trace as trace_board

Pages: TypeAlias = Literal["sheets", "keys", "both"]


class ExerciseOptions(TypedDict, total=False):
    """Those of `hstar graph exercise`."""

    greedy_fails: bool
    inconsistent: bool
    reopens: bool
    no_ties: bool
    methods_differ: bool
    undirected: bool
    count: int
    seed: int
    size: int
    algorithms: str | Iterable[str]
    ties: Ties
    order: str


@dataclass(frozen=True)
class Sheet:
    """One student's problem."""

    number: int
    problem: Graph | Grid | Board
    """A graph goes from "S" to "G", and a grid from its `start` to its `goals`."""
    keys: dict[str, dict[str, Any]]
    """By algorithm: its `method`, the states `expanded`, the `path` and its `cost`. Cells are "(x,y)", as on the sheet."""

    def trace(self, algorithm: str = "astar") -> Trace:
        """One of its searches, whose `check` marks a student's answer."""
        if algorithm not in self.keys:
            raise ValueError(f"the sheet asks for {', '.join(self.keys)}, and not for {algorithm!r}")
        problem, method = self.problem, self.keys[algorithm]["method"]
        if isinstance(problem, Graph):
            with warnings.catch_warnings():
                # The sheet's estimates are for its other methods.
                warnings.filterwarnings("ignore", "this search does not use the estimates")
                return problem.trace("S", "G", steps=None, **method)
        if isinstance(problem, Grid):
            return problem._trace_by_x_and_y(method)
        return trace_board(problem, steps=None, **method)


def _problem(sheet: dict[str, Any]) -> Graph | Grid | Board:
    match sheet["problem"]:
        case {"graph": {"nodes": nodes, "edges": edges}}:
            names = [node["name"] for node in nodes]
            return Graph(
                [(names[edge["from"]], names[edge["to"]], edge["cost"]) for edge in edges],
                undirected=edges[0]["two_way"],
                nodes=names,
                coordinates={node["name"]: node["coordinates"] for node in nodes},
                estimates={node["name"]: node["estimate"] for node in nodes},
            )
        case {"tiles": {"board": board}}:
            return Board(board)
    [drawing] = sheet["files"].values()
    return Grid.parse(drawing, moves=4)


class Exercise:
    """Sheets that each have a problem of their own: of "graph", "grid" or "tiles". Each property is verified by running.

    >>> [sheet] = Exercise("graph", greedy_fails=True, seed=1).sheets
    >>> sheet.keys["greedy"]["cost"] > sheet.keys["astar"]["cost"]
    True
    >>> sheet.trace("bfs").check(sheet.keys["bfs"]["expanded"])
    right
    """

    seed: int
    sheets: list[Sheet]

    def __init__(self, domain: Literal["graph", "grid", "tiles"], **options: Unpack[ExerciseOptions]) -> None:
        given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
        given.setdefault("seed", secrets.randbelow(10**9))
        if "algorithms" in given:
            given["algorithms"] = ",".join(listed(given["algorithms"]))
        self._native = _native.Exercise(USUAL, domain, json.dumps(table_of(given, EXERCISE_KINDS)))
        made = json.loads(self._native.json())
        self.seed = made["seed"]
        self.sheets = [
            Sheet(sheet["number"], _problem(sheet), {key["method"]["algorithm"]: key for key in sheet["keys"]})
            for sheet in made["sheets"]
        ]

    def write(self, form: Literal["html", "markdown", "latex"], pages: Pages = "both") -> str:
        """A document in which each sheet and each key begins a page."""
        return self._native.write(pages, form)

    def save(self, path: str | PathLike[str], pages: Pages = "both") -> None:
        """The name's ending picks the format: .html, .md or .tex; or .json, which `mark` reads."""
        forms = {".html": "html", ".md": "markdown", ".tex": "latex"}
        writers = {ending: partial(self._native.write, pages, form) for ending, form in forms.items()}
        save(path, {**writers, ".json": self._native.json})

    def __repr__(self) -> str:
        return f"<Exercise of {len(self.sheets)} sheets, seed {self.seed}>"

    def _repr_html_(self) -> str:
        return _draw.framed(self.write("html"))


@dataclass(frozen=True, repr=False, kw_only=True)
class Mark(Verdict):
    """The verdict on one student's answer to one question. For a path or a cost it has only `correct` and `reason`."""

    sheet: int
    question: str
    """The heading of the column."""
    answer: str


def mark(exercise: Exercise | str | PathLike[str], answers: str | PathLike[str]) -> list[Mark]:
    """Holds each student's answers against the keys of their own sheet. The exercise may be its saved JSON.

    `answers` is a file with a row for each student, and a header such as "Name,Sheet,BFS order,A* path,A* cost".
    """
    saved = exercise._native.json().encode() if isinstance(exercise, Exercise) else Path(exercise).read_bytes()
    marks = _native.mark(USUAL, (str(exercise), saved), (str(answers), Path(answers).read_bytes()))
    return [Mark(**fields) for fields in json.loads(marks)]
