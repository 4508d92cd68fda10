"""Bad usage and bad input: the status, and a message that names the cause."""

import math
import subprocess

from harness import TRIANGLE, Case, radius


class Errors(Case):
    def assert_refused(self, status: int, cases: dict[str, str]) -> None:
        before = sorted(self.folder.iterdir())
        for line, cause in cases.items():
            with self.subTest(line):
                done = self.call(line)
                self.assertEqual([done.returncode, done.stdout], [status, ""], done.stderr)
                self.assertIn(cause, done.stderr)
                self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_an_input_is_never_the_output(self) -> None:
        self.write_cube({"r": radius})
        before = (self.folder / "cube.vtk").read_bytes()
        (self.folder / "soft.png").symlink_to("cube.vtk")
        (self.folder / "hard.vtp").hardlink_to(self.folder / "cube.vtk")
        lines = ["convert cube.vtk ./cube.vtk", "render cube.vtk soft.png", "slice cube.vtk hard.vtp"]
        self.assert_refused(1, dict.fromkeys(lines, "this is the input, cube.vtk"))
        self.assertEqual((self.folder / "cube.vtk").read_bytes(), before)

    def test_bad_usage_has_status_2(self) -> None:
        self.assert_refused(
            2,
            {
                "": "Usage:",
                "paint": 'unknown subcommand "paint"',
                "contuor a b.vtp --value 1": 'unknown subcommand "contuor"',
                "info": "IN is required",
                "info a --device abacus": 'cuda, tbb, openmp or serial, but got "abacus"',
                "info a --threads 0": "--threads needs a whole number from 1",
                "convert a b.txt": '"b.txt"',
                "convert a b.vti --ascii --compress": "excludes",
                "contour a b.vtp": "--value is required",
                "contour a b.vtp --value 1,nan": "finite numbers",
                "contour a b.vtp --value auto --value 1": "cannot be combined",
                "slice a b.vtp --normal 0,0,0": "not zero",
                "slice a b.vtp --sphere 0,0,0,-1": "radius must be above 0",
                "clip a b.vtu": "clip needs --value",
                "threshold a b.vtu": "needs --min",
                "threshold a b.vtu --min 2 --max 1": "--min is above --max",
                "histogram a --range 1,1": "minimum below its maximum",
                "streamlines a b.vtp --seeds 1000000 --steps 1000000": "past the limit",
                "render a b.jpg": ".png",
                "render a b.png --size 9000x10": "from 1 to 8192",
                "render a b.png --color red": "RRGGBB",
                "render a b.png --view x --up -x": "--up is along --view",
                "render a": "IN and OUT",
                "render a b.png --opacity 2": "from 0 to 1",
                "render a b.png --colormap rainbow": "viridis",
                "render a b.png --color black --field f": "--color excludes",
                "render a b.png --log --range 0,1": "must start above 0",
                "render a b c d.png --series --add e f": "one file or 3",
            },
        )

    def test_bad_files_have_status_1(self) -> None:
        self.write_cube({"r": radius})
        (self.folder / "cut.vtk").write_text((self.folder / "cube.vtk").read_text()[:20000])
        (self.folder / "folder.png").mkdir()
        self.assert_refused(
            1,
            {
                "info absent.vtk --json": "absent.vtk",
                "info cut.vtk": "cut.vtk",
                "convert cube.vtk absent/out.vti": "absent/out.vti",
                "convert cube.vtk out.stl": "out.stl",
                "render cube.vtk absent/out.png --size 16x16": (
                    "absent/out.png: cannot be created (No such file"
                ),
                "render cube.vtk folder.png --size 16x16": "folder.png: is a folder",
            },
        )

    def test_an_unclear_or_unsuitable_field_is_named_with_the_others(self) -> None:
        self.write_cube(
            {
                "r": radius,
                "one": lambda x, y, z: 1,
                "void": lambda x, y, z: math.nan,
                "still": lambda x, y, z: (0, 0, 0),
            },
            {"r": radius},
        )
        self.assert_refused(
            1,
            {
                "contour cube.vtk out.vtp --value 1": 'cube.vtk: choose among "r" (point), "one" (point)',
                "histogram cube.vtk --field R": 'no point or cell field "R". The input has "r" (point)',
                "contour cube.vtk out.vtp --value auto --field one": '"one" is 1 everywhere',
                "histogram cube.vtk --field r": "with --association",
                "histogram cube.vtk --field one --association cell": 'no cell field "one"',
                "histogram cube.vtk --field void": '"void" has no finite values',
                "histogram cube.vtk --field still --component 3": 'given "still" (point, 3 components)',
                "gradient cube.vtk out.vti --field one --vorticity": "needs a field of 2 or 3 components",
                "gradient cube.vtk out.vti --field one --name coordinates": "name of the coordinates",
                "streamlines cube.vtk out.vtp": '"still" is zero or not finite everywhere',
            },
        )

    def test_a_mesh_that_cannot_serve_is_refused(self) -> None:
        self.write_mesh([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(TRIANGLE, [0, 1, 2])])
        self.facts("clip mesh.vtk empty.vtp --normal x --origin 5,0,0")
        self.assert_refused(
            1,
            {
                "histogram mesh.vtk": "The input has no fields",
                "render mesh.vtk out.png --range 0,1": "The input has no fields",
                "render mesh.vtk out.png --up z": "up is along the line of sight",
                "render empty.vtp out.png": "empty.vtp: there is nothing to draw",
            },
        )

    def test_each_device_runs_or_is_refused_by_name(self) -> None:
        self.write_cube({"r": radius})
        for device in self.facts("devices")["devices"]:
            done = self.call(f"histogram cube.vtk --device {device['name']}")
            self.assertEqual(done.returncode, 0 if device["available"] else 1)
            self.assertIn(device["name"], (done.stdout if device["available"] else done.stderr).lower())

    def test_a_report_that_cannot_be_written_is_a_failure(self) -> None:
        with open("/dev/full", "w") as full:
            done = subprocess.run([self.command, "devices"], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot be written", done.stderr)
