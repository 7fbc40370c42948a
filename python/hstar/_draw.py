"""HTML for notebooks. All of a user's text is escaped, and each picture brings its own background."""

import math
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import Any

_MOST_IN_CHAIN = 60
_MOST_LABELS = 60
_PATH = "#e5530b"


def captioned(caption: object, picture: str) -> str:
    return f"<div><p><b>{escape(str(caption))}</b></p>{picture}</div>"


def scrolling(picture: str) -> str:
    return f'<div style="overflow:auto;max-height:40em">{picture}</div>'


def folded(title: str, text: str) -> str:
    return f'<details><summary>{escape(title)}</summary><pre style="white-space:pre;overflow:auto">{escape(text)}</pre></details>'


def framed(page: str) -> str:
    """A whole page, kept from the notebook's styles and the notebook from its."""
    return (
        f'<iframe sandbox title="Comparison" style="width:100%;height:52em;border:0" srcdoc="{escape(page)}"></iframe>'
    )


def image(png: bytes) -> str:
    return f'<img alt="The map" style="max-width:min(100%,40em);max-height:32em" src="data:image/png;base64,{b64encode(png).decode()}">'


def row(pictures: Sequence[str], total: int) -> str:
    more = f"<span>and {total - len(pictures):,} more</span>" if total > len(pictures) else ""
    return f'<div style="display:flex;flex-wrap:wrap;gap:.5em;align-items:center">{"".join(pictures)}{more}</div>'


def chain(states: Sequence[Any]) -> str:
    links = [
        f"<span>{'→ ' if at else ''}<code>{escape(str(state)[:200])}</code></span>"
        for at, state in enumerate(states[:_MOST_IN_CHAIN])
    ]
    return row(links, len(states))


def board(rows: Sequence[Sequence[int]], side: int, moved: int | None = None) -> str:
    """`side` is a tile's, in pixels."""
    width, height = len(rows[0]), len(rows)
    tiles = [
        f'<rect x="{x + 0.05}" y="{y + 0.05}" width=".9" height=".9" rx=".12" fill="{"#ffe08a" if tile == moved else "#fff"}"/>'
        f'<text x="{x + 0.5}" y="{y + 0.67}">{tile}</text>'
        for y, line in enumerate(rows)
        for x, tile in enumerate(line)
        if tile
    ]
    return (
        f'<svg role="img" width="{width * side}" height="{height * side}" viewBox="-.05 -.05 {width + 0.1} {height + 0.1}" '
        f'font-family="sans-serif" font-size="{0.48 if width * height <= 100 else 0.36}" text-anchor="middle" fill="#182033">'
        f'<rect x="-.05" y="-.05" width="100%" height="100%" rx=".15" fill="#c9cfdf"/>{"".join(tiles)}</svg>'
    )


def network(
    names: Sequence[object],
    edges: Sequence[tuple[int, int, float, bool]],
    coordinates: Sequence[Sequence[float]] | None,
    route: Sequence[int],
) -> str:
    """An edge is from, to, cost and whether it is two-way. Without coordinates, the nodes stand in a ring."""
    turns = (2 * math.pi * node / len(names) for node in range(len(names)))
    places = coordinates or [(math.sin(turn), math.cos(turn)) for turn in turns]
    (left, right), (bottom, top) = [(min(values), max(values)) for values in zip(*places, strict=True)]
    scale = min(600 / (right - left or 1e-9), 380 / (top - bottom or 1e-9))

    def at(node: int) -> str:
        return f"{60 + (places[node][0] - left) * scale:.1f} {24 + (top - places[node][1]) * scale:.1f}"

    def mark(a: int, b: int, cost: float, is_two_way: bool) -> str:
        """A one-way edge's is nearer to its end, so those of two opposite edges stay apart."""
        (x, y), (to_x, to_y), along = map(float, at(a).split()), map(float, at(b).split()), 0.5 if is_two_way else 0.62
        turn = math.degrees(math.atan2(to_y - y, to_x - x))
        arrow = "" if is_two_way or a == b else f'<path transform="rotate({turn:.0f})" d="M24 0l-9-4v8z"/>'
        return (
            f'<g transform="translate({x + (to_x - x) * along:.1f} {y + (to_y - y) * along:.1f})" fill="#59627a">{arrow}'
            f'<text y="4" stroke="#fff" stroke-width="4" paint-order="stroke">{cost:.4g}</text></g>'
        )

    marks = [mark(*edge) for edge in edges] if len(edges) <= _MOST_LABELS else []
    labelled = range(len(names)) if len(names) <= _MOST_LABELS else [*route[:1], *route[-1:]]
    labels = [
        f'<g transform="translate({at(node)})"><circle r="4"/><text y="-8" stroke="#fff" stroke-width="3" paint-order="stroke">'
        f"{escape(str(names[node])[:30])}</text></g>"
        for node in labelled
    ]
    return (
        f'<svg role="img" viewBox="0 0 {120 + (right - left) * scale:.0f} {40 + (top - bottom) * scale:.0f}" '
        f'style="background:#fff;max-width:100%;height:{40 + (top - bottom) * scale:.0f}px" '
        'font-family="sans-serif" font-size="12" text-anchor="middle" fill="#182033">'
        f'<path stroke="#b4bbcd" d="{"".join(f"M{at(a)}L{at(b)}" for a, b, *_ in edges)}"/>'
        f'<polyline fill="none" stroke="{_PATH}" stroke-width="4" points="{" ".join(map(at, route))}"/>{"".join(marks + labels)}</svg>'
    )
