"""Puts tables into docs/benchmarks.md, and derives the summary and the README's headline from that page.

Each generated text stands between the lines `<!-- measured: NAME -->` and `<!-- end -->`.
"""

import re
from pathlib import Path

from chart import draw_chart
from tables import FAILED, MISSED, number, to_markdown

ROOT = Path(__file__).resolve().parents[1]
TABLES = ROOT / "docs/benchmarks.md"
SUMMARY = ROOT / "docs/performance.md"
BLOCK = r"(<!-- measured: ({}) -->\n)(.*?)(<!-- end -->)"

# The jobs of the headline and the chart: their titles in the tables, and in full.
HEADLINE = {
    "7-point stencil, 512^3 float": "7-point stencil",
    "contour, 512^3 float": "contour, without normals",
    "contour with normals and the field": "contour, with normals and the field",
    "threshold, to explicit cells": "threshold",
    "cell average": "cell average",
    "histogram, 256 bins": "histogram",
}
# What the summary counts: each topic's heading, and its parts for the GPU and the host.
TOPICS = {
    "Kernels and the main filters": ("cuda", "host"),
    "Solver loops": ("solvers-cuda", "solvers-host"),
    "All filters": ("filters-cuda", "filters-host"),
    "Pictures": ("pictures-cuda", "pictures-host"),
}


def write_block(page: Path, name: str, text: str) -> None:
    def replace(found: re.Match[str]) -> str:
        return f"{found[1]}{text}\n{found[4]}"

    changed, count = re.subn(BLOCK.format(name), replace, page.read_text(), flags=re.DOTALL)
    if count != 1:
        raise SystemExit(f"{page} has no place for {name}.")
    page.write_text(changed)


def read_headline(table: str) -> dict[str, tuple[float, float]]:
    """Each headline job's milliseconds on its slowest device, and its speed as a multiple of Viskores'."""
    rows = re.findall(r"^\| (.*?) \| ([\d. /]+) \|[^|]*viskores ([\d.]+)", table, flags=re.MULTILINE)
    times = {job: (max(map(float, ours.split("/"))), float(peer)) for job, ours, peer in rows}
    return {HEADLINE[job]: (ours, peer / ours) for job, (ours, peer) in times.items() if job in HEADLINE}


def count_met(table: str) -> str:
    """Of the rows that have a target, and whose peer was run."""
    header, *rows = [line.split("|") for line in table.splitlines() if line.startswith("| ")] or [["target"]]
    column = next(place for place, title in enumerate(header) if "target" in title)
    targeted = ["|".join(row) for row in rows if row[column].strip() and not row[column].startswith(" none")]
    unmet = [row for row in targeted if MISSED in row or FAILED in row]
    met = [row for row in targeted if row not in unmet and "not run" not in row and "(?)" not in row]
    return f"{len(met)} of {len(met) + len(unmet)}"


def summarize() -> None:
    found = re.findall(BLOCK.format(r"[\w-]+"), TABLES.read_text(), flags=re.DOTALL)
    tables = {name: text for _, name, text, _ in found}
    card = re.findall(r"NVIDIA (\w+)|$", tables["cuda"])[0] or "GPU"
    cores = re.findall(r"\d+ cores|$", tables["host"])[0] or "host"
    machines = {card: read_headline(tables["cuda"]), cores: read_headline(tables["host"])}

    def describe(figures: tuple[float, float] | None) -> list[str]:
        return [number(figures[0]), f"{figures[1]:.{int(figures[1] < 10)}f}"] if figures else ["-", "-"]

    header = ["job", *(text for name in machines for text in (f"{name}, ms", "times as fast as Viskores"))]
    rows = [
        [job, *(cell for jobs in machines.values() for cell in describe(jobs.get(job)))]
        for job in HEADLINE.values()
    ]
    write_block(ROOT / "README.md", "headline", to_markdown(header, rows))
    speedups = {name: {job: ratio for job, (_, ratio) in jobs.items()} for name, jobs in machines.items()}
    SUMMARY.with_suffix(".svg").write_text(draw_chart(speedups))
    counts = [
        [
            f"[{topic}](benchmarks.md#{topic.lower().replace(' ', '-')})",
            *(count_met(tables[p]) for p in parts),
        ]
        for topic, parts in TOPICS.items()
    ]
    write_block(SUMMARY, "targets", to_markdown(["jobs that meet every target", *machines], counts))


def write_table(part: str, text: str) -> None:
    write_block(TABLES, part, text)
    summarize()
