"""Fast heuristic search that explains itself.

>>> import hstar
>>> found = hstar.astar(1, lambda n: [(n + 1, 1), (n * 2, 1)], None, lambda n: n == 10)
>>> found.status, found.cost, found.path
('solved', 4, [1, 2, 4, 5, 10])
>>> hstar.tiles.solve("0 2 3/1 5 6/4 7 8").moves
'DDRR'
>>> hstar.Grid([[1, 9], [1, 1]], moves=4).solve((0, 0), (1, 1)).path
[(0, 0), (1, 0), (1, 1)]
"""

from . import tiles
from ._algorithms import (
    anytime,
    astar,
    beam,
    bfs,
    bidirectional,
    dfs,
    dijkstra,
    greedy,
    hill_climb,
    idastar,
    iddfs,
    random_search,
    ucs,
)
from ._audit import Audit
from ._compare import Comparison, compare
from ._graph import Graph, GraphResult
from ._grid import Grid, GridResult
from ._native import VERSION as __version__
from ._options import FormulaOptions, Limits, Options, OwnOptions
from ._own import Node, OwnResult, Steps, audit, search, steps, trace
from ._problem import Problem
from ._result import Result
from ._trace import Trace
from .tiles import TilesResult

__all__ = [
    "Audit",
    "Comparison",
    "FormulaOptions",
    "Graph",
    "GraphResult",
    "Grid",
    "GridResult",
    "Limits",
    "Node",
    "Options",
    "OwnOptions",
    "OwnResult",
    "Problem",
    "Result",
    "Steps",
    "TilesResult",
    "Trace",
    "__version__",
    "anytime",
    "astar",
    "audit",
    "beam",
    "bfs",
    "bidirectional",
    "compare",
    "dfs",
    "dijkstra",
    "greedy",
    "hill_climb",
    "idastar",
    "iddfs",
    "random_search",
    "search",
    "steps",
    "tiles",
    "trace",
    "ucs",
]
