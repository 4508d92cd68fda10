"""The subcommands that calculate, move, sample and integrate, and pathlines, against known answers."""

import csv
import math

from harness import QUAD, Case, Formula, Point, attributes, field

SQUARE: list[Point] = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]


class Measures(Case):
    def read_table(self, name: str) -> list[list[str]]:
        with (self.folder / name).open(newline="") as file:
            return list(csv.reader(file))

    def write_winds(self, steps: dict[float, Formula]) -> None:
        """Makes in.pvd, of cubes with the field "v"."""
        for step, wind in enumerate(steps.values()):
            self.write_cube({"v": wind})
            (self.folder / "cube.vtk").rename(self.folder / f"{step}.vtk")
        self.write_index("in.pvd", {time: f"{step}.vtk" for step, time in enumerate(steps)})

    def test_calc_adds_and_replaces_fields_in_turn(self) -> None:
        self.write_cube({"v": lambda x, y, z: (3 * x, 4 * x, 0), "result": lambda x, y, z: 1})
        texts = ["s = mag(v)", "v=2*v", '"it\'s ""big""" = s >= 5', "s == 0"]
        words = " ".join("--expression '" + text.replace("'", "'\\''") + "'" for text in texts)
        facts = self.facts(f"calc cube.vtk out.vti {words}")
        self.assertEqual(facts["results"], ["s", "v", 'it\'s "big"', "result_2"])
        self.assertEqual([field(facts, name)["max"] for name in ["s", "v"]], [5, 8])
        self.assertEqual([field(facts, name)["sum"] for name in facts["results"][2:]], [2 * 17**2, 17**2])
        self.facts("calc cube.vtk out.vti --expression 's = x'")
        self.assertEqual(self.facts("histogram out.vti")["field"], "s")
        made = field(self.facts("calc cube.vtk o.vti --expression c=x --at cells --precision single"), "c")
        self.assertEqual([made[key] for key in ("association", "type", "max")], ["cell", "Float32", 15 / 16])

    def test_calc_moves_points(self) -> None:
        self.write_cube({"f": lambda x, y, z: x})
        facts = self.facts("calc cube.vtk out.vts --expression 'coords = coords * [1, 2, 3] + 1'")
        self.assertEqual([facts["bounds"], len(facts["fields"])], [[0, 2, -1, 3, -2, 4], 1])
        self.assert_fails("calc cube.vtk o.vts --expression 'coords = f'", "need three components")

    def test_calc_keeps_the_shape_of_a_mesh_that_moves_far(self) -> None:
        self.write_cube({"f": lambda x, y, z: x})
        self.facts("contour cube.vtk sheet.stl --value 0.3")
        facts = self.facts("calc sheet.stl out.vtp --expression 'coords = coords + [5e6, 0, 0]'")
        self.assert_near([facts["bounds"][0] - 5e6], [0.3])

    def test_calc_replaces_a_field_of_the_other_association(self) -> None:
        self.write_cube({"f": lambda x, y, z: 1}, {"c": lambda x, y, z: 7})
        facts = self.facts("calc cube.vtk out.vti --expression f=c --expression g=f")
        self.assertEqual({one["name"]: one["max"] for one in facts["fields"]}, {"c": 7, "f": 7, "g": 7})

    def test_fields_are_averaged_and_faces_turned_outwards(self) -> None:
        self.write_cube({"f": lambda x, y, z: x}, {"c": lambda x, y, z: 7})
        at_points = field(self.facts("cell-data-to-point-data cube.vtk out.vti"), "c")
        self.assertEqual([at_points["association"], at_points["min"]], ["point", 7])
        self.assertEqual(field(self.facts("point-data-to-cell-data cube.vtk o.vti"), "f")["max"], 15 / 16)
        self.facts("surface cube.vtk skin.vtp")
        self.facts("calc skin.vtp mirrored.stl --expression 'coords = [-x, y, z]'")
        self.assert_near([self.facts("compute-normals mirrored.stl o.stl --outward")["enclosed_volume"]], [8])

    def test_a_table_of_integrals_has_each_column_once(self) -> None:
        self.write_cube({"v": lambda x, y, z: (1, 0, 0), "v:0": lambda x, y, z: 11})
        self.facts("integrate cube.vtk out.csv")
        row = dict(zip(*self.read_table("out.csv"), strict=True))
        self.assert_near(sorted(float(row[f"integrals:v:{end}"]) for end in ("0", "0_2")), [8, 88])
        self.facts("contour cube.vtk none.vtp --field v:0 --value 3")
        self.facts("integrate none.vtp out.csv --flux")
        row = dict(zip(*self.read_table("out.csv"), strict=True))
        self.assertEqual([float(row["area"]), "count" in row], [0, False])

    def test_pathlines_take_as_many_steps_as_a_long_interval_needs(self) -> None:
        self.write_winds(dict.fromkeys([0, 3000], lambda x, y, z: (-y, x, 0)))
        facts = self.facts("pathlines in.pvd out.vtp --seed 0.5,0,0")
        self.assert_near([facts["length"] / 1500], [1], 1e-3)

    def test_calc_points_at_a_mistake(self) -> None:
        self.write_cube({"f": lambda x, y, z: x})
        lines = self.call("calc cube.vtk out.vti --expression 'g = 2 * speed'").stderr.splitlines()
        at = next(number for number, line in enumerate(lines) if line.strip() == "2 * speed")
        self.assertEqual(lines[at + 1].index("^"), lines[at].index("speed"))
        self.assertFalse((self.folder / "out.vti").exists())

    def test_warp_moves_by_vectors_or_by_scalars(self) -> None:
        self.write_cube({"f": lambda x, y, z: 2, "u": lambda x, y, z: (x, 0, 0)})
        for options, bounds in {
            "": [-2.0, 2, -1, 1, -1, 1],
            "--scale -.5": [-0.5, 0.5, -1, 1, -1, 1],
            "--scale auto": [-1.2, 1.2, -1, 1, -1, 1],
            "--field f": [-1.0, 1, -1, 1, 1, 3],
            "--direction -y": [-1.0, 1, -3, -1, -1, 1],
        }.items():
            facts = self.facts(f"warp cube.vtk out.vts {options}")
            self.assert_near(facts["bounds"], bounds)
            self.assertEqual(self.facts("info out.vts")["fields"], facts["fields"])
            self.assertEqual(len(facts["fields"]), 2)

    def test_warp_follows_normals_and_then_drops_them(self) -> None:
        self.write_cube({"f": lambda x, y, z: x})
        self.facts("contour cube.vtk plane.vtp --value .3")
        facts = self.facts("warp plane.vtp out.vtp --scale 2")
        self.assert_near(facts["bounds"][:2], [-0.3, -0.3])
        self.assertEqual([each["name"] for each in facts["fields"]], ["f"])

    def test_a_probe_leaves_the_values_outside_empty(self) -> None:
        self.write_cube({"v": lambda x, y, z: (8 * x, 1, 2)}, {"n": lambda x, y, z: 7}, kind="int")
        facts = self.facts("probe cube.vtk out.csv --line 0,0,0,2,0,0 --samples 3")
        self.assertEqual(facts["outside"], 1)
        self.assertIn("1 of 3 points are outside", facts["warnings"][0])
        self.assertEqual(
            [",".join(row) for row in self.read_table("out.csv")],
            [
                "x,y,z,inside,distance,v:0,v:1,v:2,n",
                "0,0,0,1,0,0,1,2,7",
                "1,0,0,1,1,8,1,2,7",
                "2,0,0,0,2,,,,",
            ],
        )
        facts = self.facts("probe cube.vtk out.vtp --line 0,0,0,2,0,0 --field n")
        self.assertEqual([each["name"] for each in facts["fields"]], ["distance", "n", "inside"])
        self.assertEqual([facts["length"], field(facts, "inside")["sum"]], [2, 51])

    def test_names_stay_text_in_a_spreadsheet(self) -> None:
        names = {
            "=1+1": "'=1+1",
            "%20+A1": " '+A1",
            "-2": "'-2",
            "@SUM(A1)": "'@SUM(A1)",
            "1e5": "'1e5",
            "a,%22b%22": 'a,"b"',
            "a%0A=b": "a\n'=b",
            "a;=b": "a;'=b",
            "x": "x_2",
        }
        self.write_mesh(
            SQUARE, [(QUAD, range(4))], attributes("POINT_DATA", dict.fromkeys(names, [-1.5] * 4))
        )
        self.facts("probe mesh.vtk out.csv --point .5,.5,0")
        header, row = self.read_table("out.csv")
        self.assertEqual([header[4:], row[4:]], [list(names.values()), ["-1.5"] * len(names)])

    def test_a_probe_samples_another_mesh_and_spares_it(self) -> None:
        self.write_cube({"f": lambda x, y, z: x + 2 * y})
        self.write_mesh(SQUARE, [(QUAD, range(4))])
        facts = self.facts("probe cube.vtk out.vtp --mesh mesh.vtk")
        self.assertEqual([facts["area"], field(facts, "f")["sum"], facts["outside"]], [1, 6, 0])
        self.assert_fails("probe cube.vtk mesh.vtk --mesh mesh.vtk", "this is the input")
        self.assert_fails("probe cube.vtk out.csv --mesh absent.vtk", "absent.vtk")
        self.assert_fails("probe cube.vtk out.csv", "probe needs --line", 2)
        self.assert_fails("slice cube.vtk out.csv", "OUT needs a name", 2)

    def test_a_series_gives_one_table_over_time(self) -> None:
        self.write_winds({1: lambda x, y, z: (1, 0, 0), 3: lambda x, y, z: (x + 4, 0, 0)})
        self.facts("probe in.pvd out.csv --point 0,0,0 --point 1,0,0")
        table = self.read_table("out.csv")
        self.assertEqual(
            [[row[0], row[5]] for row in table], [["time", "v:0"], *map(list, ["11", "11", "34", "35"])]
        )
        self.facts("slice in.pvd cut.pvd --normal -x")
        steps = self.facts("integrate cut.pvd flux.csv --flux")["by_step"]
        self.assert_near([step[key] for step in steps for key in ("time", "flux")], [1, -4, 3, -16])
        table = self.read_table("flux.csv")
        self.assertEqual(table[0][:3], ["time", "area", "flux"])
        self.assert_near([float(number) for number in table[2][:3]], [3, 4, -16])
        self.assertRegex(self.call("integrate cut.pvd --flux").stdout, r"\n3 +4 +-16 ")
        (self.folder / "1.vtk").write_text("spoiled")
        before = (self.folder / "out.csv").read_bytes()
        self.assert_fails("probe in.pvd out.csv --point 0,0,0", "1.vtk")
        self.assertEqual((self.folder / "out.csv").read_bytes(), before)

    def test_integrals_and_means(self) -> None:
        self.write_cube(
            {"f": lambda x, y, z: x + 2, "v": lambda x, y, z: (x, y, z + 1)}, {"f": lambda x, y, z: 3}
        )
        facts = self.facts("integrate cube.vtk")
        sums = facts["integrals"]
        self.assert_near([facts["volume"], sums["f"], sums["f (cell)"], *sums["v"]], [8, 16, 24, 0, 0, 8])
        self.assert_near([facts["means"]["f"], *facts["centroid"]], [2, 0, 0, 0])
        self.assertEqual(list(self.facts("integrate cube.vtk --field v")["integrals"]), ["v"])
        self.assertRegex(self.call("integrate cube.vtk").stdout, r"\nintegrals\n  f +16\n")
        self.facts("surface cube.vtk skin.vtp")
        self.assert_near([self.facts("integrate skin.vtp --flux")["flux"]], [3 * 8])
        self.assert_fails("integrate cube.vtk --flux", "needs a surface")

    def test_pathlines_follow_a_flow_that_starts_and_turns(self) -> None:
        self.write_winds(
            {1: lambda x, y, z: (0, 0, 0), 2: lambda x, y, z: (1, 0, 0), 3: lambda x, y, z: (0, 1, 0)}
        )
        facts = self.facts("pathlines in.pvd out.vtp --seed -.5,0,0 --seed 5,0,0")
        self.assert_near(facts["bounds"], [-0.5, 0.5, 0, 0.5, 0, 0])
        self.assertEqual([facts["cells"], facts["seed_endings"]], [1, {"forward": ["time", "outside"]}])
        self.assertEqual([field(facts, "time")[key] for key in ("min", "max")], [1, 3])
        facts = self.facts("pathlines in.pvd out.vtp --seed .5,.5,0 --start last --end 2.1")
        self.assert_near(facts["bounds"], [0, 0.5, 0, 0.5, 0, 0])
        self.assertEqual([facts["start"], facts["end"], list(facts["seed_endings"])], [3, 2, ["backward"]])
        self.assertEqual(self.facts("pathlines in.pvd out.vtp --seeds 5")["seeds"], 5)

        # It leaves when t^2 / 2 is a quarter, and the last step is never needed.
        (self.folder / "2.vtk").unlink()
        facts = self.facts("pathlines in.pvd out.vtp --seed .75,0,0")
        self.assertEqual(facts["endings"], {"left": 1})
        self.assert_near([field(facts, "time")["max"]], [1 + math.sqrt(0.5)], 0.01)
        self.assert_fails("pathlines 0.vtk out.vtp", "pathlines needs a series")
        self.assert_fails("pathlines in.pvd out.vtp --end 9", "runs from 1 to 3")
        self.assert_fails("pathlines in.pvd out.vtp --end first", "two steps or more")
        self.assert_fails("pathlines in.pvd out.pvd", "OUT needs a name", 2)
