"""Runs the commands of docs/recipes.md, and checks what that page says of their results."""

import csv
import math
import os
import re
import runpy
import shlex
import shutil
import struct
import subprocess
import sys
from collections import Counter
from pathlib import Path

from harness import Case, Facts, field
from pictures import decode, inked

ROOT = Path(__file__).resolve().parent.parent.parent
FORMULAS = runpy.run_path(str(ROOT / "examples/make_data.py"))


class Recipe(Case):
    def follow(self, heading: str) -> dict[str, Facts]:
        """Returns each command's report, by the file that it writes."""
        section = (ROOT / "docs/recipes.md").read_text().split(f"## {heading}\n")[1]
        reports = {}
        for line in section.split("```sh\n")[1].split("```")[0].splitlines():
            program, *words = shlex.split(re.sub(r"--size \S+", "--size 200x150 --samples 1", line))
            if program == "python3":
                subprocess.run([sys.executable, ROOT / words[0], *words[1:]], cwd=self.folder, check=True)
            else:
                self.assertEqual(program, "vtkmlike")
                reports[words[2]] = self.facts(shlex.join(words))
        return reports

    def assert_drawn(self, name: str, colours: int) -> None:
        picture = decode((self.folder / name).read_bytes())
        self.assertGreater(len({picture[y][x] for x, y in inked(picture)}), colours)

    def read_columns(self, name: str) -> dict[str, list[float]]:
        with (self.folder / name).open(newline="") as file:
            return {name: list(map(float, texts)) for name, *texts in zip(*csv.reader(file), strict=True)}


class Head(Recipe):
    def test_the_surface_is_printable(self) -> None:
        if not (shared := os.environ.get("VTKMLIKE_SHARED_DIR")):
            self.skipTest("the scan is in VTKMLIKE_SHARED_DIR, which is not set")
        for name in ["HeadMRVolume.mhd", "HeadMRVolume.raw"]:
            shutil.copyfile(Path(shared, "data", name), self.folder / name)
        reports = self.follow("From a scan to a printable surface")
        self.assertGreater(reports["head.vtp"]["found"], 1)
        self.assertGreater(reports["head.vtp"]["triangles"], 20000)

        # As a slicer reads it: corners are the same if their floats are.
        records = struct.iter_unpack("<12fH", (self.folder / "head.stl").read_bytes()[84:])
        triangles = [(r[3:6], r[6:9], r[9:12]) for r in records]
        self.assertTrue(19990 <= len(triangles) <= 20000)
        fans: dict[object, dict[object, object]] = {}
        edges: Counter[object] = Counter()
        for a, b, c in triangles:
            for point, first, second in [(a, b, c), (b, c, a), (c, a, b)]:
                fans.setdefault(point, {})[first] = second
                edges[point, first] += 1
        self.assertEqual(set(edges.values()), {1})
        for fan in fans.values():
            rim = [next(iter(fan))]
            while fan[rim[-1]] != rim[0]:
                rim.append(fan[rim[-1]])
            self.assertEqual(len(rim), len(fan))
        reached = {next(iter(fans))}
        front = set(reached)
        while front := {other for point in front for other in fans[point]} - reached:
            reached |= front
        self.assertEqual(len(reached), len(fans))
        volume = sum(
            a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) / 6 for a, b, c in triangles for i in range(3)
        )
        self.assert_near([volume / reports["head.vtp"]["enclosed_volume"]], [1], 0.02)
        self.assertGreater(volume, 0)
        self.assert_drawn("head.png", 50)


class Flow(Recipe):
    def test_vortices_flux_plot_and_paths(self) -> None:
        reports = self.follow("A flow over time")
        self.assertEqual(len(reports["vortices.png"]["outputs"]), 11)
        self.assert_drawn("vortices_0005.png", 200)
        self.assert_drawn("paths.png", 200)

        # The contour lies where the formula's Q-criterion has its value.
        self.facts("probe speed.pvd on.csv --time last --mesh vortices_000010.vtu --field speed")
        on = self.read_columns("on.csv")
        points = list(zip(on["x"], on["y"], on["z"], strict=True))
        self.assertGreater(len(points), 500)
        velocity = FORMULAS["velocity"]
        misses = []
        for point, speed in zip(points, on["speed"], strict=True):
            here = velocity(*point, 2.5)
            near = [velocity(*(point[i] + 1e-6 * (i == j) for i in range(3)), 2.5) for j in range(3)]
            slopes = [[(near[j][i] - here[i]) / 1e-6 for j in range(3)] for i in range(3)]
            misses.append(
                abs(sum(slopes[i][j] * slopes[j][i] for i in range(3) for j in range(3)) / -2 - 0.8)
            )
            self.assert_near([speed], [math.hypot(*here)], 0.06)
        self.assertLess(sum(misses) / len(misses), 0.25)

        flux = self.read_columns("flux.csv")
        self.assertEqual(flux["time"], [step / 4 for step in range(11)])
        self.assert_near(flux["flux"], [25] * 11, 0.03)
        axis = self.read_columns("axis.csv")
        self.assert_near(axis["speed"], [velocity(x, 0, 0, 1)[0] for x in axis["distance"]], 1e-5)
        self.assert_near(max(zip(axis["speed"], axis["x"], strict=True)), [3.4, 2.5], 1e-5)

        # A particle keeps the ring's stream function, but for the interpolation between points and steps.
        self.assertEqual(reports["paths.vtp"]["cells"], 30)
        self.facts("probe paths.vtp paths.csv --mesh paths.vtp --field time")
        paths = self.read_columns("paths.csv")
        start, drifts = 0.0, []
        for x, y, z, time in zip(*(paths[key] for key in ["x", "y", "z", "time"]), strict=True):
            value = FORMULAS["ring_stream_function"](x, y, z, time)
            start = value if time == 0 else start
            drifts.append(abs(value - start))
        self.assertEqual([paths["time"].count(0), max(paths["time"])], [30, 2.5])
        self.assertLess(max(drifts), 0.02)


class Beam(Recipe):
    def test_the_stress_and_the_shape_are_those_of_beam_theory(self) -> None:
        reports = self.follow("Stress in a finite-element model")
        self.assertEqual(reports["mises.vtu"]["cut"]["quadratic tetrahedron"]["cells"], 1620)
        self.assert_near(
            [reports["mises.vtu"]["volume"], field(reports["mises.vtu"], "mises")["max"]], [0.01, 180]
        )
        self.facts("probe mises.vtu middle.csv --point .5,0,0 --field mises")
        self.assert_near(self.read_columns("middle.csv")["mises"], [math.sqrt(3) * 1.5 * 3e4 / 0.01 / 1e6])
        self.assert_near([reports["bent.vtu"]["bounds"][4]], [-0.05 - 30 * 3e4 / (3 * 210e9 * 1e-4 / 12)])
        self.assert_near([reports["cut.vtu"]["volume"] / reports["bent.vtu"]["volume"]], [0.5], 1e-3)
        self.assertEqual(reports["beam.png"]["field"], "mises")
        self.assert_near(reports["beam.png"]["range"][1:], [180])
        self.assert_drawn("beam.png", 200)
