"""The arguments of python -m hstar.cluster."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dask.utils import parse_timedelta

from .._compare import FORMATS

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


def report_file(text: str) -> Path:
    """It is checked now, and not after the work."""
    if Path(text).suffix.lower() not in FORMATS:
        raise argparse.ArgumentTypeError(f"the name must end in one of {', '.join(FORMATS)}")
    if not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {Path(text).parent}")
    return Path(text)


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
    comparing.add_argument("--output", type=report_file, metavar="FILE", help=".html, .csv, .json or .txt")
    return parser.parse_args(words)
