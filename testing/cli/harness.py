"""Runs the command in a scratch folder, on small files whose answers are known."""

import json
import math
import shlex
import subprocess
import tempfile
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Facts = dict[str, Any]
Point = tuple[float, float, float]
Formula = Callable[[float, float, float], float | Point]
Values = Sequence[float | Point]

HEADER = "# vtk DataFile Version 3.0\ntest\nASCII\n"
VERTEX, POLYLINE, TRIANGLE, POLYGON, QUAD = 1, 4, 5, 7, 9


def numbers(values: Values) -> str:
    return "\n".join(" ".join(map(str, v)) if isinstance(v, tuple) else str(v) for v in values) + "\n"


def attributes(section: str, fields: dict[str, Values], kind: str = "double") -> str:
    text = ""
    for name, values in fields.items():
        text = text or f"{section} {len(values)}\nFIELD fields {len(fields)}\n"
        text += f"{name} {3 if isinstance(values[0], tuple) else 1} {len(values)} {kind}\n{numbers(values)}"
    return text


def field(facts: Facts, name: str) -> Facts:
    found: Facts = next(each for each in facts["fields"] if each["name"] == name)
    return found


def radius(x: float, y: float, z: float) -> float:
    return math.hypot(x, y, z)


class Case(unittest.TestCase):
    command = ""
    device = ""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write_cube(
        self, points: dict[str, Formula], cells: dict[str, Formula] | None = None, kind: str = "double"
    ) -> None:
        """Makes cube.vtk: 16 cells each way, from -1 to 1."""

        def sample(formulas: dict[str, Formula], axis: list[float]) -> dict[str, Values]:
            return {
                name: [f(x, y, z) for z in axis for y in axis for x in axis] for name, f in formulas.items()
            }

        axis = [i / 8 - 1 for i in range(17)]
        (self.folder / "cube.vtk").write_text(
            f"{HEADER}DATASET STRUCTURED_POINTS\nDIMENSIONS 17 17 17\n"
            "ORIGIN -1 -1 -1\nSPACING .125 .125 .125\n"
            + attributes("POINT_DATA", sample(points, axis), kind)
            + attributes("CELL_DATA", sample(cells or {}, [x + 1 / 16 for x in axis[:-1]]), kind)
        )

    def write_mesh(
        self, points: Sequence[Point], cells: Sequence[tuple[int, Sequence[int]]], fields: str = ""
    ) -> None:
        """Makes mesh.vtk, from each cell's shape and points."""
        lists = "".join(f"{len(ids)} {' '.join(map(str, ids))}\n" for _, ids in cells)
        (self.folder / "mesh.vtk").write_text(
            f"{HEADER}DATASET UNSTRUCTURED_GRID\nPOINTS {len(points)} double\n{numbers(points)}"
            f"CELLS {len(cells)} {len(lists.split())}\n{lists}"
            f"CELL_TYPES {len(cells)}\n{numbers([shape for shape, _ in cells])}{fields}"
        )

    def write_index(self, name: str, steps: dict[float, str]) -> None:
        entries = "".join(f'<DataSet timestep="{time}" file="{file}"/>' for time, file in steps.items())
        (self.folder / name).write_text(
            f'<VTKFile type="Collection"><Collection>{entries}</Collection></VTKFile>'
        )

    def call(self, line: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.command, *shlex.split(line)], cwd=self.folder, capture_output=True, text=True
        )

    def facts(self, line: str, device: str = "") -> Facts:
        done = self.call(f"{line} --json --device {device or self.device}")
        self.assertEqual(done.returncode, 0, done.stderr)
        facts: Facts = json.loads(done.stdout)
        return facts

    def assert_fails(self, line: str, cause: str, status: int = 1) -> None:
        done = self.call(f"{line} --device {self.device}")
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(cause, done.stderr)

    def assert_near(self, got: Sequence[float], want: Sequence[float], slack: float = 1e-6) -> None:
        self.assertTrue(
            all(abs(g - w) <= slack for g, w in zip(got, want, strict=True)), f"{got} is not {want}"
        )
