"""Sets results beside their targets, as Markdown. Several runs of one job share a row."""

from collections.abc import Iterable

from measure import Results
from targets import Limit, Target

COPIED_BYTES = 2 * 2**30
AWKWARD_EXTRA = 0.15
MISSED = "**missed**"
FAILED = "**failed**"


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def join(texts: Iterable[str]) -> str:
    """One text for each run, or one for all if they agree."""
    return " / ".join(dict.fromkeys(texts))


def mark(text: str, is_met: bool) -> str:
    return text if is_met else f"{text} {MISSED}"


def to_markdown(header: list[str], rows: list[list[str]]) -> str:
    """Empty if there are no rows."""
    lines = [f"| {' | '.join(cells)} |" for cells in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]]) if rows else ""


def get_times(target: Target, results: Results) -> dict[str, float]:
    """Each variant's time at the round size."""
    times = {
        key[2]: value[0] / target.rounds
        for key, value in results.items()
        if key[:2] == (target.problem, "round")
    }
    if target.moved_bytes and ("copy", "round", "hand") in results:
        items = results[target.problem, "round", "vtkmlike"][1]
        times["copy"] = results["copy", "round", "hand"][0] * target.moved_bytes * items / COPIED_BYTES
    return times


def judge(limit: Limit, runs: list[dict[str, float]]) -> str:
    if limit.other and limit.other not in runs[0]:
        return f"{limit.other} not run"
    figures = [limit.figure(times["vtkmlike"], times.get(limit.other, 0)) for times in runs]
    return mark(limit.text.format(join(map(number, figures))), all(map(limit.is_met, figures)))


def judge_awkward(problem: str, runs: list[Results]) -> str:
    def per_item(results: Results, size: str) -> float:
        milliseconds, items = results[problem, size, "vtkmlike"]
        return milliseconds / items

    if (problem, "awkward", "vtkmlike") not in runs[0]:
        return "-"
    extras = [per_item(results, "awkward") / per_item(results, "round") - 1 for results in runs]
    return mark(join(f"{extra:+.0%}" for extra in extras), max(extras) <= AWKWARD_EXTRA)


def make_row(target: Target, runs: list[Results]) -> list[str]:
    times = [get_times(target, results) for results in runs]
    cells = {name: join(number(run[name]) for run in times) for name in sorted(times[0])}
    ours = cells.pop("vtkmlike")
    beside = ", ".join(f"{name} {cell}" for name, cell in cells.items())
    verdicts = "; ".join(judge(limit, times) for limit in target.limits)
    return [target.title, ours, beside, verdicts, judge_awkward(target.problem, runs)]


def make_table(targets: list[Target], runs: dict[str, Results]) -> str:
    """`runs` is keyed by device. The table is empty if none of the targets' problems was run."""
    rows = [
        make_row(target, list(runs.values()))
        for target in targets
        if runs and all((target.problem, "round", "vtkmlike") in results for results in runs.values())
    ]
    header = ["job", f"{join(runs)}, ms", "beside it, ms", "ratio (target)", "awkward size"]
    columns = len(header) if any(row[-1] != "-" for row in rows) else len(header) - 1
    return to_markdown(header[:columns], [row[:columns] for row in rows])
