"""Holds docs/fronts.md against each front, both ways: what it names is there, and what is there it names."""

import inspect
import re
import subprocess
from functools import reduce
from pathlib import Path

import hstar

ROOT = Path(__file__).parents[2]
TABLE = (ROOT / "docs/fronts.md").read_text(encoding="utf-8").splitlines()
HEADER, _, *ROWS = [[cell.strip() for cell in line.strip("|").split("|")] for line in TABLE if line.startswith("|")]


def cells(front):
    column = [dict(zip(HEADER, row, strict=True))[front] for row in ROWS]
    assert all(column)
    return [cell for cell in column if cell != "\N{EN DASH}"]


def named(front):
    return {name.strip("`") for cell in cells(front) for name in cell.split(", ")}


def source(*patterns):
    return "\n".join(file.read_text(encoding="utf-8") for pattern in patterns for file in ROOT.glob(pattern))


def test_the_command(program):
    def helps(*words):
        return subprocess.run([program, *words, "--help"], capture_output=True, text=True, check=True).stdout

    def commands(*words):
        listed = helps(*words).partition("Commands:\n")[2].partition("\n\n")[0]
        return set(re.findall(r"^  (\S+)", listed, re.MULTILINE)) - {"help"}

    domains = ["tiles", "grid", "graph", "plan"]
    calls = {name.replace("DOMAIN", domain) for name in named("Command") for domain in domains}
    for call in calls:
        words, _, flag = call.partition(" --")
        assert f"--{flag}" in helps(*words.split()), call
    offered = {f"{domain} {job}" for domain in [*domains, "queens"] for job in commands(domain)}
    assert offered | commands() - {*domains, "queens", "serve", "completions"} <= calls


def test_rust():
    text = source("crates/hstar/src/**/*.rs", "crates/hstar-lab/src/public/**/*.rs")
    for name in named("Rust"):
        assert all(re.search(rf"pub (fn|struct|trait) {part}\b", text) for part in name.split("::")), name


def test_python():
    for name in named("Python"):
        assert reduce(getattr, name.split("."), hstar)
    offered = {f"tiles.{name}" for name in hstar.tiles.__all__ if inspect.isfunction(getattr(hstar.tiles, name))}
    for name, kind in {"Grid": hstar.Grid, "Graph": hstar.Graph, "plan.Task": hstar.plan.Task}.items():
        offered |= {f"{name}.{own}" for own, _ in inspect.getmembers(kind, inspect.isroutine) if own[0] != "_"}
    assert offered <= named("Python")


def test_javascript():
    offered = {
        f"tiles.{name}" for name in re.findall(r"^export function (\w+)", source("js/src/tiles.js"), re.MULTILINE)
    }
    for kind in ["Grid", "Graph"]:
        methods = re.findall(r"^  (?:static )?(\w+)\(.*\{$", source(f"js/src/{kind.lower()}.js"), re.MULTILINE)
        offered |= {f"{kind}.{name}" for name in methods if name != "constructor"}
    searches = set(re.findall(r"^export \w+ (\w+)", source("js/src/own.js"), re.MULTILINE))
    assert offered == named("JavaScript") - searches


def test_the_routes():
    routes = re.findall(r'\("([a-z/]+)", \|', source("crates/hstar-lab/src/**/*.rs"))
    assert {route for route in routes if not route.startswith("page/")} == named("HTTP")


def test_the_page():
    text = source("crates/hstar-web/page/**/*.js", "crates/hstar-web/page/*.html")
    assert [word for word in cells("Page") if word not in text] == []
