"""Each reader and solver of the command, at the usual size and at ten times that. It takes the command's path."""

import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

HSTAR = str(Path(sys.argv[1]).resolve())


def write(name: str, *parts: Iterable[str]) -> None:
    with open(name, "w") as file:
        for part in parts:
            file.writelines(part)


def boards(scale: int) -> Iterator[tuple[str, str]]:
    for name, size, count in [("small", "3x3", 20_000), ("random", "4x4", 3_000)]:
        with open(name, "w") as file:
            words = f"tiles scramble --size {size} --count {count * scale} --seed 1"
            subprocess.run([HSTAR, *words.split()], stdout=file, check=True)
    yield "20,000 3x3 boards", "tiles solve small"
    yield "3,000 4x4 boards", "tiles solve random"


def maps(scale: int) -> Iterator[tuple[str, str]]:
    """Rooms of 16 by 16 cells, with a door in each wall."""
    side, chance = round(512 * math.sqrt(scale)), random.Random(1)
    doors = [[chance.randrange(15) for _ in range(side // 16 + 1)] for _ in range(side // 16 + 1)]
    rows = [
        "".join(".#"[15 in (x % 16, y % 16) and doors[y // 16][x // 16] not in (x % 16, y % 16)] for x in range(side))
        for y in range(side)
    ]
    head = f"type octile\nheight {side}\nwidth {side}\nmap\n"
    write("rooms.map", [head], (row.replace("#", "@") + "\n" for row in rows))
    write("rooms.txt", (row + "\n" for row in rows))
    write("rooms.csv", (",".join(cell.replace(".", str(chance.randint(1, 4))) for cell in row) + "\n" for row in rows))
    write("rooms.pgm", [f"P5 {side} {side} 127\n"], (row.replace(".", "\x7f").replace("#", "\0") for row in rows))
    points = (",".join(str(16 * chance.randrange(side // 16)) for _ in range(4)) + "\n" for _ in range(1000))
    write("trips.csv", points)
    far = f"--from 0,0 --to {side // 16 * 16 - 2},{side // 16 * 16 - 2}"
    for title, file in {"Moving AI": "map", "drawing": "txt", "PGM": "pgm", "weighted CSV": "csv"}.items():
        yield f"a path across 512x512 cells: {title}", f"grid solve rooms.{file} {far}"
    yield "1,000 paths there", "grid solve rooms.map --scenario trips.csv --no-path"
    yield "the same, with preparing", "grid solve rooms.map --scenario trips.csv --no-path --prepare"


def graphs(scale: int) -> Iterator[tuple[str, str]]:
    """A lattice of two-way streets, of which some are missing and a few are fast."""
    side, chance = round(math.sqrt(100_000 * scale)), random.Random(1)
    count = side * side
    streets = [
        (node, node + step, chance.randint(10, 20) * (1 if line % 16 == 0 else 3))
        for node in range(1, count + 1)
        for step, line, along in (
            (1, (node - 1) // side, (node - 1) % side),
            (side, (node - 1) % side, (node - 1) // side),
        )
        if along < side - 1 and (line % 4 == 0 or step == 1 or chance.random() < 0.1)
    ]
    arcs = [arc for a, b, cost in streets for arc in ((a, b, cost), (b, a, cost))]
    write("city.gr", [f"p sp {count} {len(arcs)}\n"], (f"a {a} {b} {cost}\n" for a, b, cost in arcs))
    write("city.csv", ["from,to,cost\n"], (f"{a},{b},{cost}\n" for a, b, cost in arcs))
    write("city.dot", ["digraph {\n"], (f"{a} -> {b} [weight={cost}]\n" for a, b, cost in arcs), "}")
    edges = (f'<edge source="{a}" target="{b}"><data key="weight">{cost}</data></edge>\n' for a, b, cost in arcs)
    write("city.graphml", ['<graphml><graph edgedefault="directed">\n'], edges, ["</graph></graphml>"])
    write("places.csv", ["node,x,y\n"], (f"{node + 1},{node % side},{node // side}\n" for node in range(count)))
    write("h.csv", ["node,h\n"], (f"{node + 1},{side - 1 - node % side}\n" for node in range(count)))
    write("routes.csv", (f"{chance.randint(1, count)},{chance.randint(1, count)}\n" for _ in range(1000)))
    far = f"--from 1 --to {count}"
    for title, file in {"DIMACS": "gr", "CSV": "csv", "DOT": "dot", "GraphML": "graphml"}.items():
        yield f"a route across 100,000 nodes: {title}", f"graph solve city.{file} {far}"
    yield "with coordinates and estimates", f"graph solve city.gr {far} --coordinates places.csv --estimates h.csv"
    yield "1,000 routes there, with preparing", "graph solve city.gr --queries routes.csv --no-path --prepare"


def measure(words: str) -> str:
    """GNU time starts it, since a child of this process would be charged with this one's memory."""
    began = time.perf_counter()
    call = ["time", "-f", "%M", HSTAR, *words.split(), "--json", "--threads", "1"]
    ended = subprocess.run(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    return f"{time.perf_counter() - began:.2f} s, {int(ended.stderr.split()[-1]) / 1e3:.0f} MB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run([HSTAR, "tiles", "tables", "build"], stdout=subprocess.DEVNULL, check=True)
        for cases in (boards, maps, graphs):
            usual, large = ({title: measure(words) for title, words in cases(scale)} for scale in (1, 10))
            for title in usual:
                print(f"| {title} | {usual[title]} | {large[title]} |", flush=True)
