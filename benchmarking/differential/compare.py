"""Runs the differential test's two programs, and fails unless they differ just as expected.py says."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from differences import compare_results
from expected import EXPECTED

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "porting.md"


def run(program: str, prefix: str) -> Iterator[tuple[str, Any]]:
    """Yields each case's name and result."""
    command = [program, prefix]
    output = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, check=True)
    lines = output.stdout.splitlines()
    return zip(lines[::2], map(json.loads, lines[1::2]), strict=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", help="the program built against vtkmlike")
    parser.add_argument("peer", help="the program built against Viskores")
    parser.add_argument("--filter", default="", help="run only this filter or source")
    parser.add_argument("--verbose", action="store_true", help="print the expected differences too")
    args = parser.parse_args()

    prefix = args.filter and args.filter + "/"
    manual = MANUAL.read_text()
    problems = [f"The manual has no row: {topic}" for topic in EXPECTED if f"\n| {topic} |" not in manual]
    # One for each aspect of each pattern, so that none can outlive its difference behind another.
    expected = {
        (f"{name}/{mesh}/*{option}*", aspect)
        for entries in EXPECTED.values()
        for names, meshes, option, aspects in entries
        for name in names.split()
        for mesh in meshes.split()
        for aspect in aspects.split()
        if args.filter in ("", name)
    }
    unseen = set(expected)

    cases = equal = 0
    for (case, ours), (peer_case, peer) in zip(run(args.ours, prefix), run(args.peer, prefix), strict=True):
        if case != peer_case:
            sys.exit(f"The programs have different cases: {case} and {peer_case}.")
        differences = list(compare_results(ours, peer))
        cases += 1
        equal += not differences
        for aspect, detail in differences:
            matches = {e for e in expected if fnmatchcase(aspect, e[1]) and fnmatchcase(case, e[0])}
            unseen -= matches
            if not matches:
                problems.append(f"Unexpected: {case}: {aspect}: {detail}")
            elif args.verbose:
                print(f"Expected: {case}: {aspect}: {detail}")

    problems += [f"Gone: {pattern}: {aspect}" for pattern, aspect in sorted(unseen)]
    print(*problems, f"{cases} cases, {equal} with equal results, {len(problems)} problems.", sep="\n")
    return 1 if problems or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
