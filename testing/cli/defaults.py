"""Which field is taken, how numbers are compared and added, and what ghost marks leave out."""

import math

from harness import HEADER, POLYLINE, QUAD, TRIANGLE, VERTEX, Case, Point, attributes, field, radius
from pieces import JOBS, write_whole_and_pieces

TETRAHEDRON = 10
CORNER: list[Point] = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
SKIN = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]]


class Defaults(Case):
    def write_row(self, kind: str, values: list[str], rest: str = "") -> None:
        """Makes row.vtk: one unit cube for each value of the cell field "c"."""
        (self.folder / "row.vtk").write_text(
            f"{HEADER}DATASET STRUCTURED_POINTS\nDIMENSIONS {len(values) + 1} 2 2\n"
            "ORIGIN 0 0 0\nSPACING 1 1 1\n"
            f"CELL_DATA {len(values)}\nSCALARS c {kind}\nLOOKUP_TABLE default\n{' '.join(values)}\n{rest}"
        )

    def write_ramp(self, kind: str, values: list[str]) -> None:
        """Makes ramp.vtk, whose point field "p" takes the values at x = 0, 1, ..."""
        (self.folder / "ramp.vtk").write_text(
            f"{HEADER}DATASET STRUCTURED_POINTS\nDIMENSIONS {len(values)} 2 2\nORIGIN 0 0 0\nSPACING 1 1 1\n"
            f"POINT_DATA {4 * len(values)}\nSCALARS p {kind}\nLOOKUP_TABLE default\n{' '.join(values * 4)}\n"
        )

    def test_ghosted_pieces_give_the_figures_of_the_whole(self) -> None:
        for seed in range(3):
            write_whole_and_pieces(self.folder, seed)
            clip = ("clip", "--value 2.2", "vtu", ["volume", "bounds"])
            for action, options, kind, keys in [*JOBS, clip]:
                with self.subTest(f"{seed}: {action} {options}"):
                    rest = f"out.{kind} {options}" if kind else options
                    whole, pieces = (self.facts(f"{action} {n} {rest}") for n in ["whole.vtu", "pieces.pvtu"])
                    for key in keys:
                        if isinstance(whole[key], float):
                            self.assertAlmostEqual(pieces[key], whole[key], 9, key)
                        else:
                            self.assertEqual(pieces[key], whole[key], key)
            facts = self.facts("info pieces.pvtu")
            self.assertEqual([facts["points"], facts["cells"]], [8 * 7 * 6, 7 * 6 * 5 - 3])
            self.assertLess(field(facts, "c")["max"], 100)
            self.assertEqual(field(facts, "r")["non_finite"], 1)

    def test_a_grid_is_measured_without_its_marked_cells(self) -> None:
        marks = "FIELD f 1\nvtkGhostType 1 5 unsigned_char\n1 0 32 0 0\n"
        self.write_row("int", ["900", "1", "-900", "2", "3"], marks)
        facts = self.facts("info row.vtk")
        self.assertEqual([facts[key] for key in ["cells", "ghost_cells", "volume"]], [3, 2, 3])
        self.assertEqual(facts["bounds"], [1, 5, 0, 1, 0, 1])
        self.assertEqual([field(facts, "c")[key] for key in ["min", "max", "sum"]], [1, 3, 6])
        self.assertEqual(self.facts("histogram row.vtk --bins 2")["counts"], [1, 2])

    def test_the_active_fields_are_the_default(self) -> None:
        def section(head: str, row: str) -> str:
            return head + f"\n{row}" * 4 + "\n"

        others = attributes("POINT_DATA", {"a": [0, 1, 2, 3], "u": [(1, 0, 0)] * 4})
        active = "SCALARS s double\nLOOKUP_TABLE default\n0 1 0 0\n" + section("VECTORS v double", "0 1 0")
        self.write_mesh(CORNER, [(TETRAHEDRON, [0, 1, 2, 3])], others + active)
        for line, name in {
            "contour mesh.vtk out.vtp --value .5": "s",
            "histogram mesh.vtk": "s",
            "histogram mesh.vtk --component 1": "v",
            "gradient mesh.vtk out.vtu": "s",
            "gradient mesh.vtk out.vtu --vorticity": "v",
            "streamlines mesh.vtk out.vtp": "v",
            "render mesh.vtk out.png --size 16x16": "s",
        }.items():
            self.assertEqual(self.facts(line)["field"], name, line)

    def test_no_new_field_replaces_one_of_the_input(self) -> None:
        names = ["gradient", "vorticity", "normals", "v_magnitude", "mine"]
        self.write_cube({"v": lambda x, y, z: (x, y, z)} | dict.fromkeys(names, lambda x, y, z: 7))
        for line, added in {
            "gradient cube.vtk out.vti --vorticity": ["gradient_2", "vorticity_2"],
            "gradient cube.vtk out.vti --field v --name mine": ["mine_2"],
            "contour cube.vtk out.vtp --field v --value .5": ["v_magnitude_2", "normals_2"],
        }.items():
            facts = self.facts(line)
            self.assertCountEqual([each["name"] for each in facts["fields"]], ["v", *names, *added])
            self.assertEqual({field(facts, name)["max"] for name in names}, {7})

    def test_a_bright_object_faces_outwards(self) -> None:
        self.write_cube({"f": lambda x, y, z: -radius(x, y, z), "x": lambda x, y, z: x})
        for option, sign in {"": 1, "--flip": -1}.items():
            self.facts(f"contour cube.vtk out.vtp --field f --value -.9 {option}")
            self.assert_near([self.facts("info out.vtp")["enclosed_volume"]], [sign * 3.054], 0.05)
            facts = self.facts(f"contour cube.vtk out.vtp --field x --value .3 {option}")
            self.assertEqual(
                [field(facts, "normals")["sum"], facts["enclosed_volume"]], [-sign * 17**2, None]
            )

    def test_listed_faces_and_edges_keep_no_cut_of_a_solid_from_being_a_surface_file(self) -> None:
        cells = [(TETRAHEDRON, [0, 1, 2, 3]), *((TRIANGLE, face) for face in SKIN), (POLYLINE, [0, 3])]
        self.write_mesh(CORNER, cells, attributes("POINT_DATA", {"z": [0, 0, 0, 1]}))
        for line in ["contour mesh.vtk out.{} --value .5", "slice mesh.vtk out.{} --normal z"]:
            self.assertEqual(
                self.facts(line.format("vtp"))["shapes"], {"triangle": 1, "line": 3, "vertex": 1}
            )
            for kind in ["STL", "ply"]:
                facts = self.facts(line.format(kind))
                self.assertEqual([facts["shapes"], facts["area"]], [{"triangle": 1}, 0.125])
                self.assertIn("lines or vertices, 4 in all", facts["warnings"][0])
        self.write_mesh(CORNER, cells[1:])
        self.assertIn("holds only surfaces", self.call("slice mesh.vtk out.stl --normal z").stderr)

    def test_the_gradient_of_a_vector_lists_each_component_in_turn(self) -> None:
        self.write_cube({"v": lambda x, y, z: (5 * y, 0, 0)})
        self.facts("gradient cube.vtk out.vti")
        self.assert_near(
            self.facts("histogram out.vti --field gradient --component 1 --bins 1")["edges"], [5, 5]
        )

    def test_volumes_are_signed_and_keep_their_digits_far_from_the_origin(self) -> None:
        for scale, offset in [(1, 0), (1, 1e9), (1e100, 0), (1e-100, 0), (1e103, 0)]:
            points = [(x * scale + offset, y * scale - offset, z * scale) for x, y, z in CORNER]
            solids = [(TETRAHEDRON, ids) for ids in [[0, 1, 2, 3], [1, 0, 2, 3], [1, 0, 2, 3]]]
            self.write_mesh(points, [*solids, *((TRIANGLE, ids) for ids in SKIN)])
            facts = self.facts("info mesh.vtk")
            measures = [facts[key] / scale / scale / scale for key in ["volume", "enclosed_volume"]]
            self.assert_near([*measures, facts["area"] / scale**2], [-1 / 6, 1 / 6, 1.5 + math.sqrt(0.75)])
        for faces in [SKIN[:3], [*SKIN[:3], SKIN[3][::-1]]]:
            self.write_mesh(CORNER, [(TRIANGLE, ids) for ids in faces])
            self.assertIsNone(self.facts("info mesh.vtk")["enclosed_volume"])

    def test_a_mirrored_grid_has_a_positive_volume(self) -> None:
        self.write_row("int", ["1", "2"])
        path = self.folder / "row.vtk"
        path.write_text(path.read_text().replace("SPACING 1 1 1", "SPACING 1 -3 1"))
        self.assertEqual(self.facts("convert row.vtk out.vts")["volume"], 6)
        self.assertEqual(self.facts("info out.vts")["volume"], 6)

    def test_sums_do_not_overflow_where_the_result_fits(self) -> None:
        self.write_row("double", ["1.5e308", "1.5e308", "-1.5e308", "-1e308"])
        self.assert_near([field(self.facts("info row.vtk"), "c")["sum"] / 1e308], [0.5])
        facts = self.facts("histogram row.vtk --bins 2")
        self.assertEqual([facts["edges"], facts["counts"]], [[-1.5e308, 0, 1.5e308], [2, 2]])
        top = 2**63 - 1
        self.write_row("vtktypeint64", [str(each) for each in [top, top, 3, -top]])
        facts = field(self.facts("info row.vtk"), "c")
        self.assertEqual([facts["max"], facts["sum"]], [top, top + 3])
        square = [(0.0, 0.0, 0.0), (1.3e154, 0, 0), (1.3e154, 1.3e154, 0), (0, 1.3e154, 0)]
        self.write_mesh(square, [(QUAD, [0, 1, 2, 3]), (VERTEX, [0])])
        self.assert_near([self.facts("info mesh.vtk")["area"] / 1e308], [1.69])

    def test_a_typed_decimal_means_the_float_that_was_written_so(self) -> None:
        tenths = [f"0.{digit}" for digit in range(10)]
        self.write_row("float", tenths)
        for options, cells in {
            "--max .3": 4,
            "--min .7": 3,
            "--min .1 --max .1": 1,
            "--min 1e-300": 9,
        }.items():
            self.assertEqual(self.facts(f"threshold row.vtk out.vtu {options}")["cells"], cells, options)
        self.assertEqual(self.facts("histogram row.vtk --range 0,1 --bins 10")["counts"], [1] * 10)
        facts = self.facts("histogram row.vtk --range .7,.8 --bins 1")
        self.assertEqual([facts["counts"], facts["outside"]], [[2], 8])
        self.write_ramp("float", ["0", "0.7", "0.7"])
        self.assertEqual(self.facts("clip ramp.vtk out.vtu --value .7")["volume"], 1)
        self.assertEqual(self.facts("contour ramp.vtk out.vtp --value .7")["area"], 1)
        self.assertEqual(self.facts("threshold ramp.vtk out.vtu --min .7 --all-points")["cells"], 1)

    def test_64_bit_integers_are_compared_exactly(self) -> None:
        for kind, base in [("vtktypeint64", 2**53), ("vtktypeint64", -(2**63)), ("vtktypeuint64", 2**64 - 9)]:
            values = [str(base + 2 * step) for step in range(5)]
            self.write_row(kind, values)
            self.write_ramp(kind, values)
            facts = self.facts(f"threshold row.vtk out.vtu --min {base + 1} --max {base + 5}")
            self.assertEqual(facts["bounds"][:2], [1, 3])
            self.assertEqual(self.facts(f"threshold ramp.vtk out.vtu --min {base + 7}")["cells"], 1)
            facts = self.facts(f"histogram row.vtk --range {base + 1},{base + 7} --bins 2")
            self.assertEqual([facts["counts"], facts["outside"]], [[1, 2], 2])
            self.assertEqual(
                self.facts(f"contour ramp.vtk out.vtp --value {base + 3}")["bounds"][:2], [1.5] * 2
            )
            self.assertEqual(self.facts(f"clip ramp.vtk out.vtu --value {base + 3}")["bounds"][:2], [1.5, 4])
