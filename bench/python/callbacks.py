"""hstar.astar beside heapq with the same Python callbacks, and how soon Ctrl-C ends a native search."""

import _thread
import random
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from common import heapq_astar, race, shown

import hstar

Parts = tuple[Any, Any, Any, Any]


def puzzles(side: int, moves: int, count: int) -> list[Parts]:
    cells, goal = range(side * side), (*range(1, side * side), 0)
    gaps = [[abs(cell // side - home // side) + abs(cell % side - home % side) for home in cells] for cell in cells]
    beside = [[other for other in cells if gaps[cell][other] == 1] for cell in cells]
    away = [[0, *row[:-1]] for row in gaps]

    def successors(board: tuple[int, ...]) -> list[tuple[Any, int]]:
        blank, steps = board.index(0), []
        for cell in beside[blank]:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            steps.append((tuple(tiles), 1))
        return steps

    def manhattan(board: tuple[int, ...]) -> int:
        return sum([away[cell][tile] for cell, tile in enumerate(board)])

    return [
        (hstar.tiles.scramble(side, moves=moves, seed=seed).tiles, successors, manhattan, lambda board: board == goal)
        for seed in range(count)
    ]


def maze() -> list[Parts]:
    chance = random.Random(1)
    costs = {
        (r, c): chance.randrange(1, 5)
        for r in range(200)
        for c in range(200)
        if chance.random() > 0.2 or r == 0 or c == 199
    }

    def successors(cell: tuple[int, int]) -> list[tuple[Any, int]]:
        r, c = cell
        return [(after, costs[after]) for after in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if after in costs]

    return [((0, 0), successors, lambda cell: abs(199 - cell[0]) + abs(199 - cell[1]), lambda cell: cell == (199, 199))]


def numbers() -> list[Parts]:
    return [(1, lambda n: [(n + 1, 1), (n * 2, 2), (n * 3, 3), (n - 7, 2)], lambda n: 0, lambda n: n == 77_777)]


def delay_of_ctrl_c(search: Callable[[], object], after: float) -> float:
    pressed = []
    timer = threading.Timer(after, lambda: (pressed.append(time.perf_counter()), _thread.interrupt_main()))
    timer.start()
    try:
        search()
    except KeyboardInterrupt:
        return time.perf_counter() - pressed[0]
    raise AssertionError("the search ended too soon")


if __name__ == "__main__":
    for name, problems in {
        "8-puzzles of 28 moves": puzzles(3, 28, 10),
        "15-puzzles of 36 moves": puzzles(4, 36, 10),
        "a 200x200 grid with costs": maze(),
        "arithmetic": numbers(),
    }.items():
        results = race(
            {"hstar": lambda parts: hstar.astar(*parts).cost, "heapq": lambda parts: heapq_astar(*parts)[0]},
            problems,
            7,
        )
        (ours, costs), (theirs, expected) = results.values()
        assert costs == expected
        print(f"{name}: heapq {shown(theirs)}, hstar {shown(ours)} ({theirs / ours:.2f}x)", flush=True)

    board, field = hstar.tiles.scramble(5, seed=1), hstar.Grid(np.random.default_rng(0).integers(1, 9, (6000, 6000)))
    searches: dict[str, Callable[[], object]] = {
        "a 5x5 proof": lambda: hstar.tiles.solve(board, algorithm="idastar"),
        "A* on a 5x5": lambda: hstar.tiles.solve(board, algorithm="astar"),
        "a 30x30": lambda: hstar.tiles.solve(hstar.tiles.scramble(30, seed=1)),
        "a 6000x6000 grid": lambda: field.solve((0, 0), (5999, 5999)),
        "a comparison": lambda: hstar.compare([board] * 9),
        "preparing that grid": field.prepare,
    }
    for name, search in searches.items():
        print(
            f"Ctrl-C in {name}: at most {shown(max(delay_of_ctrl_c(search, after) for after in (0.05, 0.4, 2)))}",
            flush=True,
        )
