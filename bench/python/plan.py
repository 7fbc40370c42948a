"""hstar beside Fast Downward on competition tasks: whole processes, on one thread, with 30 s and 4 GB each.

python bench/python/plan.py optimal|any|blind HSTAR BENCHMARKS [DOMAIN...]

HSTAR is a release build of the command, and BENCHMARKS a copy of aibasel/downward-benchmarks. If SCORPION names
the fast-downward.py of a build of Scorpion, that joins the optimal runs.
"""

import importlib.util
import math
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

PEER = "Fast Downward"
SECONDS = 30
BYTES = 4 << 30
TASKS_OF_DOMAIN = 3
BLIND_SECONDS = 5
# The domains that both kinds of track have, in the latest form of each; * is opt or sat.
DOMAINS = """barman-*11-strips blocks childsnack-*14-strips depot driverlog elevators-*08-strips floortile-*11-strips
freecell ged-*14-strips gripper hiking-*14-strips logistics00 miconic mprime nomystery-*11-strips openstacks-*08-strips
parcprinter-*11-strips parking-*11-strips pegsol-*11-strips pipesworld-notankage rovers satellite scanalyzer-*11-strips
sokoban-*11-strips storage termes-*18-strips tetris-*14-strips tidybot-*11-strips tpp transport-*08-strips
visitall-*11-strips woodworking-*08-strips zenotravel"""

# Its recommended search, whose times are meant for 30 minutes, with each a sixtieth as long.
SCORPION_SEARCH = """astar(scp_online([projections(sys_scp(max_time=1.7, max_time_per_restart=0.17)), cartesian()],
saturator=perimstar, max_time=17, interval=10K, orders=greedy_orders()),
pruning=limited_pruning(pruning=atom_centric_stubborn_sets(), min_required_pruning_ratio=0.2))"""


@dataclass
class Run:
    seconds: float
    output: str
    cost: float | None = None


def run(*command: object) -> Run:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        arguments = list(map(str, command))
        child = subprocess.Popen(arguments, cwd=folder, stdout=output, stderr=output, start_new_session=True)
        alarm = signal.signal(signal.SIGALRM, lambda *_: os.killpg(child.pid, signal.SIGKILL))
        signal.alarm(SECONDS)
        child.wait()
        signal.alarm(0)
        signal.signal(signal.SIGALRM, alarm)
        seconds = time.perf_counter() - start
        output.seek(0)
        text = output.read()
    cost = re.search(r"^; cost ([\d.]+)|Plan cost: (\d+)", text, re.MULTILINE)
    return Run(seconds, text, float(cost[1] or cost[2]) if cost else None)


def downward(*arguments: object) -> Run:
    package = importlib.util.find_spec("up_fast_downward")
    assert package and package.origin, "pip install up-fast-downward"
    return run(sys.executable, Path(package.origin).parent / "downward" / "fast-downward.py", *arguments)


def tasks(folder: Path) -> list[tuple[Path, Path]]:
    """The middle one of each third, by number."""
    problems = [file for file in folder.glob("*.pddl") if "domain" not in file.name]
    problems.sort(key=lambda file: [int(part) if part.isdigit() else part for part in re.split(r"(\d+)", file.name)])
    chosen = [problems[(2 * at + 1) * len(problems) // (2 * TASKS_OF_DOMAIN)] for at in range(TASKS_OF_DOMAIN)]

    def domain_of(problem: Path) -> Path:
        names = [
            "domain.pddl",
            f"{problem.stem}-domain.pddl",
            f"{problem.name[:3]}-domain.pddl",
            f"domain_{problem.name}",
        ]
        return next(folder / name for name in names if (folder / name).exists())

    return [(domain_of(problem), problem) for problem in chosen]


def geometric_mean(ratios: list[float]) -> str:
    return f"{math.exp(sum(map(math.log, ratios)) / len(ratios)):.1f}x over {len(ratios)} tasks" if ratios else "none"


def runs(kind: str, hstar: list[object], files: tuple[Path, Path]) -> dict[str, Run]:
    if kind == "any":
        return {"hstar": run(*hstar, *files, "--algorithm", "greedy"), PEER: downward("--alias", "lama-first", *files)}
    sides = {"hstar": run(*hstar, *files), PEER: downward(*files, "--search", "astar(lmcut())")}
    if scorpion := os.environ.get("SCORPION"):
        sides["Scorpion"] = run(sys.executable, scorpion, "--preprocess", *files, "--search", SCORPION_SEARCH)
    assert len({side.cost for side in sides.values()} - {None}) <= 1, files
    return sides


def solve_all(kind: str, hstar: list[object], all_tasks: list[tuple[Path, Path]]) -> None:
    solved: Counter[str] = Counter()
    ratios, costs = [], []
    for files in all_tasks:
        sides = runs(kind, hstar, files)
        own, peer = sides["hstar"], sides[PEER]
        if peer.cost is not None and own.cost is not None:
            costs.append((own.cost + 1) / (peer.cost + 1))
        # A task that hstar does not solve counts with the whole time.
        if peer.cost is not None and peer.seconds >= 1:
            ratios.append(peer.seconds / (SECONDS if own.cost is None else own.seconds))
        solved.update(name for name, side in sides.items() if side.cost is not None)
        results = (f"{name}: {side.cost} in {side.seconds:.2f} s" for name, side in sides.items())
        print(*files[1].parts[-2:], *results, sep="\t", flush=True)
    print(f"solved of {len(all_tasks)} tasks: {dict(solved)}")
    print(f"where {PEER} takes a second or more: {geometric_mean(ratios)}; hstar's costs: {geometric_mean(costs)}")


def race_blindly(hstar: list[object], all_tasks: list[tuple[Path, Path]]) -> None:
    """Each side's own count of its expansions and its seconds of search, where the peer needs a second or more."""
    ratios = []
    for files in all_tasks[1::TASKS_OF_DOMAIN]:
        peer = downward(*files, "--search", f"astar(blind(), max_time={BLIND_SECONDS})").output
        counts = re.search(r"Expanded (\d+) state.*Search time: ([\d.]+)s", peer, re.DOTALL)
        if not counts or float(counts[2]) < 1:
            continue
        own = run(*hstar, *files, "--algorithm", "ucs", "--node-limit", counts[1], "--json").output
        expanded, seconds = (float(re.findall(f'"{field}":([^,]+)', own)[0]) for field in ("expanded", "seconds"))
        rates = int(counts[1]) / float(counts[2]), expanded / seconds
        ratios.append(rates[1] / rates[0])
        print(*files[1].parts[-2:], *(f"{rate:,.0f} a second" for rate in rates), sep="\t", flush=True)
    print(geometric_mean(ratios))


def main(kind: str, program: str, benchmarks: str, *domains: str) -> None:
    # Each side inherits this.
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    names = domains or DOMAINS.replace("*", "sat" if kind == "any" else "opt").split()
    all_tasks = [task for name in names for task in tasks(Path(benchmarks).resolve() / name)]
    hstar: list[object] = [Path(program).resolve(), "plan", "solve", "--memory-limit", BYTES * 7 // 8]
    if kind == "blind":
        race_blindly(hstar, all_tasks)
    else:
        solve_all(kind, hstar, all_tasks)


if __name__ == "__main__":
    main(*sys.argv[1:])
