from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeAlias

from . import _draw, _native
from ._files import save
from ._options import count

USUAL_STEPS = 30
Marker: TypeAlias = Callable[[list[str]], str]
"""Gives the JSON of the verdicts on some answers."""


def extent(steps: int | None, entries: int, paths: bool) -> tuple[int | None, int, bool]:
    return None if steps is None else count("steps", steps), min(count("entries", entries), 2**31), bool(paths)


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether an answer is the order of expansion, and if not, why. It is true if it is."""

    correct: bool
    step: int | None
    """The first that differs, counted from 1."""
    expected: str | None
    given: str | None
    reason: str
    open: list[str]
    """The first of OPEN before that step."""
    explanations: list[str]
    """The other conventions and the slips that would give this very answer."""
    name: str | None = None
    """The student's, in a class."""

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        lines = [self.reason if self.step is None else f"wrong at step {self.step}: {self.reason}"]
        lines += [f"OPEN then: {', '.join(self.open)}"] if self.open else []
        lines += [f"this would explain it: {text}" for text in self.explanations]
        return (f"{self.name}: " if self.name else "") + "\n".join(lines)


def _written(answer: str | Iterable[Any]) -> str:
    if isinstance(answer, str):
        return answer
    # A trace names a small board by its digits.
    names = (getattr(state, "_short_name", state) for state in answer)
    return ", ".join(map(str, names))


@dataclass(frozen=True, repr=False)
class Trace:
    """A search step by step, in each of the command's formats. It prints as a table, and draws itself as a tree."""

    json: str
    table: str
    markdown: str
    svg: str
    dot: str
    posthoc: str

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Reads the JSON that `save` or the command wrote."""
        content = Path(path).read_bytes()
        try:
            _, *others = _native.SavedTrace(content).texts()
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        return cls(json.dumps(json.loads(content)), *others)

    def to_dict(self) -> dict[str, Any]:
        """The JSON, with `steps`, `path` and the fields of a result."""
        return dict(json.loads(self.json))

    @property
    def steps(self) -> list[dict[str, Any]]:
        """Each has the node `expanded`, the `events` that followed, and the first of `open` and `closed`."""
        return list(self.to_dict()["steps"])

    @property
    def order(self) -> list[str]:
        """The names of the states that those steps expand."""
        return [step["expanded"]["state"] for step in self.steps if step["expanded"]]

    @property
    def tikz(self) -> str:
        """The tree as a LaTeX document."""
        return self._saved().draw("tikz").decode()

    @property
    def png(self) -> bytes:
        """The tree as an image."""
        return self._saved().draw("png")

    def check(self, answer: str | Iterable[Any]) -> Verdict:
        """Holds an order of expansion, as text or as a list of states, against the search's own.

        It searches again to find what would explain a wrong answer. A trace that was loaded or pickled cannot.
        """
        return Verdict(**self._mark([_written(answer)])["verdicts"][0])

    def check_all(self, answers: Mapping[Any, str | Iterable[Any]] | str | PathLike[str]) -> list[Verdict]:
        """`check` for a class: its answers by name, or a file with a row for each student."""
        if isinstance(answers, Mapping):
            rows = [(str(name), _written(answer)) for name, answer in answers.items()]
        else:
            try:
                rows = _native.read_class(Path(answers).read_bytes(), " ".join(self.order[:1]))
            except ValueError as error:
                raise ValueError(f"{answers}: {error}") from None
        verdicts = self._mark([answer for _, answer in rows])["verdicts"]
        return [Verdict(**verdict, name=name) for verdict, (name, _) in zip(verdicts, rows, strict=True)]

    def save(self, path: str | PathLike[str]) -> None:
        """The name's ending picks the format: .txt, .md, .svg, .png, .tex, .dot, .json, or .trace.json for Posthoc."""
        names = {".txt": "table", ".md": "markdown", ".svg": "svg", ".png": "png", ".tex": "tikz", ".dot": "dot"}
        names |= {".trace.json": "posthoc", ".json": "json"}
        save(path, {ending: partial(getattr, self, name) for ending, name in names.items()})

    def _saved(self) -> _native.SavedTrace:
        return _native.SavedTrace(self.json.encode())

    def _mark(self, answers: list[str]) -> Any:
        return json.loads((self.__dict__.get("_marker") or self._saved().check)(answers))

    def __reduce__(self) -> tuple[Any, ...]:
        return Trace, tuple(getattr(self, own.name) for own in fields(self))

    def __repr__(self) -> str:
        return self.table

    def _repr_html_(self) -> str:
        return _draw.scrolling(self.svg) + _draw.folded("OPEN and CLOSED, step by step", self.table)


def with_marker(texts: list[str], marker: Marker) -> Trace:
    trace = Trace(*texts)
    trace.__dict__["_marker"] = marker
    return trace


def traced(problems: _native.Problems, how: _native.Settings, steps: int | None, entries: int, paths: bool) -> Trace:
    return with_marker(problems.trace(how, extent(steps, entries, paths)), partial(problems.check, how))
