"""The subcommands that make and improve surfaces, against answers from geometry."""

import math

from harness import POLYLINE, QUAD, TRIANGLE, Case, Point, field, radius
from pieces import write_whole_and_pieces

TETRA = 10
CORNERS: list[Point] = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]


def two_balls(x: float, y: float, z: float) -> float:
    return max(0.5 - radius(x + 0.4, y, z), 0.3 - radius(x - 0.6, y, z))


class Surfaces(Case):
    def test_solids_reach_stl_through_surface(self) -> None:
        self.write_cube({"r": radius})
        for out in ["out.stl", "out.ply"]:
            self.assert_fails(f"convert cube.vtk {out}", "extract the outer surface first")
            facts = self.facts(f"surface cube.vtk {out}")
            self.assertEqual([facts["points"], facts["area"]], [17**3 - 15**3, 24])
            self.assert_near([self.facts(f"info {out}")["enclosed_volume"]], [8])

    def test_what_needs_a_surface_says_how_to_get_one_from_solids(self) -> None:
        self.write_mesh(CORNERS, [(TETRA, range(4))])
        for action in ["decimate", "smooth", "compute-normals"]:
            self.assert_fails(f"{action} mesh.vtk out.vtu", "outer faces with `surface`")
        self.write_mesh(CORNERS, [(TRIANGLE, [0, 1, 2]), (TETRA, range(4))])
        self.assert_fails("decimate mesh.vtk out.vtu", "outer faces with `surface`")
        self.assertEqual(field(self.facts("compute-normals mesh.vtk out.vtu"), "normals")["max"], 1)

    def test_lines_beside_solids_stay_out_of_stl_only(self) -> None:
        self.write_mesh(CORNERS, [(POLYLINE, [0, 1]), (TETRA, range(4))])
        self.assertEqual(self.facts("surface mesh.vtk out.vtp")["length"], 1)
        facts = self.facts("surface mesh.vtk out.stl")
        self.assertEqual(facts["cells"], 4)
        self.assertIn("lines or vertices, 1 in all", facts["warnings"][0])

    def test_clean_welds_pieces(self) -> None:
        write_whole_and_pieces(self.folder, 7)
        whole, welded = self.facts("info whole.vtu"), self.facts("clean pieces.pvtu out.vtu")
        self.assertEqual(
            [welded[key] for key in ("cells", "ghost_points", "ghost_cells")], [whole["cells"], 0, 0]
        )
        self.assertEqual(welded["points"], self.facts("clean whole.vtu one.vtu")["points"])
        self.assert_near([self.facts("surface out.vtu out.vtp")["enclosed_volume"]], [whole["volume"]])

    def test_clean_welds_within_a_tolerance_and_drops_what_collapses(self) -> None:
        points = [*CORNERS[:3], (1.01, 0, 0), (0, 1.01, 0), (1, 1, 0), (9, 9, 9)]
        self.write_mesh(points, [(TRIANGLE, [0, 1, 2]), (TRIANGLE, [3, 5, 4]), (TRIANGLE, [1, 3, 4])])
        for options, removed in {
            "": [1, 0],
            "--tolerance 0.05": [3, 1],
            "--tolerance 0.05 --keep-collapsed": [3, 0],
        }.items():
            facts = self.facts(f"clean mesh.vtk out.vtp {options}")
            self.assertEqual([facts["removed_points"], facts["removed_cells"]], removed)

    def test_clean_keeps_a_cloud_of_points(self) -> None:
        self.write_mesh([*CORNERS, CORNERS[0]], [])
        self.assertEqual(self.facts("clean mesh.vtk out.vtp")["points"], 4)

    def test_a_cap_closes_the_side_that_the_surface_leaves_behind(self) -> None:
        self.write_cube({"f": lambda x, y, z: x})
        self.assertIsNone(self.facts("contour cube.vtk out.vtp --value .3")["enclosed_volume"])
        for options, volume in {"": 2.8, "--flip": 5.2}.items():
            facts = self.facts(f"contour cube.vtk out.vtp --value .3 --cap {options}")
            self.assert_near([facts["enclosed_volume"]], [volume], 1e-5)

    def test_components_are_numbered_and_kept_by_size(self) -> None:
        self.write_cube({"f": two_balls})
        self.facts("contour cube.vtk balls.vtp --value 0")
        facts = self.facts("components balls.vtp out.vtp")
        self.assertEqual([facts["found"], facts["kept"], field(facts, "component")["max"]], [2, 2, 1])
        for options in ["--largest 1", "--largest 1 --by size", "--min-size 2", "--min-cells 400 --no-ids"]:
            facts = self.facts(f"components balls.vtp out.vtp {options}")
            self.assert_near([facts["kept"], *facts["bounds"][:2]], [1, -0.9, 0.1], 1e-5)
        self.assertIn(
            "no piece is large", self.facts("components balls.vtp o.vtp --min-size 9")["warnings"][0]
        )

    def test_smoothing_takes_the_steps_from_a_ball_but_not_its_volume(self) -> None:
        self.write_cube({"f": lambda x, y, z: int(radius(x, y, z) < 0.8)})
        rough = self.facts("contour cube.vtk rough.vtp --value .5")
        smooth = self.facts("smooth rough.vtp out.vtp")
        self.assert_near([smooth["enclosed_volume"] / rough["enclosed_volume"]], [1], 0.01)
        least = (36 * math.pi * smooth["enclosed_volume"] ** 2) ** (1 / 3)
        self.assertLess(smooth["area"] - least, (rough["area"] - least) / 3)
        self.assertEqual(self.facts("smooth rough.vtp out.vtp --iterations 0")["area"], rough["area"])
        self.assert_fails("smooth rough.vtp out.vtp --sigma 1", "--sigma is for images")

    def test_smoothing_an_image_spreads_a_spike_into_a_gaussian(self) -> None:
        self.write_cube({"f": lambda x, y, z: int(radius(x, y, z) == 0)})
        for options, widths in {"": 1, "--sigma .25": 8, "--sigma .125,.125,.25": 2}.items():
            facts = self.facts(f"smooth cube.vtk out.vti {options}")
            (blurred,) = facts["fields"]
            self.assertEqual(blurred["name"], "f")
            self.assert_near([blurred["sum"], blurred["max"] * widths * (2 * math.pi) ** 1.5], [1, 1], 1e-3)
        self.facts("convert cube.vtk cube.vtr")
        (even,) = self.facts("smooth cube.vtr out.vtr")["fields"]
        self.assert_near([even["max"] * (2 * math.pi) ** 1.5], [1], 1e-3)
        self.assert_fails("smooth cube.vtk out.vti --pass-band .2", "--pass-band is for surfaces")
        self.assert_fails("smooth cube.vtk out.vti --sigma 1,2", "one number or three", 2)

    def test_decimation_meets_its_target_or_says_so(self) -> None:
        self.write_cube({"f": two_balls})
        fine = self.facts("contour cube.vtk balls.vtp --value 0.01")
        facts = self.facts("decimate balls.vtp out.stl --triangles 200")
        self.assertEqual(facts["triangles"], 200)
        self.assert_near([facts["enclosed_volume"] / fine["enclosed_volume"]], [1], 0.02)
        half = self.facts("decimate balls.vtp out.vtp --fraction .5")
        self.assert_near([half["triangles"]], [fine["triangles"] / 2], 2)
        self.assertIn("not reached", self.facts("decimate balls.vtp out.vtp --triangles 2")["warnings"][0])
        self.assert_fails("decimate balls.vtp out.vtp --triangles 9 --fraction .5", "excludes", 2)

    def test_labels_give_closed_surfaces_that_share_faces(self) -> None:
        self.write_cube({}, {"organ": lambda x, y, z: (2 + 3 * (x > 0)) * (abs(z) < 0.5)}, kind="int")
        facts = self.facts("labels cube.vtk out.vtp --iterations 0 --quads")
        self.assertEqual([facts["area"], list(facts["shapes"])], [18, ["quad"]])
        for options, volume in {"--label 5": 2, "--label 0 --background 2": 4}.items():
            facts = self.facts(f"labels cube.vtk out.stl --iterations 0 {options}")
            self.assert_near([facts["enclosed_volume"]], [volume])
        self.assert_near([self.facts("labels cube.vtk o.stl --label 5")["enclosed_volume"]], [2], 0.04)
        self.assertIn(
            '"organ" runs from 0 to 5', self.facts("labels cube.vtk o.vtp --label 9")["warnings"][0]
        )

    def test_a_field_that_is_marked_as_labels_is_never_blended(self) -> None:
        self.write_cube({"organ": lambda x, y, z: 10 * (x > 0)})
        cut = "out.vtp --normal x --origin .1,0,0"
        self.assert_near([field(self.facts(f"slice cube.vtk {cut}"), "organ")["max"]], [8])
        self.facts("mark cube.vtk marked.vti")
        self.assertEqual(field(self.facts(f"slice marked.vti {cut}"), "organ")["max"], 10)
        self.assertEqual(self.facts("histogram marked.vti")["field"], "organ")
        self.facts("mark marked.vti plain.vti --remove")
        self.assert_near([field(self.facts(f"slice plain.vti {cut}"), "organ")["max"]], [8])
        self.assert_fails("mark cube.vtk out.vti --as tensors", "wrong number of components")

    def test_each_takes_a_series(self) -> None:
        self.write_mesh([*CORNERS[:2], (1, 1, 0), CORNERS[2]], [(QUAD, range(4))])
        self.write_index("in.pvd", {0: "mesh.vtk", 2: "mesh.vtk"})
        for action in ["surface", "clean", "components", "smooth", "decimate --fraction 1"]:
            self.assertEqual(self.facts(f"{action} in.pvd out.pvd")["times"], [0, 2])
            facts = self.facts("info out.pvd --time last")
            self.assert_near([facts["time"], facts["area"]], [2, 1])
