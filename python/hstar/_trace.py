import json
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from . import _draw
from ._options import count

USUAL_STEPS = 30


def extent(steps: int | None, entries: int) -> tuple[int | None, int]:
    return None if steps is None else count("steps", steps), min(count("entries", entries), 2**31)


def save(path: str | PathLike[str], texts: dict[str, Any]) -> None:
    """`texts` has, for each ending of a file's name, a function that writes its content. The first that fits counts."""
    for ending, write in texts.items():
        if str(path).lower().endswith(ending):
            Path(path).write_text(write(), encoding="utf-8", newline="")
            return
    raise ValueError(f"the name of the file must end in one of {', '.join(texts)}")


@dataclass(frozen=True, repr=False)
class Trace:
    """A search step by step, in each of the command's formats. It prints as a table, and draws itself as a tree."""

    json: str
    table: str
    markdown: str
    svg: str
    dot: str
    posthoc: str

    def to_dict(self) -> dict[str, Any]:
        """The JSON, with `steps`, `path` and the fields of a result."""
        return dict(json.loads(self.json))

    @property
    def steps(self) -> list[dict[str, Any]]:
        """Each has the node `expanded`, the `events` that followed, and the first of `open` and `closed`."""
        return list(self.to_dict()["steps"])

    def save(self, path: str | PathLike[str]) -> None:
        """The name's ending picks the format: .txt, .md, .svg, .dot, .json, or .trace.json for Posthoc."""
        names = {
            ".txt": "table",
            ".md": "markdown",
            ".svg": "svg",
            ".dot": "dot",
            ".trace.json": "posthoc",
            ".json": "json",
        }
        save(path, {ending: getattr(self, name).__str__ for ending, name in names.items()})

    def __repr__(self) -> str:
        return self.table

    def _repr_html_(self) -> str:
        return _draw.scrolling(self.svg) + _draw.folded("OPEN and CLOSED, step by step", self.table)
