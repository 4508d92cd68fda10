"""Compare what the library reads from each shared data file with VTK's answers.

Usage: shared_data.py PROBE SHARED
"""

import json
import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any


def parse_facts(text: str) -> dict[str, Any]:
    counts, bounds, *lines = text.splitlines()
    points, cells = map(int, counts.split())
    fields = []
    for line in lines:
        owner, *numbers, name = line.split(" ", 5)
        summary = dict(zip(["components", "min", "max", "sum"], map(float, numbers), strict=True))
        fields.append({"association": owner, "name": name, **summary})
    return {"points": points, "cells": cells, "bounds": [*map(float, bounds.split())], "fields": fields}


def main() -> int:
    probe, shared = sys.argv[1:]
    checker = runpy.run_path(f"{shared}/tools/check-files")
    expected = json.loads(Path(shared, "data/expected.json").read_text())
    del expected["_vtk"]
    agreeing = 0
    for name, want in expected.items():
        done = subprocess.run([probe, f"{shared}/data/{name}"], capture_output=True, text=True)
        if done.returncode == 0:
            is_named = Path(name).suffix not in checker["UNNAMED_FIELD"]
            faults = list(checker["reading_faults"](parse_facts(done.stdout), want, is_named))
        else:
            faults = [f"status {done.returncode}: {done.stderr}"]
        agreeing += not faults
        for fault in faults:
            print(f"{name}: {fault}")
    print(f"{agreeing} of {len(expected)} files agree with VTK")
    return int(agreeing < len(expected))


if __name__ == "__main__":
    sys.exit(main())
