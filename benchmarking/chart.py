"""Draws the chart of docs/performance.md."""

import html
import math

COLOURS = ("#2a7f3f", "#2f62ad")


def draw_chart(series: dict[str, dict[str, float]]) -> str:
    """An SVG of how many times as fast as Viskores each machine's jobs are, on a logarithmic scale."""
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
        shapes.append(text(left - 12, top + group * (row + 0.5) - 2, job, "end"))
    for place, (title, ratios) in enumerate(series.items()):
        colour = COLOURS[place]
        shapes += [box(left + 130 * place, 32, 10, 10, colour), text(left + 130 * place + 15, 41, title)]
        for job, ratio in ratios.items():
            y, length = top + group * jobs.index(job) + bar * place, decade * math.log10(ratio)
            shapes.append(box(left + min(length, 0), y, abs(length), bar - 2, colour))
            shapes.append(text(left + max(length, 0) + 4, y + 10, f"{ratio:.{int(ratio < 10)}f}"))
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom + 26}"'
    lines = [f'{start} font-family="sans-serif" font-size="12">', *shapes, "</svg>", ""]
    return "\n".join(lines)
