"""Data frames. One of edges goes to the reader of CSV files, so that its columns mean what they mean in a file."""

import csv
import io
import json
import re
import warnings
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from . import _native
from ._edges import Edges
from ._matrices import add_adjacency, as_adjacency, has_only_numbers
from ._options import USUAL

_FILE_NAME = "the frame"
# A street's geometry is long, and bears on no answer.
_LONGEST_TEXT = 100


@dataclass(eq=False)
class _Column:
    label: Hashable
    series: Any

    @property
    def heading(self) -> str:
        """The reader would take a header with a number in it for an edge."""
        text = _plain(str(self.label))
        return f"column {text}" if re.match(r"[-+.\d]|(inf|infinity|nan)?$", text, re.IGNORECASE) else text

    def values(self) -> list[Any]:
        """None for one that is missing."""
        pairs = zip(self.series.tolist(), self.series.isna().tolist(), strict=True)
        return [None if is_missing else value for value, is_missing in pairs]


def is_frame(source: object) -> bool:
    return all(hasattr(source, name) for name in ("columns", "index", "iloc"))


def by_label(frame: Any) -> dict[Any, Any]:
    if frame.shape[1] != 2:
        raise ValueError(f"coordinates needs two columns, x and y, and has {frame.columns.tolist()}")
    is_y_first = re.search(r"lat|north|(\b|_)y(\b|_)", str(frame.columns[0]), re.IGNORECASE)
    return dict(zip(frame.index.tolist(), frame.to_numpy()[:, :: -1 if is_y_first else 1].tolist(), strict=True))


def add_frame(edges: Edges, frame: Any, cost: Hashable, ends: Sequence[Hashable] | None, undirected: bool) -> None:
    matrix = as_adjacency(frame) if ends is None and len(frame) else None
    if matrix is None or not _is_meant_as_matrix(matrix, edges):
        _add_edge_list(edges, frame, cost, ends, undirected)
    elif cost is not None:
        raise ValueError("the frame is a matrix, whose entries are the costs; if its rows are edges, give ends= too")
    else:
        add_adjacency(edges, matrix)
        if undirected:
            edges.make_two_way()


def _is_meant_as_matrix(frame: Any, edges: Edges) -> bool:
    """Two or three edges without labels have an index that equals their columns, too."""
    labels = sorted(frame.columns.tolist(), key=str)
    if list(map(str, labels)) not in (["0", "1"], ["0", "1", "2"]):
        return True
    entries = frame.to_numpy(dtype=object, na_value=0)
    if not all(isinstance(entry, Real) for entry in entries.flat):
        return False
    ends = f"ends={tuple(labels[:2])!r}"
    if np.any(np.diagonal(entries) != 0):
        raise ValueError(
            f"the frame could be edges or a matrix; give {ends} for edges, or set a matrix's diagonal to 0"
        )
    edges.doubts.append(f"the frame is read as a matrix; if its rows are edges, give {ends}")
    return True


def _add_edge_list(edges: Edges, frame: Any, cost: Hashable, ends: Sequence[Hashable] | None, undirected: bool) -> None:
    if len(frame) == 0:
        return
    columns = _columns(frame)
    end_columns = _usual_ends(frame, columns, edges) if ends is None else _named_ends(columns, ends)
    others = [column for column in columns if column not in end_columns]
    headings = [own.heading for own in others]
    if cost is not None:
        chosen = (heading for heading, column in zip(headings, others, strict=True) if column.label == cost)
        cost = next(chosen, cost)

    # Nodes travel as stand-ins, since text would make 1 and "1" alike, and lose the spaces around a name.
    stand_ins: dict[Hashable, str] = {}

    def stand_in(node: Hashable, row: Hashable) -> str:
        if node is None:
            raise ValueError(f"{_FILE_NAME}: row {row!r} lacks one of its two nodes")
        return stand_ins.setdefault(node, f"node_{len(stand_ins)}")

    labels = frame.index.tolist()
    pairs = zip(labels, end_columns[0].values(), end_columns[1].values(), strict=True)
    starts, finishes = zip(*((stand_in(start, row), stand_in(end, row)) for row, start, end in pairs), strict=True)
    rows = zip(starts, finishes, *(map(_field, column.values()) for column in others), strict=True)
    nodes = {name: node for node, name in stand_ins.items()}

    def in_frames_terms(message: object) -> str:
        text = re.sub(r"\bline (\d+)", lambda line: _place(int(line[1]), labels), str(message))
        return re.sub(r'"(node_\d+)"', lambda name: repr(nodes[name[1]]) if name[1] in nodes else name[0], text)

    try:
        graph, notes = _read(["source", "target", *headings], rows, None if cost is None else str(cost), undirected)
    except ValueError as error:
        raise ValueError(in_frames_terms(error)) from None
    edges.doubts += map(in_frames_terms, notes)
    edges.add_nodes(stand_ins)
    by_number = [nodes[name] for name in graph.names()]
    for (start, end, value, is_two_way), _ in graph.edges(0, graph.edge_count()):
        edges.add(by_number[start], by_number[end], value, is_two_way)


def _columns(frame: Any) -> list[_Column]:
    """The index comes first if it says something, as OSMnx's u, v and key do."""
    labels = frame.columns.tolist()
    levels = [
        _Column(f"level_{level}" if name is None else name, frame.index.get_level_values(level))
        for level, name in enumerate(frame.index.names)
        if name not in labels and (name is not None or frame.index.nlevels > 1)
    ]
    return levels + [_Column(label, frame.iloc[:, place]) for place, label in enumerate(labels)]


def _named_ends(columns: list[_Column], ends: Sequence[Hashable]) -> list[_Column]:
    if isinstance(ends, str) or not isinstance(ends, Sequence) or len(ends) != 2 or ends[0] == ends[1]:
        raise TypeError(f"ends names two columns, as ('origin', 'destination') does, and is not {ends!r}")
    labels = [column.label for column in columns]
    for label in ends:
        if labels.count(label) != 1:
            raise ValueError(f"ends has {label!r}, which must be one of the frame's columns, and only one: {labels}")
    return [columns[labels.index(label)] for label in ends]


def _usual_ends(frame: Any, columns: list[_Column], edges: Edges) -> list[_Column]:
    if len(columns) < 2:
        labels = [column.label for column in columns]
        raise ValueError(f"the columns {labels} do not tell where an edge begins and ends; name two with ends=")
    # These headings only stand in for numbers.
    names = ["?" if column.heading.startswith("column ") else column.heading for column in columns]
    places, are_named = _native.Graph.end_columns(names)
    found = [columns[place] for place in places]
    if _is_like_matrix(frame) and (not are_named or len(found[0].heading) == 1):
        raise ValueError(
            "the frame could be edges or a matrix; give ends= for edges, or set a matrix's index to its columns"
        )
    if not are_named and any(str(column.series.dtype) == "geometry" for column in columns):
        raise ValueError(
            "no columns name the edges' nodes; give ends=, or to join the lines where they meet, "
            "write the frame with to_file('lines.geojson') and give that to Graph.load"
        )
    if not are_named:
        edges.doubts.append(
            f"edges are taken to lead from {found[0].label!r} to {found[1].label!r}; name the two columns with ends="
        )
    return found


def _is_like_matrix(frame: Any) -> bool:
    is_square_of_numbers = frame.shape[0] == frame.shape[1] and has_only_numbers(frame)
    return is_square_of_numbers and not np.diagonal(frame.to_numpy(dtype=np.float64, na_value=0)).any()


def _read(
    headings: list[str], rows: Iterable[Sequence[str]], cost: str | None, undirected: bool = False
) -> tuple[_native.Graph, list[str]]:
    """With the reader's notes."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows(rows)
    reading = json.dumps({"undirected": undirected, "cost": cost, "ends": ["1", "2"]})
    with warnings.catch_warnings(record=True, action="always") as notes:
        graph = _native.Graph.read(USUAL, (_FILE_NAME, text.getvalue().encode()), reading, None, None)
    return graph, [str(note.message) for note in notes or ()]


def _field(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool | Integral):
        return str(value)
    if isinstance(value, Real | Decimal):
        # With an exponent, 1.234 cannot be taken for thousands.
        return f"{float(value):.0f}" if float(value).is_integer() else f"{float(value):.16e}"
    return _plain(str(value)[:_LONGEST_TEXT])


def _plain(text: str) -> str:
    """On one line, so that the reader's lines are the frame's rows."""
    return (text if text.isprintable() else "".join(own if own.isprintable() else " " for own in text)).strip()


def _place(line: int, labels: list[Hashable]) -> str:
    return f"row {labels[line - 2]!r}" if 2 <= line < len(labels) + 2 else "the header"
