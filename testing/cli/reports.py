"""What the command prints, and where."""

import math
import os
import pty
import re
import shlex
import subprocess

from harness import POLYLINE, QUAD, TRIANGLE, VERTEX, Case, attributes, field, radius


class Reports(Case):
    def test_it_says_what_was_cut(self) -> None:
        points = [(0, 0, 0), (2, 0, 0), (0, 2, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
        self.write_mesh(points, [(22, range(6)), (VERTEX, [0])], attributes("CELL_DATA", {"c": [1, 2]}))
        facts = self.facts("info mesh.vtk")
        self.assertEqual(facts["cut"], {"quadratic triangle": {"cells": 1, "parts": 4}})
        self.assertEqual(
            (facts["cells"], facts["area"], field(facts, "vtkOriginalCellIds")["sum"]), (5, 2, 1)
        )
        self.assertRegex(self.call("info mesh.vtk").stdout, r"\ncut +quadratic triangle: 1 into 4\n")
        self.assertEqual(self.facts("threshold mesh.vtk out.vtu --max 1")["field"], "c")
        self.assertNotIn("cut", self.facts("info out.vtu"))

    def test_info_describes_a_grid(self) -> None:
        self.write_cube({"v": lambda x, y, z: (x, 2 * y, 3)}, {"c": lambda x, y, z: 2})
        facts = self.facts("info cube.vtk")
        self.assertEqual([facts["points"], facts["cells"], facts["dimensions"]], [17**3, 16**3, [17] * 3])
        self.assertEqual([facts["shapes"], facts["bounds"]], [{"hexahedron": 16**3}, [-1, 1] * 3])
        keys = ["name", "association", "type", "components", "min", "max", "sum", "non_finite"]
        self.assertCountEqual(
            [[each[key] for key in keys] for each in facts["fields"]],
            [
                ["v", "point", "Float64", 3, -2, 3, 3 * 17**3, 0],
                ["c", "cell", "Float64", 1, 2, 2, 2 * 16**3, 0],
            ],
        )

    def test_info_gives_each_components_range(self) -> None:
        self.write_cube({"v": lambda x, y, z: (x, 2 * y, math.nan), "s": lambda x, y, z: z})
        facts = self.facts("info cube.vtk")
        self.assertEqual(field(facts, "v")["component_ranges"], [[-1, 1], [-2, 2], [None, None]])
        self.assertEqual(field(facts, "s")["component_ranges"], [[-1, 1]])
        self.assertRegex(
            self.call("info cube.vtk").stdout, r"\n  0 +-1 to 1\n  1 +-2 to 2\n  2 +none +and 4913"
        )

    def test_info_names_a_scans_space(self) -> None:
        header = "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2 1 1\nencoding: ascii\n"
        space = "space: LPS\nspace directions: (1,0,0) (0,1,0) (0,0,1)\n"
        (self.folder / "scan.nrrd").write_text(f"{header}{space}\n1 2")
        (self.folder / "plain.nrrd").write_text(f"{header}\n1 2")
        self.assertEqual(self.facts("info scan.nrrd")["anatomical_space"], "left-posterior-superior")
        self.assertRegex(self.call("info scan.nrrd").stdout, r"anatomical_space +left-posterior-superior\n")
        self.assertIsNone(self.facts("info plain.nrrd")["anatomical_space"])

    def test_info_measures_mixed_cells_and_counts_what_is_not_finite(self) -> None:
        self.write_mesh(
            [(0, 0, 0), (3, 0, 0), (3, 4, 0), (0, 4, 0)],
            [(QUAD, [0, 1, 2, 3]), (TRIANGLE, [0, 1, 2]), (POLYLINE, [0, 1, 3])],
            attributes("POINT_DATA", {"some": [1, math.nan, math.inf, 2], "none": [math.nan] * 4}),
        )
        facts = self.facts("info mesh.vtk")
        self.assertEqual(facts["shapes"], {"quad": 1, "triangle": 1, "polyline": 1})
        self.assertEqual(
            [facts[key] for key in ["triangles", "area", "length", "dimensions"]], [1, 18, 8, None]
        )
        self.assertEqual(
            [field(facts, "some")[key] for key in ["min", "max", "sum", "non_finite"]], [1, 2, 3, 2]
        )
        self.assertIsNone(field(facts, "none")["min"])

    def test_text_is_a_table_and_hides_control_characters(self) -> None:
        self.write_cube({"a%1Bb": lambda x, y, z: x})
        done = self.call("info cube.vtk")
        self.assertRegex(done.stdout, r"points +4913 \(17 x 17 x 17\)\n")
        self.assertRegex(done.stdout, r"a\?b +point +Float64 +1 +-1 to 1\n")
        self.assertEqual(done.stderr, "")

    def test_no_name_steers_the_terminal(self) -> None:
        # A C1 control, also as a lone byte and in an overlong form; an override; an isolate; a letter.
        self.write_cube({"a%C2%9Bb%9Bc%E0%82%9Bd%E2%80%AEe%E2%81%A6%C3%A9": lambda x, y, z: x})
        for line in ["info cube.vtk", "histogram cube.vtk --field absent"]:
            done = self.call(line)
            self.assertRegex(done.stdout + done.stderr, r"a\?b\?c\?+d\?e\?\xe9")
        self.assertTrue(self.call("info cube.vtk --json").stdout.isascii())
        self.assertIn('"a?b"', self.call("a\u202eb").stderr)

    def test_convert_keeps_the_data_in_every_form(self) -> None:
        self.write_cube({"r": radius})
        fields = self.facts("info cube.vtk")["fields"]
        for output in ["raw.vti", "text.vti --ascii", "small.vti --compress", "cells.vtu", "old.vtk"]:
            self.facts(f"convert cube.vtk {output}")
            self.assertEqual(self.facts(f"info {output.split()[0]}")["fields"], fields)
        self.assertIn('format="ascii"', (self.folder / "text.vti").read_text())
        self.assertLess(
            (self.folder / "small.vti").stat().st_size, (self.folder / "raw.vti").stat().st_size / 2
        )

    def test_timings_come_on_request(self) -> None:
        self.write_cube({"r": radius})
        self.assertNotIn("timings", self.facts("contour cube.vtk out.vtp --value .5"))
        timings = self.facts("contour cube.vtk out.vtp --value .5 --timings")["timings"]
        self.assertEqual(list(timings), ["read", "contour", "write", "describe"])
        self.assertGreater(min(timings.values()), 0)

    def test_a_small_job_gets_the_first_host_device(self) -> None:
        available = [each for each in self.facts("devices --threads 3")["devices"] if each["available"]]
        self.assertEqual(available[-1]["name"], "serial")
        for each in self.facts("devices")["devices"]:
            self.assertEqual(each["available"], each["problem"] == "")
        for each in available:
            self.assertEqual(each["threads"], 3 if each["name"] in ["tbb", "openmp"] else 1)
        first = next(each["name"] for each in available if each["name"] != "cuda")
        self.write_cube({"r": radius})
        for line in ["devices", "contour cube.vtk out.vtp --value .5"]:
            self.assertRegex(self.call(line).stdout, f"^device +{first}\n")

    def test_a_long_job_gets_the_gpu_only_if_there_is_one(self) -> None:
        available = [each["name"] for each in self.facts("devices")["devices"] if each["available"]]
        self.write_cube({"r": radius})
        done = self.call("render cube.vtk out.png --size 1600x1600 --zoom 0.1 --threads 1")
        self.assertRegex(done.stdout, f"^device +{available[0]}\n")

    def test_a_terminal_gets_a_progress_bar_for_long_work(self) -> None:
        self.write_cube({"r": radius})
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        line = shlex.split("render cube.vtk out.png --size 2000x2000 --zoom 2 --device serial")
        with subprocess.Popen([self.command, *line], cwd=self.folder, stderr=theirs) as process:
            os.close(theirs)
            shown = ""
            while not re.search(r"\rrender.*\]", shown):
                shown += os.read(ours, 4096).decode()
            process.kill()
        self.assertRegex(shown, r"\rrender +\[ *#+ *\]")
