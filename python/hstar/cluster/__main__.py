"""python -m hstar.cluster"""

import argparse
import json
import os
import re
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

from dask.utils import parse_timedelta
from distributed import Client

from .. import tiles
from . import ClusterError, Progress, compare, solve, solve_all

_EXAMPLES = """examples:
  python -m hstar.cluster --scheduler tcp://10.0.0.1:8786 solve hard.txt --checkpoint hard.progress
  python -m hstar.cluster --scheduler tcp://10.0.0.1:8786 solve many.txt --json
  python -m hstar.cluster --scheduler tcp://10.0.0.1:8786 compare many.txt --heuristic manhattan,pdb --output report.html
"""


def seconds(text: str) -> float:
    try:
        return float(parse_timedelta(text))
    except (KeyError, IndexError, ValueError):
        raise argparse.ArgumentTypeError("write a time such as 90s, 10m or 2h") from None


def listed(read: Callable[[str], Any]) -> Callable[[str], list[Any]]:
    """Splits at the commas that are outside brackets."""

    def values(text: str) -> list[Any]:
        parts, depth = [""], 0
        for character in text:
            depth += (character == "(") - (character == ")")
            parts[-1:] = [parts[-1], ""] if character == "," and depth == 0 else [parts[-1] + character]
        return [read(part.strip()) for part in parts]

    return values


def parse(words: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m hstar.cluster",
        description="Sliding-tile searches on a Dask cluster.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--scheduler", required=True, metavar="ADDRESS", help="of a running Dask scheduler")
    commands = parser.add_subparsers(dest="command", required=True)
    solving = commands.add_parser(
        "solve", help="prove shortest solutions: of one board with all workers, or of many with one each"
    )
    comparing = commands.add_parser("compare", help="run several methods on the same boards")
    for command in (solving, comparing):
        command.add_argument("boards", metavar="BOARD|FILE")
        command.add_argument("--goal", help="blank-last, blank-first, spiral or a board")
        command.add_argument("--size", metavar="WxH")
        command.add_argument("--time-limit", type=seconds, metavar="TIME", help="for each board or run: 90s, 10m")
        command.add_argument(
            "--json", action="store_true", help="print a JSON object for each board or run, one a line"
        )
    solving.add_argument(
        "--checkpoint", metavar="FILE", help="keep one board's progress here, as hstar tiles solve does"
    )
    for name, read in {
        "algorithm": str,
        "heuristic": str,
        "weight": float,
        "beam-width": int,
        "lookahead": int,
    }.items():
        comparing.add_argument(f"--{name}", type=listed(read), metavar="LIST")
    comparing.add_argument("--node-limit", type=float, metavar="N")
    comparing.add_argument("--output", metavar="FILE", help=".html, .csv, .json or .txt")
    return parser.parse_args(words)


class Meter:
    """Progress on standard error: one line that changes on a terminal, and else a line now and then."""

    def __init__(self) -> None:
        self._shown_at = -float("inf")

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
        elif time.monotonic() - self._shown_at >= 10:
            print(text, file=sys.stderr, flush=True)
            self._shown_at = time.monotonic()

    def clear(self) -> None:
        if sys.stderr.isatty():
            self.show("")

    def proof(self, now: Progress) -> None:
        found = "" if now.best is None else f"{now.best} moves found, "
        threads = f"{now.threads} threads" if now.threads else "waiting for workers"
        self.show(
            f"{found}at least {now.lower_bound} needed; {now.expanded:,} expanded in {now.seconds:.0f} s; {threads}"
        )

    def batch(self, done: int, total: int) -> None:
        self.show(f"{done} of {total} boards")


def run(arguments: argparse.Namespace, meter: Meter) -> int:
    is_file = os.path.exists(arguments.boards) or re.search(r"\.[A-Za-z]+$", arguments.boards)
    boards = (
        tiles.load(arguments.boards, arguments.size) if is_file else [tiles.Board(arguments.boards, arguments.size)]
    )
    if not boards:
        raise ValueError(f"{arguments.boards}: there is no board")
    common = {"goal": arguments.goal, "time_limit": arguments.time_limit}
    with Client(arguments.scheduler, set_as_default=False, timeout="10s") as client:
        if arguments.command == "compare":
            names = ("algorithm", "heuristic", "weight", "beam_width", "lookahead", "node_limit")
            runs = compare(
                client, boards, progress=meter.batch, **common, **{name: getattr(arguments, name) for name in names}
            )
            meter.clear()
            print("\n".join(map(json.dumps, runs)) if arguments.json else repr(runs).rstrip())
            if arguments.output:
                runs.save(arguments.output)
            return int(len({run["line"] for run in runs if run["status"] == "solved"}) < len(boards))
        if len(boards) == 1:
            results = [solve(client, boards[0], checkpoint=arguments.checkpoint, progress=meter.proof, **common)]
        elif arguments.checkpoint:
            raise ValueError(f"--checkpoint is for one board, but there are {len(boards)}")
        else:
            results = solve_all(client, boards, optimal=True, progress=meter.batch, **common)
    meter.clear()
    for result in results:
        print(json.dumps(result.to_dict()) if arguments.json else f"{result}\n{result.moves or ''}".rstrip())
    return int(not all(results))


def main(words: list[str] | None = None) -> int:
    """The exit status is the command's: 1 if a board is not solved, 2 for a fault, and 130 after Ctrl-C."""
    arguments, meter = parse(words), Meter()
    # A batch system ends its jobs so, and the checkpoint should be saved first.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return run(arguments, meter)
    except (ValueError, TypeError, OSError, ClusterError) as error:
        meter.clear()
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        meter.clear()
        return 130


if __name__ == "__main__":
    sys.exit(main())
