"""Series and blocks as inputs, and series as outputs."""

import json
import math

from harness import QUAD, Case, attributes, field, radius
from pictures import BARE, SQUARE, decode, inked


class Series(Case):
    def write_squares(self) -> None:
        """Makes in.pvd, with sides of 1, 2 and 0.5 at the times 0, 0.5 and 2."""
        for step, size in enumerate([1, 2, 0.5]):
            points = [(x * size, y * size, 0.0) for x, y, _ in SQUARE]
            values = [0, step + 1, step + 1, 0]
            self.write_mesh(points, [(QUAD, range(4))], attributes("POINT_DATA", {"t": values}))
            (self.folder / "mesh.vtk").rename(self.folder / f"{step}.vtk")
        self.write_index("in.pvd", {0: "0.vtk", 0.5: "1.vtk", 2: "2.vtk"})

    def contents(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def assert_refused(self, line: str, cause: str, status: int = 1) -> None:
        before = self.contents()
        done = self.call(line)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(cause, done.stderr)
        self.assertEqual(self.contents(), before)

    def test_info_lists_the_times_and_reads_one_step(self) -> None:
        self.write_squares()
        (self.folder / "1.vtk").unlink()
        facts = self.facts("info in.pvd")
        self.assertEqual([facts[key] for key in ("steps", "times", "time", "area")], [3, [0, 0.5, 2], 0, 1])
        self.assertEqual(self.facts("info in.pvd --time last")["area"], 0.25)
        near = self.facts("histogram in.pvd --time 1.5")
        self.assertEqual([near["time"], near["edges"][-1]], [2, 3])
        self.assertIn("so the nearest is used, at 2.", near["warnings"][0])
        self.assertRegex(self.call("info in.pvd").stdout, "times +0, 0.5, 2\n")

    def test_a_series_gives_a_series(self) -> None:
        self.write_squares()
        for out in ["out.pvd", "out.vtp.pvd", "out.vtk.series"]:
            self.assertEqual(self.facts(f"clip in.pvd {out} --value 0.5")["times"], [0, 0.5, 2])
            areas = [self.facts(f"info {out} --time {time}")["area"] for time in (0, 0.5, 2)]
            self.assert_near(areas, [0.5, 3, 0.25 * 5 / 6])
        files = json.loads((self.folder / "out.vtk.series").read_text())["files"]
        self.assertEqual(files[1], {"name": "out_000001.vtk", "time": 0.5})
        warnings = self.facts("convert in.pvd out.stl.series")["warnings"]
        self.assertEqual([text.split(": ")[::2] for text in warnings], [["out_000000.stl", '"t".']])
        self.facts("convert in.pvd out.pvd --time 2")
        self.assertEqual(self.facts("info out.pvd")["times"], [2])
        self.assertEqual(len(list(self.folder.glob("out_*.vtu"))), 1)
        self.facts("convert in.pvd one.vtu --time 0.5")
        self.assertEqual(field(self.facts("info one.vtu"), "TimeValue")["sum"], 0.5)

    def test_the_first_step_chooses_for_all(self) -> None:
        self.write_squares()
        value = self.facts("contour in.pvd one.vtp --value auto --time first")["values"]
        self.assertEqual(self.facts("contour in.pvd out.pvd --value auto")["values"], value)
        facts = self.facts("slice in.pvd out.pvd --normal x")
        self.assertEqual(facts["origin"], [0.5, 0.5, 0])
        warnings = self.facts("contour in.pvd out.pvd --value 1.5")["warnings"]
        self.assertEqual([text[:41] for text in warnings], ["First at the time 0: The result is empty."])
        self.assertEqual(len(self.facts(f"render out.pvd lines.png {BARE}")["outputs"]), 3)

    def test_a_refusal_or_a_failure_changes_no_file(self) -> None:
        self.write_squares()
        self.facts("convert in.pvd out.pvd")
        self.assert_refused("convert in.pvd a.vtu", "3 steps, from 0 to 2. Choose one with --time, or write")
        self.assert_refused("histogram in.pvd", "Choose one with --time.")
        self.assert_refused("info in.pvd --time 3", "The series runs from 0 to 2.")
        self.assert_refused("info 0.vtk --time 0", "--time needs a series")
        self.assert_refused("render 0.vtk a.png --time 0", "--time needs a series")
        self.assert_refused("info in.pvd --time soon", "--time needs", 2)
        self.assert_refused("convert in.pvd a.series", "a mesh's extension and .series", 2)
        self.assert_refused("convert in.pvd in.pvd", "this is the input")
        self.assert_refused("convert in.pvd 1.vtk --time 0", "this is a part of the input")
        self.assert_refused("convert out_000001.vtu out.pvd", "would remove its file")
        self.write_mesh(SQUARE, [(QUAD, range(4))])
        self.write_index("bad.pvd", {0: "0.vtk", 7: "mesh.vtk"})
        self.assert_refused("contour bad.pvd out.pvd --value 0.5", "bad.pvd at the time 7: ")

    def test_blocks_are_listed_joined_and_chosen(self) -> None:
        self.write_squares()
        self.write_cube({"t": radius})
        (self.folder / "in.vtm").write_text(
            '<VTKFile type="vtkMultiBlockDataSet"><vtkMultiBlockDataSet>'
            '<DataSet name="air" file="cube.vtk"/><Block name="walls"><DataSet name="a" file="0.vtk"/>'
            '<DataSet name="b" file="1.vtk"/></Block></vtkMultiBlockDataSet></VTKFile>'
        )
        facts = self.facts("info in.vtm")
        self.assertEqual(facts["blocks"], ["air", "walls/a", "walls/b"])
        self.assert_near([facts["area"], facts["volume"], field(facts, "t")["max"]], [5, 8, 2])
        facts = self.facts("convert in.vtm out.vti --block air")
        self.assert_near([field(facts, "t")["max"]], [math.sqrt(3)])
        self.assertEqual(self.facts("convert --block walls/a --block walls/b in.vtm out.vtp")["area"], 5)
        line = f"render in.vtm a.png {BARE} --block walls/a --add in.vtm --block walls/b --as outline"
        self.assertEqual(self.facts(line)["range"], [0, 1])
        self.assert_refused("info in.vtm --block wall", 'The blocks are "air", "walls/a", "walls/b".')

    def test_a_series_is_drawn_as_its_files_are(self) -> None:
        self.write_squares()
        facts = self.facts(f"render in.pvd a.png {BARE}")
        self.assertEqual([facts["range"], facts["times"]], [[0, 3], [0, 0.5, 2]])
        others = self.facts(f"render 0.vtk 1.vtk 2.vtk b.png --series {BARE}")["outputs"]
        files = self.contents()
        self.assertEqual([files[name] for name in facts["outputs"]], [files[name] for name in others])
        self.assertEqual(self.facts(f"render in.pvd c.png {BARE} --time 0.5")["output"], "c.png")

        self.write_index("more.pvd", {-1: "1.vtk", 0: "2.vtk", 0.5: "2.vtk", 1: "2.vtk", 2: "1.vtk"})
        frames = self.facts(f"render in.pvd more.pvd d.png {BARE}")["outputs"]
        widths = [max(x for x, _ in inked(decode((self.folder / name).read_bytes()))) for name in frames]
        self.assertEqual(widths, [59, 114, 114])
