"""What the tests of the command share. Their first two arguments are MPIEXEC and VTKMLIKE."""

import json
import math
import struct
import subprocess
import sys
from pathlib import Path
from typing import Any

MPIEXEC = sys.argv.pop(1)
COMMAND = sys.argv.pop(1)
SIZE = (21, 18, 15)


def start(ranks: int, *words: object) -> subprocess.CompletedProcess[str]:
    """With no ranks, there is no launcher."""
    launcher = [MPIEXEC, "-n", str(ranks)] if ranks else []
    line = [*launcher, COMMAND, *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, timeout=120, stdin=subprocess.DEVNULL)


def report(ranks: int, *words: object) -> Any:
    done = start(ranks, *words, "--json")
    if done.returncode != 0:
        raise AssertionError(done.stderr)
    return json.loads(done.stdout)


def write_ball(folder: Path) -> Path:
    """A raw volume of the distance, in points, from a place near its middle."""
    points = ((i, j, k) for k in range(SIZE[2]) for j in range(SIZE[1]) for i in range(SIZE[0]))
    values = [math.dist(point, (10.2, 8.4, 7.1)) for point in points]
    (folder / "ball.raw").write_bytes(struct.pack(f"<{len(values)}f", *values))
    header = folder / "ball.nhdr"
    header.write_text(
        f"NRRD0005\ntype: float\ndimension: 3\nsizes: {SIZE[0]} {SIZE[1]} {SIZE[2]}\nspacings: 0.1 0.3 0.7\n"
        "axis mins: 1 -2 3\nendian: little\nencoding: raw\ndata file: ball.raw\n"
    )
    return header
