"""The subcommands that filter, against answers from geometry."""

import math

from harness import HEADER, Case, field, radius


class Filters(Case):
    def test_contours_of_the_radius_are_spheres(self) -> None:
        self.write_cube({"r": radius, "v": lambda x, y, z: (x, y, z)})
        facts = self.facts("contour cube.vtk out.vtp --value .6,.9")
        self.assertEqual([facts["field"], facts["values"]], ["r", [0.6, 0.9]])
        self.assert_near([facts["area"] / (4 * math.pi * (0.6**2 + 0.9**2))], [1], 0.02)
        self.assertEqual(facts["points"] - facts["triangles"] / 2, 4)
        self.assertEqual(self.facts("info out.vtp")["fields"], facts["fields"])
        self.assertEqual(field(facts, "normals")["components"], 3)
        self.assertEqual(len(self.facts("contour cube.vtk out.vtp --value .6 --no-normals")["fields"]), 2)

    def test_a_contour_of_integers_holds_its_exact_value(self) -> None:
        self.write_cube({"n": lambda x, y, z: round(-900 * radius(x, y, z))}, kind="short")
        values = field(self.facts("contour cube.vtk out.vtp --value -500.5"), "n")
        self.assertEqual([values["min"], values["max"]], [-500.5, -500.5])

    def test_auto_picks_a_value_between_two_materials(self) -> None:
        self.write_cube({"f": lambda x, y, z: (100 if radius(x, y, z) < 0.5 else 20) + x})
        self.assert_near(self.facts("contour cube.vtk out.vtp --value auto")["values"], [60], 1)

    def test_vectors_give_their_magnitude_or_a_component(self) -> None:
        self.write_cube({"v": lambda x, y, z: (x, y, z)})
        self.assert_near(self.facts("contour cube.vtk out.vtp --value .7")["bounds"], [-0.7, 0.7] * 3)
        facts = self.facts("contour cube.vtk out.vtp --value .7 --component 1")
        self.assert_near(facts["bounds"], [-1, 1, 0.7, 0.7, -1, 1])

    def test_integer_cell_values_are_averaged_without_rounding(self) -> None:
        self.write_cube({}, {"c": lambda x, y, z: int(x > 0)}, kind="int")
        facts = self.facts("contour cube.vtk out.vtp --value .25")
        self.assert_near(facts["bounds"][:2], [-1 / 16] * 2)
        self.assertIn("averaged", facts["warnings"][0])

    def test_an_empty_result_is_written_with_a_warning(self) -> None:
        self.write_cube({"f": lambda x, y, z: x, "v": lambda x, y, z: (1, 0, 0)})
        for line, hint in {
            "contour cube.vtk out.vtp --value 5": '"f" runs from -1 to 1',
            "threshold cube.vtk out.vtp --min 5": '"f" runs from -1 to 1',
            "slice cube.vtk out.vtp --origin 0,0,5": "z -1 to 1",
            "streamlines cube.vtk out.vtp --seed 5,0,0": "no seed moves",
        }.items():
            done = self.call(f"{line} --device {self.device}")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn(hint, done.stderr)
            facts = self.facts("info out.vtp")
            self.assertEqual([facts["cells"], facts["bounds"]], [0, None])

    def test_slices_have_the_area_of_their_shape(self) -> None:
        self.write_cube({"r": radius})
        self.assert_near(self.facts("slice cube.vtk out.vtp")["bounds"], [-1, 1, -1, 1, 0, 0])
        self.assert_near([self.facts("slice cube.vtk out.vtp --normal 1,1,1")["area"]], [3 * math.sqrt(3)])
        self.assert_near([self.facts("slice cube.vtk out.vtp --sphere 0,0,0,.9")["area"]], [10.18], 0.15)

    def test_clip_keeps_the_side_that_the_help_names(self) -> None:
        self.write_cube({"f": lambda x, y, z: x})
        for options, x_range in {
            "--value .3": [0.3, 1],
            "--value .3 --invert": [-1, 0.3],
            "--normal -x --origin .3,0,0": [-1, 0.3],
            "--box -.3,.3,-2,2,-2,2": [-0.3, 0.3],
            "--box -3,.3,-3,3,-3,3 --invert": [0.3, 1],
        }.items():
            self.assert_near(self.facts(f"clip cube.vtk out.vtu {options}")["bounds"][:2], x_range)

    def test_threshold_keeps_whole_cells_and_only_their_points(self) -> None:
        self.write_cube({"f": lambda x, y, z: x})
        for options, layers in {"--min .5": 5, "--min .5 --all-points": 4, "--max -.5 --invert": 11}.items():
            facts = self.facts(f"threshold cube.vtk out.vtu {options}")
            self.assertEqual([facts["cells"], facts["points"]], [layers * 16**2, (layers + 1) * 17**2])

    def test_derivatives_of_a_linear_flow_are_exact(self) -> None:
        self.write_cube({"f": lambda x, y, z: 2 * x - 3 * z, "v": lambda x, y, z: (-y, x, 4 * z)})
        slope = field(self.facts("gradient cube.vtk out.vti --field f --name slope --at-cells"), "slope")
        self.assertEqual(slope["association"], "cell")
        self.assert_near([slope["min"], slope["max"]], [-3, 2])
        facts = self.facts("gradient cube.vtk out.vti --divergence --vorticity --q-criterion")
        means = [field(facts, name)["sum"] / 17**3 for name in ["divergence", "vorticity", "q_criterion"]]
        self.assert_near(means, [4, 2, -7])

    def test_histogram_counts_what_is_outside_its_range_apart(self) -> None:
        self.write_cube({}, {"c": lambda x, y, z: x})
        facts = self.facts("histogram cube.vtk --bins 2 --range 0,1")
        self.assertEqual([facts["edges"], facts["counts"]], [[0, 0.5, 1], [4 * 256, 4 * 256]])
        self.assertEqual(facts["outside"], 8 * 256)
        facts = self.facts("histogram cube.vtk --bins 4")
        self.assertEqual([facts["edges"][::4], facts["counts"]], [[-15 / 16, 15 / 16], [1024] * 4])

    def test_a_streamline_joins_both_ways_and_carries_the_fields(self) -> None:
        self.write_cube({"v": lambda x, y, z: (-y, x, 0), "height": lambda x, y, z: y})
        line = "streamlines cube.vtk out.vtp --seed 9,9,9 --seed .5,0,0 --step-size .01 --steps 100"
        top = math.sin(1) / 2
        for direction, ends in {"both": [-top, top], "forward": [0, top], "backward": [-top, 0]}.items():
            facts = self.facts(f"{line} --direction {direction}")
            ways = 2 if direction == "both" else 1
            self.assertEqual(
                [facts["cells"], facts["points"], field(facts, "seed")["min"]], [1, 100 * ways + 1, 1]
            )
            self.assert_near([facts["length"], *facts["bounds"][2:4]], [ways / 2, *ends], 1e-5)
            self.assert_near([field(facts, "height")["min"], field(facts, "height")["max"]], ends, 1e-5)

    def test_streamlines_run_to_their_end_and_say_which_it_was(self) -> None:
        self.write_cube({"v": lambda x, y, z: (0.001, 0, 0) if z < 0 else (-y, x, 0)})
        line = "streamlines cube.vtk out.vtp --seed 0,0,-.5 --seed .5,0,.5 --seed 0,0,.5 --seed 9,9,9"
        facts = self.facts(line)
        self.assertEqual(facts["endings"], {"left": 2, "length": 2, "stalled": 2, "outside": 2})
        self.assertEqual(facts["seed_endings"]["backward"], ["left", "length", "stalled", "outside"])
        self.assert_near([facts["length"], *facts["bounds"][:2]], [2 + 40 * math.sqrt(3), -1, 1], 1e-3)
        self.assertEqual([field(facts, "v")["non_finite"], field(facts, "ending")["sum"]], [0, 2 * (1 + 3)])
        self.assert_near([self.facts(f"{line} --max-length .7")["length"]], [4 * 0.7], 1e-5)
        self.assertIn("steps: 4", self.call(f"{line} --steps 2").stdout)

    def test_vectors_of_two_components_serve_as_those_of_three(self) -> None:
        (self.folder / "flat.vtk").write_text(
            f"{HEADER}DATASET STRUCTURED_POINTS\nDIMENSIONS 2 2 1\nORIGIN 0 0 0\nSPACING 1 1 1\n"
            "POINT_DATA 4\nFIELD f 1\nv 2 4 float\n3 4 3 4 6 8 6 8\n"
        )
        facts = self.facts("streamlines flat.vtk out.vtp --seed 0,0,0")
        self.assert_near([facts["length"], *facts["bounds"][:4]], [1.25, 0, 0.75, 0, 1], 1e-5)
        self.assertEqual(self.facts("histogram flat.vtk --bins 1")["edges"], [5, 10])
        self.assertEqual(self.facts("render flat.vtk out.png --size 16x16")["range"], [5, 10])
        facts = self.facts("gradient flat.vtk out.vti --divergence --vorticity")
        self.assertEqual([field(facts, "divergence")["max"], field(facts, "vorticity")["min"]], [4, -3])

    def test_a_flow_that_is_fast_in_no_whole_cell_is_seeded_evenly(self) -> None:
        self.write_cube({"v": lambda x, y, z: (0, 0, 1 if x == 0 else 0.001)})
        facts = self.facts("streamlines cube.vtk out.vtp --steps 1")
        self.assert_near(facts["bounds"], [-1, 1] * 3, 0.15)

    def test_seeds_fill_their_shape_or_go_where_the_flow_is(self) -> None:
        self.write_cube({"v": lambda x, y, z: (0, 0, 2 if x >= 0.25 and abs(y) <= 0.5 else 0.01)})
        for options, spread in {
            "": [0.25, 1, -0.5, 0.5],
            "--seed-line -.5,0,0,.5,.2,0": [-0.5, 0.5, 0, 0.2],
            "--seed-box -1,0,.5,1,0,0": [-1, 0, 0.5, 1],
            "--seed-sphere -.5,0,0,.25": [-0.75, -0.25, -0.25, 0.25],
        }.items():
            facts = self.facts(f"streamlines cube.vtk out.vtp --steps 3 {options}")
            self.assertEqual([facts["cells"], facts["step_size"]], [200, None])
            self.assert_near(facts["bounds"][:4], spread, 0.06)
