"""Check the command on several ranks against the command in one process.

Usage: command.py MPIEXEC VTKMLIKE DEVICE
"""

import itertools
import math
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from launch import report, start, write_ball

sys.path.append(str(Path(__file__).resolve().parent.parent / "cli"))
from pictures import decode
from pieces import JOBS, write_whole_and_pieces

DEVICE = ("--device", sys.argv.pop(1).lower())


class Command(unittest.TestCase):
    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        self.ball = write_ball(self.folder)

    def assert_alike(self, found: Any, expected: Any) -> None:
        """Sums may round differently."""
        if isinstance(expected, dict):
            for key in expected:
                self.assert_alike(found[key], expected[key])
        elif isinstance(expected, list):
            for pair in zip(found, expected, strict=True):
                self.assert_alike(*pair)
        elif isinstance(expected, float):
            self.assertAlmostEqual(found, expected, delta=1e-11 * max(abs(expected), 1))
        else:
            self.assertEqual(found, expected)

    def compare(self, ranks: int, action: str, source: Path, kind: str, *options: str) -> Path:
        """Returns the index that was written."""
        index = self.folder / f"{action}.p{kind}"
        found = report(ranks, action, source, index, *options, *DEVICE)
        expected = report(0, action, source, self.folder / f"one.{kind}", *options, "--device", "serial")
        self.assertEqual(found["ranks"], max(ranks, 1))
        del expected["output"], expected["device"]
        if kind != "vti":
            # The pieces of a mesh repeat the points that they share.
            del expected["points"]
            for field in expected["fields"]:
                del field["sum"]
        self.assert_alike(found, expected)
        read = report(0, "info", index)
        self.assert_alike(read, {key: found[key] for key in ("points", "cells", "area")})
        return index

    def test_cuts(self) -> None:
        surface = self.compare(4, "contour", self.ball, "vtp", "--value", "6")
        self.compare(3, "slice", self.ball, "vtp", "--normal", "1,2,3", "--ascii")
        self.compare(2, "threshold", self.ball, "vtu", "--max", "2.5", "--compress")
        self.compare(3, "clip", self.ball, "vtu", "--normal", "1,2,3")
        self.compare(3, "slice", surface, "vtp", "--normal", "y")

    def test_derived_fields(self) -> None:
        grid = self.compare(4, "gradient", self.ball, "vti", "--at-cells")
        self.compare(2, "contour", grid, "vtp", "--value", "6", "--flip")
        self.compare(3, "contour", grid, "vtp", "--field", "gradient", "--value", "auto")

    def test_the_surfaces_of_labels_meet_where_the_spacing_is_not_round(self) -> None:
        header = "NRRD0004\ntype: uint8\ndimension: 3\nsizes: 24 24 24\nencoding: raw\nspace dimension: 3\n"
        place = "space directions: (0.7,0,0) (0,0.3,0) (0,0,1.1)\nspace origin: (-100.1,20.3,7.7)\n\n"
        voxels = bytes(math.dist(at, [11.5] * 3) < 10 for at in itertools.product(range(24), repeat=3))
        (self.folder / "organ.nrrd").write_bytes((header + place).encode() + voxels)
        self.compare(3, "labels", self.folder / "organ.nrrd", "vtp")

    def test_new_fields_and_moved_points(self) -> None:
        self.compare(3, "smooth", self.ball, "vti", "--sigma", "0.2")
        grid = self.compare(2, "calc", self.ball, "vti", "--expression", "n = z > 8", "--at", "cells")
        self.compare(3, "mark", grid, "vti", "--field", "n")
        self.compare(3, "labels", grid, "vtp", "--field", "n")
        self.compare(2, "warp", self.ball, "vts", "--scale", "auto")

    def test_closed_surfaces_and_their_integrals(self) -> None:
        self.compare(3, "contour", self.ball, "vtp", "--value", "8", "--cap")
        skin = self.compare(3, "surface", self.ball, "vtp")
        self.compare(2, "calc", skin, "vtp", "--expression", "v = coords")
        for source, options in [(self.ball, []), (self.folder / "calc.pvtp", ["--flux"])]:
            words = ["integrate", source, self.folder / "sums.csv", *options, *DEVICE]
            self.assert_alike(report(3, *words), report(0, *words))

    def test_a_series_gives_a_series_of_pieces(self) -> None:
        source, out = self.folder / "in.nhdr.series", self.folder / "out.pvd"
        source.write_text('{"files": [{"name": "ball.nhdr", "time": 1}, {"name": "ball.nhdr", "time": 2}]}')
        expected = report(0, "contour", self.ball, self.folder / "one.vtp", "--value", "6", *DEVICE)
        self.assertEqual(report(2, "contour", source, out, "--value", "6", *DEVICE)["times"], [1, 2])
        found = report(0, "info", out, "--time", "2", *DEVICE)
        self.assert_alike(found, {key: expected[key] for key in ("cells", "area")})

    def test_summaries(self) -> None:
        for action in ("histogram", "info"):
            expected = report(0, action, self.ball, *DEVICE)
            self.assert_alike(report(3, action, self.ball, *DEVICE), expected)

    def test_ghosted_pieces_give_the_figures_of_the_whole(self) -> None:
        write_whole_and_pieces(self.folder, 7)
        for number, (action, options, kind, keys) in enumerate(JOBS):
            with self.subTest(f"{action} {options}"):
                one, index = ([self.folder / f"out.{p}{kind}"] if kind else [] for p in ["", "p"])
                words = [*options.split(), *DEVICE]
                expected = report(0, action, self.folder / "whole.vtu", *one, *words)
                found = report(2 + number % 2, action, self.folder / "pieces.pvtu", *index, *words)
                self.assert_alike(found, {key: expected[key] for key in keys})

    def test_ghosts_serve_the_gradient_at_points(self) -> None:
        write_whole_and_pieces(self.folder, 7)
        found = []
        for source, ranks, out in [("whole.vtu", 0, "slopes.vtu"), ("pieces.pvtu", 3, "slopes.pvtu")]:
            fields = report(ranks, "gradient", self.folder / source, self.folder / out, *DEVICE)["fields"]
            found.append(next(field for field in fields if field["name"] == "gradient"))
        self.assert_alike(found[1], found[0])

    def test_more_ranks_than_cells(self) -> None:
        tiny = self.folder / "tiny.nrrd"
        tiny.write_bytes(b"NRRD0005\ntype: uchar\ndimension: 3\nsizes: 2 2 2\nencoding: raw\n\n12345678")
        self.compare(3, "contour", tiny, "vtp", "--value", "52.5")
        self.compare(2, "contour", tiny, "vtp", "--value", "99")

    def assert_same_picture(self, ranks: int, line: str, slack: int = 0) -> None:
        """`line` has the words after `render`, with names in the folder and OUT for the output."""
        found = []
        for count in (ranks, 0):
            out = self.folder / f"{count}.png"
            words = [out if w == "OUT" else self.folder / w if "." in w[-5:-3] else w for w in line.split()]
            facts = report(count, "render", *words, "--size", "90x70", *DEVICE)
            levels = [level for row in decode(out.read_bytes()) for pixel in row for level in pixel]
            found.append((facts.get("range"), levels))
        self.assertEqual(found[0][0], found[1][0], line)
        self.assertGreater(sum(level < 250 for level in found[0][1]), 1500, line)
        gaps = [abs(a - b) for a, b in zip(found[0][1], found[1][1], strict=True)]
        self.assertLessEqual(max(gaps), slack, line)

    def test_surfaces_have_the_same_pixels_on_any_number_of_ranks(self) -> None:
        ball = self.ball.name
        write_whole_and_pieces(self.folder, 7)
        report(3, "contour", self.ball, self.folder / "shell.pvtp", "--value", "6", *DEVICE)
        self.assert_same_picture(4, f"{ball} OUT --edges --ticks --perspective 40")
        self.assert_same_picture(3, "pieces.pvtu OUT --field c --colormap heat --view -1,2,3")
        self.assert_same_picture(2, f"shell.pvtp OUT --add {ball} --opacity 0,1 --add {ball} --as outline")

    def test_volumes_are_composited_in_order(self) -> None:
        ball = self.ball.name
        write_whole_and_pieces(self.folder, 7)
        report(3, "contour", self.ball, self.folder / "shell.pvtp", "--value", "6", *DEVICE)
        fog = "--as volume --opacity 0,1e-1,0 --no-shading"
        self.assert_same_picture(4, f"{ball} OUT {fog} --view -1,2,-3 --perspective 70 --add shell.pvtp", 3)
        self.assert_same_picture(3, f"pieces.pvtu OUT {fog}", 3)

    def test_curved_cells_in_some_pieces(self) -> None:
        kinds = [4, 21, 4, 21]
        for index, kind in enumerate(kinds):
            arrays = {"connectivity": "0 1 2", "offsets": 3, "types": kind}
            cells = "".join(
                f'<DataArray type="Int32" Name="{name}" format="ascii">{values}</DataArray>'
                for name, values in arrays.items()
            )
            (self.folder / f"{index}.vtu").write_text(
                '<VTKFile type="UnstructuredGrid"><UnstructuredGrid>'
                '<Piece NumberOfPoints="3" NumberOfCells="1">'
                '<Points><DataArray type="Float32" NumberOfComponents="3" format="ascii">'
                f"0 0 {index} 2 0 {index} 1 1 {index}</DataArray></Points>"
                f"<Cells>{cells}</Cells></Piece></UnstructuredGrid></VTKFile>"
            )
        pieces = "".join(f'<Piece Source="{index}.vtu"/>' for index in range(len(kinds)))
        path = self.folder / "curves.pvtu"
        path.write_text(
            f'<VTKFile type="PUnstructuredGrid"><PUnstructuredGrid>{pieces}</PUnstructuredGrid></VTKFile>'
        )
        for ranks in [0, 3, 5]:
            found = report(ranks, "info", path, *DEVICE)
            self.assertEqual(found["cut"], {"quadratic edge": {"cells": 2, "parts": 4}})
            self.assertEqual([(f["name"], f["sum"]) for f in found["fields"]], [("vtkOriginalCellIds", 10)])

    def test_errors(self) -> None:
        def fails(text: str, *words: object) -> None:
            before = sorted(self.folder.iterdir())
            done = start(3, *words, *DEVICE)
            self.assertEqual((done.returncode, done.stdout, done.stderr.count(text)), (1, "", 1), done.stderr)
            self.assertEqual(sorted(self.folder.iterdir()), before)

        index = self.compare(3, "convert", self.ball, "vti")
        out = self.folder / "out.pvtp"
        fails("must be an index", "contour", index, self.folder / "out.vtp", "--value", "6")
        fails('no point or cell field "absent"', "contour", index, out, "--value", "6", "--field", "absent")
        fails("absent/out.png", "render", index, self.folder / "absent/out.png", "--size", "9x9")
        fails("sample distance", "render", index, self.folder / "o.png", "--as", "volume", "--step", "1e-9")
        fails("probe runs in one process", "probe", index, self.folder / "o.csv", "--point", "0,0,0")
        fails("this runs in one process", "clean", index, self.folder / "out.pvtu")
        fails("this is the input", "convert", index, index)
        fails("would remove its piece", "convert", self.folder / "convert_2.vti", index)
        (self.folder / "convert_2.vti").write_text("<VTKFile")
        fails("convert_2.vti", "contour", index, out, "--value", "6")


if __name__ == "__main__":
    if (probe := start(0, "devices", *DEVICE)).returncode != 0:
        sys.exit(probe.stderr)
    unittest.main()
