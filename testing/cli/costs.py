"""Thin, slanting cells cost about what the same cells do along an axis."""

import math
import resource

from harness import TRIANGLE, Case, Facts, Point, attributes


class Costs(Case):
    def write_slats(self, count: int, angle: float) -> None:
        """Makes mesh.vtk: a turned unit square of thin triangles, with a flow across them."""

        def turn(x: float, y: float) -> Point:
            return (x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle), 0)

        points = [turn(i / count, y) for i in range(count + 1) for y in (0, 1)]
        cells = [(TRIANGLE, [i, i + 2 - i % 2, i + 1 + i % 2]) for i in range(2 * count)]
        self.write_mesh(points, cells, attributes("POINT_DATA", {"u": [turn(1, 0)] * len(points)}))

    def measure(self, line: str) -> tuple[float, Facts]:
        """The command's processor time, which other work on the machine hardly changes, and its report."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        facts = self.facts(line)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, facts

    def test_drawing(self) -> None:
        times = []
        for angle in [0, math.pi / 4]:
            self.write_slats(1500, angle)
            times.append(self.measure("render mesh.vtk out.png --size 300x300 --view z --up y")[0])
        self.assertLess(times[1], 4 * times[0] + 0.2)

    def test_tracing(self) -> None:
        times = []
        for angle in [0, math.pi / 4]:
            self.write_slats(2000, angle)
            middle = f"{(math.cos(angle) - math.sin(angle)) / 2},{(math.cos(angle) + math.sin(angle)) / 2},0"
            time, facts = self.measure(f"streamlines mesh.vtk out.vtp --seed {middle}")
            self.assertEqual(facts["endings"], {"left": 2})
            self.assert_near([facts["length"]], [1], 1e-4)
            times.append(time)
        self.assertLess(times[1], 4 * times[0] + 0.2)
