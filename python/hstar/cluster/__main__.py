"""python -m hstar.cluster"""

import json
import os
import re
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from distributed import Client

from .. import tiles
from .._board import read_entries
from . import ClusterError, compare, solve
from ._arguments import parse
from ._batches import solve_each
from ._meter import Meter

_Entries = list[tuple[int, tiles.Board | str]]


def _read(arguments: Namespace) -> _Entries:
    is_file = os.path.exists(arguments.boards) or re.search(r"\.[A-Za-z]+$", arguments.boards)
    content = Path(arguments.boards).read_bytes() if is_file else os.fsencode(arguments.boards)
    entries = read_entries(content, arguments.size, has_goal=arguments.goal is not None)
    if not entries:
        raise ValueError(f"{arguments.boards}: there is no board")
    return [(line, own if isinstance(own, str) else tiles.Board(own, goal=arguments.goal)) for line, own in entries]


def _as_the_command(result: tiles.TilesResult) -> dict[str, Any]:
    moves = result.partial
    partial = None if moves is None else {"cost": len(moves), "moves": moves, "board": str(result.board.apply(moves))}
    return result.to_dict() | {"partial": partial}


def _in_words(result: tiles.TilesResult) -> str:
    if result.moves is not None:
        return f"{result}\n{result.moves}"
    if result.partial and result.status == "limit":
        return f"{result}; {len(result.partial)} moves found, at least {result.lower_bound} needed\n{result.partial}"
    return f"{result}" + (f"; at least {result.lower_bound} moves needed" if result.lower_bound else "")


def _results(
    client: Client, boards: list[tiles.Board], arguments: Namespace, meter: Meter
) -> Iterator[tiles.TilesResult]:
    limit = {"time_limit": arguments.time_limit}
    if len(boards) == 1:
        yield solve(client, boards[0], checkpoint=arguments.checkpoint, progress=meter.proof, **limit)
    elif arguments.checkpoint:
        raise ValueError(f"--checkpoint is for one board, but there are {len(boards)}")
    else:
        yield from solve_each(client, boards, {"optimal": True, **limit}, meter.batch)


def _solve(client: Client, entries: _Entries, arguments: Namespace, meter: Meter) -> bool:
    results = _results(client, [own for _, own in entries if not isinstance(own, str)], arguments, meter)
    are_all_solved = True
    for line, entry in entries:
        if isinstance(entry, str):
            blank = dict.fromkeys(field.name for field in fields(tiles.TilesResult))
            record, words = blank | {"status": "invalid", "reason": entry, "optimal": False}, None
        else:
            result = next(results)
            record, words, are_all_solved = _as_the_command(result), _in_words(result), are_all_solved and bool(result)
        meter.clear()
        if arguments.json:
            # The command too has these two only where they are asked for.
            del record["solutions"], record["listed"]
            print(json.dumps(record | {"line": line}), flush=True)
        elif words:
            print(f"line {line}: {words}" if len(entries) > 1 else words, flush=True)
    return are_all_solved


def _compare(client: Client, entries: _Entries, arguments: Namespace, meter: Meter) -> bool:
    names = ("algorithm", "heuristic", "weight", "beam_width", "lookahead", "node_limit", "time_limit")
    boards = [own for _, own in entries if not isinstance(own, str)]
    runs = compare(client, boards, progress=meter.batch, **{name: getattr(arguments, name) for name in names})
    meter.clear()
    print("\n".join(map(json.dumps, runs)) if arguments.json else repr(runs).rstrip())
    if arguments.output:
        runs.save(arguments.output)
    return len({run["line"] for run in runs if run["status"] == "solved"}) == len(boards)


def _run(arguments: Namespace, meter: Meter) -> int:
    entries = _read(arguments)
    faults = [own for _, own in entries if isinstance(own, str)]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    with Client(arguments.scheduler, set_as_default=False, timeout="10s") as client:
        are_all_solved = (_compare if arguments.command == "compare" else _solve)(client, entries, arguments, meter)
    return 2 if faults else int(not are_all_solved)


def _main(words: list[str] | None = None) -> int:
    """The exit status is the command's: 1 if a board is not solved, 2 for a fault, and 130 after Ctrl-C."""
    arguments, meter = parse(words), Meter()
    # A batch system ends its jobs so, and the checkpoint should be saved first.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run(arguments, meter)
    except (ValueError, TypeError, OSError, ClusterError) as error:
        meter.clear()
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        meter.clear()
        return 130


if __name__ == "__main__":
    sys.exit(_main())
