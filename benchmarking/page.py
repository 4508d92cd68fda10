"""Keeps the tables of docs/performance.md, and draws its chart from them."""

import html
import math
import re
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs/performance.md"
END = "<!-- end of the measured sections -->"
CHARTED = ("`z =", "7-point stencil,", "contour, 512", "contour with", "threshold,", "cell av", "histogram")
COLOURS = ("#2a7f3f", "#2f62ad", "#b5651d", "#777777")


def read_sections() -> dict[str, str]:
    parts = re.split(r"^### (.*)\n", PAGE.read_text().partition(END)[0], flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def write_section(title: str, body: str) -> None:
    """Replaces the section of that title, or adds it."""
    sections = read_sections() | {title: f"\n{body}\n\n"}
    before, _, after = PAGE.read_text().partition(END)
    measured = "".join(f"### {name}\n{text}" for name, text in sections.items())
    PAGE.write_text(before.partition("### ")[0] + measured + END + after)


def read_speedups(section: str) -> dict[str, float]:
    """How many times as fast as Viskores each job's slower run is."""
    rows = re.findall(r"^\| (.*?) \| ([\d. /]+) \|[^|]*viskores ([\d.]+)", section, flags=re.MULTILINE)
    return {job: float(peer) / max(map(float, ours.split("/"))) for job, ours, peer in rows}


def draw_chart() -> None:
    """Bars on a logarithmic scale, which start where both are equally fast."""
    series = {
        title: {job: ratio for job, ratio in read_speedups(text).items() if job.startswith(CHARTED)}
        for title, text in read_sections().items()
    }
    series = {title: ratios for title, ratios in series.items() if ratios}
    jobs = list(dict.fromkeys(job for ratios in series.values() for job in ratios))
    left, top, bar, decade = 250, 60, 14, 190
    group = bar * len(series) + 12
    bottom = top + group * len(jobs)

    def text(x: float, y: float, words: str, anchor: str = "start") -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{html.escape(words)}</text>'

    def box(x: float, y: float, width: float, height: float, colour: str) -> str:
        return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'

    shapes = [box(0, 0, 760, bottom + 26, "white"), text(left, 20, "Times as fast as Viskores")]
    for tick in (1, 3, 10, 30, 100):
        x = left + decade * math.log10(tick)
        shapes += [box(x, top - 6, 1, bottom - top, "#ddd"), text(x, bottom + 12, str(tick), "middle")]
    for row, job in enumerate(jobs):
        shapes.append(text(left - 12, top + group * (row + 0.5) - 2, job.replace("`", ""), "end"))
    for place, (title, ratios) in enumerate(series.items()):
        colour = COLOURS[place % len(COLOURS)]
        shapes += [box(left + 130 * place, 32, 10, 10, colour), text(left + 130 * place + 15, 41, title)]
        for job, ratio in ratios.items():
            y, length = top + group * jobs.index(job) + bar * place, decade * math.log10(ratio)
            shapes.append(box(left + min(length, 0), y, abs(length), bar - 2, colour))
            shapes.append(text(left + max(length, 0) + 4, y + 10, f"{ratio:.{int(ratio < 10)}f}"))
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom + 26}"'
    lines = [f'{start} font-family="sans-serif" font-size="12">', *shapes, "</svg>", ""]
    PAGE.with_suffix(".svg").write_text("\n".join(lines))
