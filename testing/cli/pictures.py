"""What `render` draws, read back pixel by pixel."""

import math
import struct
import zlib

from harness import POLYGON, POLYLINE, QUAD, TRIANGLE, VERTEX, Case, Point, attributes, radius
from pieces import write_whole_and_pieces

Pixel = tuple[int, ...]
Picture = list[list[Pixel]]

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
SQUARE: list[Point] = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
# At this size a square fills 108.8 pixels each way, from 5.6 to 114.4.
BARE = "--size 120x120 --no-axes --no-legend"
SIDE = 108.8


def decode(png: bytes) -> Picture:
    width, height = struct.unpack_from(">II", png, 16)
    packed, place = b"", 8
    while place < len(png):
        size, kind = struct.unpack_from(">I4s", png, place)
        packed += png[place + 8 : place + 8 + size] if kind == b"IDAT" else b""
        place += size + 12
    data, stride = zlib.decompress(packed), 3 * width + 1
    picture: Picture = []
    above = [0] * (stride + 2)
    for start in range(0, height * stride, stride):
        row = [0, 0, 0]
        for i, byte in enumerate(data[start + 1 : start + stride]):
            left, up, corner = row[i], above[i + 3], above[i]
            distances = [abs(left + up - corner - each) for each in (left, up, corner)]
            paeth = (left, up, corner)[distances.index(min(distances))]
            row.append((byte + (0, left, up, (left + up) // 2, paeth)[data[start]]) % 256)
        picture.append([tuple(row[i : i + 3]) for i in range(3, len(row), 3)])
        above = row
    return picture


def inked(picture: Picture) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(picture) for x, pixel in enumerate(row) if pixel != WHITE]


def black_area(picture: Picture) -> float:
    return sum(1 - (pixel[0] / 255) ** 2 for row in picture for pixel in row)


class Pictures(Case):
    def draw(self, line: str, device: str = "") -> Picture:
        source, options = line.split(" ", 1)
        self.facts(f"render {source} out.png {options}", device)
        return decode((self.folder / "out.png").read_bytes())

    def test_ghosted_pieces_look_like_the_whole(self) -> None:
        write_whole_and_pieces(self.folder, 1)
        for name in ["whole.vtu", "pieces.pvtu"]:
            self.facts(f"contour {name} {name}.vtp --value 2.2 --no-normals")
        for options in [f" {BARE} --field c --view -1,.3,.2", f".vtp {BARE} --color 3366cc"]:
            whole, pieces = (self.draw(name + options) for name in ["whole.vtu", "pieces.pvtu"])
            levels = [[level for row in each for pixel in row for level in pixel] for each in [whole, pieces]]
            self.assertLessEqual(max(abs(a - b) for a, b in zip(*levels, strict=True)), 1)
        self.assertLess(self.facts("render pieces.pvtu out.png --field c --size 16x16")["range"][1], 100)

    def test_marked_cells_and_points_are_not_drawn(self) -> None:
        points = [*SQUARE, (5, 0, 0), (0, 5, 0)]
        cells = [(QUAD, [0, 1, 2, 3]), (TRIANGLE, [1, 4, 2]), (TRIANGLE, [3, 2, 5])]
        self.write_mesh(points, cells, attributes("CELL_DATA", {"vtkGhostType": [0, 1, 32]}, "unsigned_char"))
        self.assert_near([black_area(self.draw(f"mesh.vtk {BARE} --color black")) / SIDE**2], [1], 0.01)
        marks = {"vtkGhostType": [0, 0, 0, 0, 1, 2], "f": [1, 2, 3, 4, 50, 60]}
        self.write_mesh(points, [], attributes("POINT_DATA", dict(marks), "unsigned_char"))
        self.assertEqual(self.facts("render mesh.vtk out.png --size 16x16")["range"], [1, 4])

    def test_a_concave_polygon_of_many_points_covers_just_its_area(self) -> None:
        arc = [(math.cos(i * math.pi / 198), math.sin(i * math.pi / 198), 0.0) for i in range(100)]
        self.write_mesh([(1, 1, 0), *arc[::-1]], [(POLYGON, range(101))])
        covered = black_area(self.draw(f"mesh.vtk {BARE} --color black")) / SIDE**2
        self.assert_near([covered], [1 - math.pi / 4], 0.01)

    def test_a_flat_mesh_is_framed_face_on_at_any_scale_without_cracks(self) -> None:
        for scale, offset in [(1, 0), (1e-200, 0), (1e200, 0), (1, 1e9)]:
            points = [(x * scale + offset, offset, y * scale) for x, y, _ in [*SQUARE, (0.5, 0.5, 0)]]
            self.write_mesh(points, [(TRIANGLE, [4, i, (i + 1) % 4][:: (-1) ** i]) for i in range(4)])
            picture = self.draw(f"mesh.vtk {BARE} --color 3366cc")
            self.assertEqual({pixel for row in picture[6:114] for pixel in row[6:114]}, {(0x33, 0x66, 0xCC)})
            self.assertEqual([inked(picture)[0], inked(picture)[-1]], [(5, 5), (114, 114)])

    def test_edges_are_smooth_and_a_concave_polygon_keeps_its_area(self) -> None:
        self.write_mesh(
            [(1, 0, 0), (0.5, 1, 0), (0, 0, 0), (0.3, 0.3, 0), (0.5, 0.5, 0)], [(POLYGON, range(5))]
        )
        picture = self.draw(f"mesh.vtk {BARE} --color black")
        self.assert_near([black_area(picture) / SIDE**2], [0.25], 0.003)
        self.assertGreater(len({pixel for row in picture for pixel in row}), 5)
        self.assert_near(
            [black_area(self.draw(f"mesh.vtk {BARE} --color black --zoom .5")) / SIDE**2], [1 / 16], 0.003
        )

    def test_the_nearer_face_hides_the_other(self) -> None:
        self.write_mesh(
            [*SQUARE, *[(x, y, 1) for x, y, _ in SQUARE]],
            [(QUAD, [0, 1, 2, 3]), (QUAD, [4, 5, 6, 7])],
            attributes("CELL_DATA", {"z": [0, 1]}),
        )
        self.assertGreater(self.draw(f"mesh.vtk {BARE} --colormap gray --view z")[60][60][0], 200)
        self.assertLess(self.draw(f"mesh.vtk {BARE} --colormap gray --view -z")[60][60][0], 30)

    def test_colours_follow_the_field_the_range_and_the_camera(self) -> None:
        self.write_mesh(SQUARE, [(QUAD, range(4))], attributes("POINT_DATA", {"x": [0, 1, 1, 0]}))
        ramp = [255 * (x + 0.5 - 5.6) / SIDE for x in range(6, 114)]
        line = f"mesh.vtk {BARE} --colormap gray"
        self.assert_near([pixel[0] for pixel in self.draw(line)[60][6:114]], ramp, 1)
        self.assert_near([pixel[0] for pixel in self.draw(f"{line} --view -z")[60][6:114]], ramp[::-1], 1)
        self.assert_near([row[60][0] for row in self.draw(f"{line} --up x")[6:114]], ramp[::-1], 1)
        halved = self.draw(f"{line} --range 0,.5")[60][6:114]
        self.assert_near([pixel[0] for pixel in halved], [min(2 * value, 255) for value in ramp], 1.5)

    def test_values_that_are_not_finite_are_grey_and_such_points_are_left_out(self) -> None:
        self.write_mesh(
            [*SQUARE, (math.nan, 0, 0)],
            [(TRIANGLE, [0, 1, 4]), (TRIANGLE, [0, 1, 2]), (TRIANGLE, [0, 2, 3])],
            attributes("CELL_DATA", {"f": [7, math.nan, 0]}),
        )
        picture = self.draw(f"mesh.vtk {BARE} --colormap gray --range 0,1")
        self.assertEqual([picture[90][90], picture[30][30]], [(150, 150, 150), BLACK])
        self.assertEqual(self.facts(f"render mesh.vtk out.png {BARE}")["range"], [0, 0])

    def test_a_sphere_is_round_plain_and_lit_from_the_upper_left(self) -> None:
        self.write_cube({"r": radius})
        self.facts("contour cube.vtk ball.vtp --value .9")
        picture = self.draw(f"ball.vtp {BARE}")
        self.assert_near([len(inked(picture)) / (math.pi * (SIDE / 2) ** 2)], [1.01], 0.02)
        self.assertGreater(sum(picture[35][35]), 1.4 * sum(picture[85][85]))
        self.assertNotIn("field", self.facts(f"render ball.vtp out.png {BARE}"))

    def test_a_volume_shows_its_outer_faces_and_their_range(self) -> None:
        self.write_cube({"r": radius})
        self.assert_near(self.facts(f"render cube.vtk out.png {BARE}")["range"], [1, math.sqrt(3)])
        picture = self.draw(f"cube.vtk {BARE} --color 808080 --view 1,1,1 --background black")
        top, left, right = (
            {picture[y + i][x + i] for i in range(-4, 5)} for x, y in [(60, 30), (35, 75), (85, 75)]
        )
        self.assertEqual([len(top), len(left), len(right), len(top | left | right)], [1, 1, 1, 3])
        self.assertEqual(picture[0][0], BLACK)

    def test_lines_and_dots_have_their_width(self) -> None:
        self.write_mesh(SQUARE, [(POLYLINE, [0, 1, 2]), (VERTEX, [3])])
        pixels = inked(self.draw(f"mesh.vtk {BARE} --line-width 6"))
        self.assertEqual([y for x, y in pixels if x == 60], list(range(111, 118)))
        self.assert_near([sum(x < 60 and y < 60 for x, y in pixels)], [math.pi * 3.4**2], 5)
        self.write_mesh(SQUARE[:1], [])
        self.assertEqual(
            [y for x, y in inked(self.draw(f"mesh.vtk {BARE} --line-width 6")) if x == 60],
            list(range(57, 63)),
        )

    def test_the_legend_has_a_bar_labels_and_a_title_beside_the_data(self) -> None:
        self.write_mesh(SQUARE, [(QUAD, range(4))], attributes("POINT_DATA", {"x": [0, 10, 10, 0]}))
        line = "mesh.vtk --size 300x240 --no-axes --colormap gray"
        untitled = self.draw(f"{line} --title ''")
        columns = {x for x, _ in inked(untitled)}
        starts = sorted(x for x in columns if x - 1 not in columns)
        bar = [row[starts[1] + 4][0] for row in untitled[54:186]]
        self.assert_near(bar, [255 * (187.5 - y) / 136 for y in range(54, 186)], 1)
        rows = {y for x, y in inked(untitled) if x > starts[1] + 11}
        self.assertEqual(sum(y - 1 not in rows for y in rows), 6, "one label for each of 0, 2, ... 10")
        title = set(inked(self.draw(f"{line} --title pressure"))) - set(inked(untitled))
        self.assertGreater(len(title), 50)
        self.assertGreater(min(title)[0], max(columns))

    def test_zoomed_data_fade_under_the_legend(self) -> None:
        self.write_mesh(SQUARE, [(QUAD, range(4))], attributes("POINT_DATA", {"x": [0, 1, 1, 0]}))
        picture = self.draw("mesh.vtk --size 120x120 --no-axes --colormap gray --range 5,6 --zoom 4")
        self.assertEqual([picture[5][60], picture[5][115]], [BLACK, (204, 204, 204)])

    def test_the_axes_are_in_the_lower_left_corner(self) -> None:
        self.write_mesh(SQUARE, [(QUAD, range(4))])
        pixels = inked(self.draw("mesh.vtk --size 120x120 --color white"))
        self.assertGreater(len(pixels), 12)
        self.assertTrue(all(x < 21 and y > 98 for x, y in pixels), pixels)

    def test_warnings_say_how_to_get_a_better_picture(self) -> None:
        self.write_cube({"a": radius, "b": radius})
        self.assertIn(
            '"a" (point) and "b"', self.facts("render cube.vtk out.png --size 16x16")["warnings"][0]
        )
        line = "render cube.vtk out.png --size 16x16 --field a --title"
        self.assertIn("font lacks", self.facts(f"{line} 密度")["warnings"][0])
        self.assertEqual(self.facts(f"{line} 'µm² at 20 °C'")["warnings"], [])

    def test_a_replaced_picture_keeps_its_permissions(self) -> None:
        self.write_mesh(SQUARE, [(QUAD, range(4))])
        picture = self.folder / "out.png"
        picture.touch(0o600)
        self.facts("render mesh.vtk out.png --size 16x16")
        self.assertEqual(len(decode(picture.read_bytes())), 16)
        self.assertEqual(picture.stat().st_mode & 0o777, 0o600)

    def test_the_pixels_are_those_of_the_serial_device(self) -> None:
        self.write_cube(
            {"f": lambda x, y, z: math.sin(5 * x) + math.sin(4 * y) * z, "v": lambda x, y, z: (-y, x, 0.2)}
        )
        self.facts("contour cube.vtk waves.vtp --value .3")
        self.facts("streamlines cube.vtk lines.vtp --seeds 30 --steps 60")
        for source in ["waves.vtp", "lines.vtp", "cube.vtk"]:
            line = f"{source} --field v --size 200x150 --zoom 1.5"
            picture = self.draw(f"{line} --threads 3")
            self.assertGreater(len(inked(picture)), 3000)
            self.assertTrue(picture == self.draw(line, "serial"), source)

    def test_options_belong_to_the_files_before_them(self) -> None:
        self.write_mesh([(x, y, 1) for x, y, _ in SQUARE], [(QUAD, range(4))])
        (self.folder / "mesh.vtk").rename(self.folder / "top.vtk")
        self.write_mesh(SQUARE, [(QUAD, range(4))])
        top, bottom = "--color ff0000 --opacity .4 --no-shading", "--color 0000ff --no-shading"
        for line in [f"top.vtk {top} --add mesh.vtk {bottom}", f"mesh.vtk {bottom} --add top.vtk {top}"]:
            self.assertEqual(self.draw(f"{line} {BARE} --view z")[60][60], (102, 0, 153))
        facts = self.facts(f"render top.vtk mesh.vtk out.png {BARE} --view x")
        self.assertEqual([facts["input"], facts["inputs"]], ["top.vtk", ["top.vtk", "mesh.vtk"]])

    def test_a_series_has_one_camera_and_one_range(self) -> None:
        for step, size in enumerate([1, 2, 0.5]):
            points = [(x * size, y * size, 0.0) for x, y, _ in SQUARE]
            self.write_mesh(points, [(QUAD, range(4))], attributes("POINT_DATA", {"t": [0, step, step, 0]}))
            (self.folder / "mesh.vtk").rename(self.folder / f"{step}.vtk")
        facts = self.facts(f"render 0.vtk 1.vtk 2.vtk a.b.png --series {BARE} --colormap gray")
        self.assertEqual([facts["range"], facts["outputs"]], [[0, 2], [f"a.b_000{i}.png" for i in range(3)]])
        frames = [decode((self.folder / name).read_bytes()) for name in facts["outputs"]]
        self.assertEqual([max(x for x, _ in inked(frame)) for frame in frames], [59, 114, 32])
        self.assert_near(
            [frames[0][100][30][0], frames[1][100][113][0], frames[2][100][31][0]], [0, 127, 243], 2
        )

    def test_a_volume_shows_what_is_inside(self) -> None:
        self.write_cube({"core": lambda x, y, z: max(0.6 - radius(x, y, z), 0)})
        picture = self.draw(f"cube.vtk {BARE} --as volume --view x")
        self.assert_near([math.sqrt(len(inked(picture)) / math.pi) / (SIDE / 2)], [0.56], 0.06)
        core = self.draw(f"cube.vtk {BARE} --as volume --view x --opacity -1:0,0.3:0,0.31:1")
        self.assert_near([math.sqrt(len(inked(core)) / math.pi) / (SIDE / 2)], [0.29], 0.02)
        inside = self.draw(f"cube.vtk {BARE} --as volume --camera 0,0,0,1,0,0")
        self.assertEqual(len(inked(inside)), 120 * 120)

    def test_a_threshold_of_one_label_keeps_its_colour(self) -> None:
        self.write_cube({"part": lambda x, y, z: 2 if radius(x, y, 0) < 0.5 else 5 * (x > 0)}, kind="int")
        self.facts("threshold cube.vtk part.vtu --min 2 --max 2")
        whole = self.draw(f"cube.vtk {BARE} --view z --no-shading")
        part = self.draw(f"part.vtu {BARE} --view x --no-shading")
        self.assertEqual(part[60][60], whole[60][60])
        self.assertEqual(len({whole[60][x] for x in (10, 60, 110)}), 3)

    def test_edges_are_those_of_the_cells_and_ticks_lie_outside_the_box(self) -> None:
        self.write_mesh(SQUARE, [(QUAD, range(4))])
        edged = self.draw(f"mesh.vtk {BARE} --color white --edges --line-width 2")
        self.assertEqual([x for x, y in inked(edged) if y == 60], [4, 5, 6, 113, 114, 115])
        ticked = self.draw("mesh.vtk --size 400x400 --color ff0000 --ticks")
        red = [x for x in range(400) if ticked[200][x] == (255, 0, 0)]
        rows = {y for x, y in inked(ticked) if red[0] - 22 < x < red[0] - 6 and y < 350}
        self.assertEqual(sum(y - 1 not in rows for y in rows), 6, "one label for each of 0, 0.2, ... 1")

    def test_one_pixel_and_greek_letters(self) -> None:
        self.write_mesh(SQUARE, [(QUAD, range(4))], attributes("POINT_DATA", {"ω": [1, 10, 10, 1]}))
        self.assertEqual(self.draw("mesh.vtk --size 1x1 --no-axes --color black --zoom 9"), [[BLACK]])
        self.assertEqual(self.facts("render mesh.vtk out.png --size 1x1 --log --caption σ")["warnings"], [])
