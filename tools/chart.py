#!/usr/bin/env python3
"""Draws the README's chart: how many times as fast as each peer zkiln is.

zkiln bench --json > bench.json
tools/chart.py bench.json docs/peers.csv > docs/speed.svg
"""

import argparse
import csv
import json
import math
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

WIDTH, MARGIN, TOP, ROW_HEIGHT, BAR_HEIGHT = 860, 16, 78, 24, 16
BARS_START, BARS_WIDTH = 290, 320
OURS_END, THEIRS_END = 700, 772
INK, FAINT, FASTER, SLOWER = "#1f2328", "#59636e", "#c2571a", "#8c959f"
TIMES = "\N{MULTIPLICATION SIGN}"
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass
class Bar:
    label: str
    peer: str
    peer_ms: float
    ms: float

    @property
    def ratio(self) -> float:
        return self.peer_ms / self.ms


def read_bars(times: dict[str, float], peers: Path) -> list[Bar]:
    with peers.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    missing = [row["row"] for row in rows if row["row"] not in times]
    if missing:
        sys.exit(f"chart.py: the benchmark has no time for: {'; '.join(missing)}")
    return [Bar(row["label"], row["peer"], float(row["ms"]), times[row["row"]]) for row in rows]


def text(x: float, y: float, words: str, style: str = "") -> str:
    words = re.sub(r"\^(\d+)", lambda power: power[1].translate(SUPERSCRIPTS), words)
    return f'<text x="{x:.0f}" y="{y:.0f}"{style and " " + style}>{escape(words)}</text>'


def three_digits(ms: float) -> str:
    return f"{ms:.{max(0, 2 - math.floor(math.log10(ms)))}f}"


def draw(bars: list[Bar], device: str) -> list[str]:
    most = math.ceil(max(bar.ratio for bar in bars))
    unit = BARS_WIDTH / most
    bottom = TOP + len(bars) * ROW_HEIGHT
    title = f"zkiln's speed over that of the fastest peer, on one {device}"
    faint, right = f'fill="{FAINT}"', 'text-anchor="end"'
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 34}"'
        f' font-family="sans-serif" font-size="13" fill="{INK}">',
        f"<title>{escape(title)}</title>",
        '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
        text(MARGIN, 32, title, 'font-size="16" font-weight="bold"'),
        text(OURS_END, TOP - 10, "zkiln, ms", f"{faint} {right}"),
        text(THEIRS_END, TOP - 10, "peer, ms", f"{faint} {right}"),
        text(BARS_START + unit, TOP - 10, "the peer", f'{faint} text-anchor="middle"'),
    ]
    for tick in range(most + 1):
        x = BARS_START + tick * unit
        shapes.append(text(x, bottom + 18, f"{tick}{TIMES}", f'{faint} text-anchor="middle"'))
    for index, bar in enumerate(bars):
        y = TOP + index * ROW_HEIGHT + (ROW_HEIGHT - BAR_HEIGHT) // 2
        baseline, length = y + 13, bar.ratio * unit
        shapes += [
            text(MARGIN, baseline, bar.label),
            f'<rect x="{BARS_START}" y="{y}" width="{length:.1f}" height="{BAR_HEIGHT}"'
            f' fill="{FASTER if bar.ratio >= 1 else SLOWER}"/>',
            text(BARS_START + max(length, unit) + 6, baseline, f"{bar.ratio:.2f}{TIMES}"),
            text(OURS_END, baseline, three_digits(bar.ms), right),
            text(THEIRS_END, baseline, three_digits(bar.peer_ms), right),
            text(THEIRS_END + 8, baseline, bar.peer, faint),
        ]
    even = f'<path d="M{BARS_START + unit:.1f} {TOP - 4}V{bottom + 2}" stroke="{INK}"/>'
    return [*shapes, even, "</svg>"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("bench", type=Path, help="the output of zkiln bench --json")
    parser.add_argument("peers", type=Path, help="a CSV file with row, label, peer and ms")
    given = parser.parse_args()

    bench = json.loads(given.bench.read_text(encoding="utf-8"))
    times = {row["name"]: row["ms"] for row in bench["rows"] if "ms" in row}
    print(*draw(read_bars(times, given.peers), bench["device"]["name"]), sep="\n")


if __name__ == "__main__":
    main()
