"""The `hstar` command. It stands beside the package, since importing that takes longer than most commands do."""

import signal
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec


def main() -> int:
    package = find_spec("hstar")
    spec = package and PathFinder.find_spec("hstar._native", package.submodule_search_locations)
    assert spec and spec.loader, "the package hstar lacks its native part"
    native = module_from_spec(spec)
    spec.loader.exec_module(native)
    # The command has its own handler for Ctrl-C, which would call Python's too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return int(native.run_command(sys.argv[1:]))
