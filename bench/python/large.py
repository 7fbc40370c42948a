"""Each reader and solver of the command, at the usual size and at ten times that. It takes the command's path."""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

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
    costs = [[0 if cell == "#" else chance.randint(1, 4) for cell in row] for row in rows]
    lines = [",".join(map(str, row)) + "\n" for row in costs]
    write("rooms.csv", lines)
    head = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value 0\n"
    write("rooms.asc", [head], (line.replace(",", " ") for line in lines))
    layer = {"type": "tilelayer", "width": side, "height": side, "data": [cost for row in costs for cost in row]}
    write("rooms.tmj", [json.dumps({"orientation": "orthogonal", "layers": [layer]})])
    np.save("rooms.npy", np.array(costs, dtype=float))
    write("rooms.pgm", [f"P5 {side} {side} 127\n"], (row.replace(".", "\x7f").replace("#", "\0") for row in rows))
    points = (",".join(str(16 * chance.randrange(side // 16)) for _ in range(4)) + "\n" for _ in range(1000))
    write("trips.csv", points)
    far = f"--from 0,0 --to {side // 16 * 16 - 2},{side // 16 * 16 - 2}"
    for title, file in {
        "Moving AI": "map",
        "drawing": "txt",
        "PGM": "pgm",
        "weighted CSV": "csv --wall 0",
        "ESRI ASCII": "asc",
        "NumPy": "npy --wall 0",
        "Tiled JSON": "tmj --legend 0=wall,other=floor",
    }.items():
        yield f"a path across 512x512 cells: {title}", f"grid solve rooms.{file} {far}"
    yield "the same at any angle", f"grid solve rooms.map {far} --moves any"
    yield "the same by D\\* Lite, weighted", f"grid solve rooms.asc {far} --algorithm dstar-lite"
    yield "a weighted field, to a file", "grid field rooms.asc --from 0,0 --output field.npy"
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
    nodes = (f"node [ id {node + 1} ]\n" for node in range(count))
    edges = (f"edge [ source {a} target {b} weight {cost} ]\n" for a, b, cost in streets)
    write("city.gml", ["graph [\n"], nodes, edges, "]")
    write("city.json", [json.dumps({"links": [{"source": a, "target": b, "weight": cost} for a, b, cost in arcs]})])
    write("city.tntp", [f"<NUMBER OF NODES> {count}\n"], (f"{a} {b} 1 {cost} ;\n" for a, b, cost in arcs))
    lines = ([[(node - 1) % side / 1e3, (node - 1) // side / 1e3] for node in street[:2]] for street in streets)
    features = [{"type": "Feature", "geometry": {"type": "LineString", "coordinates": line}} for line in lines]
    write("city.geojson", [json.dumps({"type": "FeatureCollection", "features": features})])
    write("depots.csv", ["node\n"], (f"{node + 1}\n" for node in chance.sample(range(count), 300)))
    write("places.csv", ["node,x,y\n"], (f"{node + 1},{node % side},{node // side}\n" for node in range(count)))
    write("h.csv", ["node,h\n"], (f"{node + 1},{side - 1 - node % side}\n" for node in range(count)))
    write("routes.csv", (f"{chance.randint(1, count)},{chance.randint(1, count)}\n" for _ in range(1000)))
    far = f"--from 1 --to {count}"
    for title in ["DIMACS", "CSV", "DOT", "GraphML", "GML", "JSON", "TNTP"]:
        file = "gr" if title == "DIMACS" else title.lower()
        yield f"a route across 100,000 nodes: {title}", f"graph solve city.{file} {far}"
    yield "the same between points: GeoJSON", "graph solve city.geojson --from-point 0,0 --to-point 0.3,0.3"
    yield "with coordinates and estimates", f"graph solve city.gr {far} --coordinates places.csv --estimates h.csv"
    yield "1,000 routes there, with preparing", "graph solve city.gr --queries routes.csv --no-path --prepare"
    yield "the 10 cheapest routes", f"graph solve city.gr {far} --routes 10"
    yield "preparing for live costs, to a file", "graph prepare city.gr --live --output city.hstar"
    yield "a 300x300 matrix from that file", "graph matrix city.hstar --sources depots.csv"
    yield "a field from that file", "graph field city.hstar --from 1"


def others(scale: int) -> Iterator[tuple[str, str]]:
    """A traveller must see each place of a square lattice."""
    side = round(20 * math.sqrt(scale))
    places = [(x, y) for x in range(side) for y in range(side)]
    roads = [(a, b) for a in places for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if max(b) < side]
    write(
        "tour.pddl",
        "(define (domain tour) (:predicates (at ?a) (seen ?a) (road ?a ?b)) (:action go :parameters (?a ?b)\n"
        ":precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b) (seen ?b))))\n"
        "(define (problem all) (:domain tour) (:objects",
        (f" p{x}-{y}" for x, y in places),
        ") (:init (at p0-0)",
        (f"(road p{a}-{b} p{c}-{d}) (road p{c}-{d} p{a}-{b})\n" for (a, b), (c, d) in roads),
        ") (:goal (and",
        (f" (seen p{x}-{y})" for x, y in places),
        ")))",
    )
    yield "any plan to see 400 places", "plan solve tour.pddl --algorithm greedy"
    yield "100,000 queens", f"queens solve {100_000 * scale}"
    yield "30 sheets of an exercise", f"graph exercise --greedy-fails --count {30 * scale} --seed 1"


def measure(words: str) -> str:
    """GNU time starts it, since a child of this process would be charged with this one's memory."""
    options = {"prepare": [], "exercise": ["--json"]}.get(words.split()[1], ["--json", "--threads", "1"])
    began = time.perf_counter()
    call = ["time", "-f", "%M", HSTAR, *words.split(), *options]
    ended = subprocess.run(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    return f"{time.perf_counter() - began:.2f} s, {int(ended.stderr.split()[-1]) / 1e3:.0f} MB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run([HSTAR, "tiles", "tables", "build"], stdout=subprocess.DEVNULL, check=True)
        for cases in (boards, maps, graphs, others):
            usual, large = ({title: measure(words) for title, words in cases(scale)} for scale in (1, 10))
            for title in usual:
                print(f"| {title} | {usual[title]} | {large[title]} |", flush=True)
