"""A sliding-tile board, from text, lists or an array."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _draw, _native

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

BoardLike: TypeAlias = "Board | str | Sequence[int | None] | Sequence[Sequence[int | None]] | ArrayLike"
Size: TypeAlias = str | int
USUAL_GOAL = "blank-last"


def size_text(size: Size) -> str:
    """A pair would leave open whether the width or the rows come first."""
    if isinstance(size, str):
        return size
    if isinstance(size, Integral):
        return f"{size}x{size}"
    raise TypeError(f'size is the width by the height, as in "4x3", or one side; and not {size!r}')


def _tile(tile: Any) -> int:
    if tile is None:
        return 0
    if isinstance(tile, bool) or not isinstance(tile, Real):
        raise TypeError(f"a tile is a whole number, or 0 or None for the blank, and not {tile!r}")
    if not (0 <= float(tile) < 2**32 and tile == math.floor(tile)):
        raise ValueError(f"there is no tile {tile!r}")
    return int(float(tile))


def _from_numbers(board: Any, size: str | None) -> _native.Board:
    if isinstance(board, bytes | dict | set | frozenset) or not isinstance(board, Iterable):
        raise TypeError(f"a board is a string, a list of rows, a flat list or an array, and not {type(board).__name__}")
    rows = list(board.tolist() if hasattr(board, "tolist") else board)
    if rows and all(isinstance(row, Iterable) and not isinstance(row, str) for row in rows):
        rows = [[_tile(tile) for tile in row] for row in rows]
        if len({len(row) for row in rows}) > 1:
            raise ValueError(
                f"the rows are not equally long: they have {', '.join(str(len(row)) for row in rows)} tiles"
            )
        return _native.Board(len(rows[0]), len(rows), [tile for row in rows for tile in row])
    tiles, side = [_tile(tile) for tile in rows], math.isqrt(len(rows))
    if size is not None:
        return _from_text(str(tiles), size)[0]
    if side * side != len(tiles):
        raise ValueError(f'{len(tiles)} tiles make no square; give rows, or a size such as "4x3"')
    return _native.Board(side, side, tiles)


def _from_text(text: str, size: str | None, goal: BoardLike | None = None) -> tuple[_native.Board, str | None]:
    entries, doubt = _read(text.encode(errors="replace"), size)
    boards = all_good(entries)
    if doubt and len(boards) == 2:
        [place], advice = doubt
        start = boards[1 - place]
        if goal is None or start._native.goal(goal_text(goal, [start])).text() != str(boards[place]):
            raise ValueError(f"one board is wanted, but there are 2; {advice}")
        return start._native, None
    if len(boards) != 1:
        raise ValueError(f"one board is wanted, but there are {len(boards)}")
    return boards[0]._native, boards[0]._goal


def _read(content: bytes, size: Size | None) -> tuple[list[tuple[int, Board | str]], tuple[list[int], str] | None]:
    entries, goal, doubt = _native.read_boards(content, None if size is None else size_text(size))
    return [(line, fault if board is None else wrap(board, goal)) for line, board, fault in entries], doubt


def read_entries(content: bytes, size: Size | None, *, has_goal: bool = False) -> list[tuple[int, Board | str]]:
    """The line where each board of a file begins, and the board or what is wrong with it.

    Unless the caller `has_goal`, it warns of a board that may be meant as one.
    """
    entries, doubt = _read(content, size)
    if doubt and not has_goal:
        warnings.warn(doubt[1], stacklevel=3)
    return entries


def all_good(entries: list[tuple[int, Board | str]]) -> list[Board]:
    for fault in (fault for _, fault in entries if isinstance(fault, str)):
        raise ValueError(fault)
    return [board for _, board in entries if isinstance(board, Board)]


class Board:
    """An arrangement of tiles, with 0 for the blank. It cannot be changed, and can be a key of a dict.

    It takes text in any form that the command reads, a list of rows, a flat list or an array. `size`, as in "4x3" for
    the width by the height, is needed only for a flat list that is not square. Boards are equal if their tiles
    are, whatever their `goal`.

    >>> Board("023156478").apply("DDRR").rows
    ((1, 2, 3), (4, 5, 6), (7, 8, 0))
    """

    __slots__ = ("_goal", "_native")
    _native: _native.Board
    _goal: str | None

    def __init__(self, board: BoardLike, size: Size | None = None, *, goal: BoardLike | None = None) -> None:
        shape = None if size is None else size_text(size)
        if isinstance(board, Board):
            self._native, self._goal = board._native, board._goal
        elif isinstance(board, str):
            self._native, self._goal = _from_text(board, shape, goal)
        else:
            self._native, self._goal = _from_numbers(board, shape), None
        if shape is not None and _native.size(shape) != self.size:
            raise ValueError(f"the board is {self.size}, but size is {shape}")
        if goal is not None:
            self._goal = goal_text(goal, [self])

    @property
    def size(self) -> str:
        """The width by the height, as in "4x3"."""
        return f"{self._native.width()}x{len(self.tiles) // self._native.width()}"

    @property
    def goal(self) -> str:
        """Where a search goes unless it is told: the goal that was given or that its text states, or "blank-last"."""
        return self._goal or USUAL_GOAL

    @property
    def tiles(self) -> tuple[int, ...]:
        """Row by row."""
        return tuple(self._native.tiles())

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """From the top."""
        tiles, width = self.tiles, self._native.width()
        return tuple(tiles[first : first + width] for first in range(0, len(tiles), width))

    def apply(self, moves: str) -> Board:
        """The board after these moves. They are the letters U, D, L and R, for where the blank goes."""
        return wrap(self._native.apply(moves), self._goal)

    def neighbours(self) -> list[Board]:
        """The boards that one move leads to, as the blank goes U, D, L and R. It serves as a search's `successors`.

        >>> Board("123456780").neighbours()
        [Board('1 2 3/4 5 0/7 8 6'), Board('1 2 3/4 5 6/7 0 8')]
        """
        return [board for board, _, _ in self.successors()]

    def successors(self) -> list[tuple[Board, str, int]]:
        """The same as (board, move, cost), with which a search's result has the moves as its `actions`."""
        return [(wrap(board, self._goal), move, 1) for move, board in self._native.neighbours()]

    @property
    def _short_name(self) -> str:
        return "".join(map(str, self.tiles)) if len(self.tiles) <= 10 else str(self)

    def is_solvable(self, goal: BoardLike | None = None) -> bool:
        """Whether any moves lead to the goal."""
        return self._native.can_reach(goal_text(goal, [self]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"Board({str(self)!r})" if self.goal == USUAL_GOAL else f"Board({str(self)!r}, goal={self.goal!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.rows,), (None, {"_goal": self._goal})

    def _repr_html_(self) -> str | None:
        rows = self.rows
        longest = max(len(rows), len(rows[0]))
        return _draw.board(rows, 44 if longest <= 8 else 24) if longest <= 32 else None


def wrap(native: _native.Board, goal: str | None = None) -> Board:
    board = Board.__new__(Board)
    board._native, board._goal = native, goal
    return board


def reader(boards: Sequence[Board]) -> Callable[[list[int]], Board]:
    """Makes a board of its tiles, in the shape and with the goal of one of these."""

    @cache
    def like(cells: int) -> Board:
        fitting = {board.size: board for board in boards if len(board.tiles) == cells}
        if len(fitting) > 1:
            raise ValueError(f"a function cannot guide boards of {' and '.join(fitting)} in one call")
        return fitting.popitem()[1]

    def read(tiles: list[int]) -> Board:
        board = like(len(tiles))
        width = board._native.width()
        return wrap(_native.Board(width, len(tiles) // width, tiles), board._goal)

    return read


def several(boards: Iterable[BoardLike]) -> Iterable[BoardLike]:
    if isinstance(boards, str | Board) or not isinstance(boards, Iterable):
        raise TypeError("give a list of boards; hstar.tiles.load reads a file of them")
    return boards


def boards_of(boards: Iterable[BoardLike], size: Size | None, goal: BoardLike | None) -> list[Board]:
    made = []
    for index, board in enumerate(several(boards)):
        try:
            made.append(Board(board, size, goal=goal))
        except (TypeError, ValueError) as error:
            raise type(error)(f"at index {index}: {error}") from None
    return made


def goal_text(goal: BoardLike | None, boards: Sequence[Board] = ()) -> str:
    """The goal that is given, or else the one that the boards' text states. A flat list takes their shape."""
    if goal is None:
        stated = {board.goal for board in boards} or {USUAL_GOAL}
        if len(stated) > 1:
            raise ValueError("the boards state different goals; give one, or solve them apart")
        return stated.pop()
    if isinstance(goal, str):
        return goal
    try:
        return str(Board(goal, boards[0].size if boards else None))
    except ValueError as error:
        raise ValueError(f"goal: {error}") from None


def size_and_goal(size: Size | None, goal: BoardLike | None, usual_side: int) -> tuple[str, str]:
    """With no board at hand, a goal that is a board tells the size."""
    if goal is None or (isinstance(goal, str) and not any(map(str.isdigit, goal))):
        return size_text(usual_side if size is None else size), goal or USUAL_GOAL
    end = Board(goal, size)
    return end.size, str(end)
