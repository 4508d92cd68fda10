"""Writes a random mesh both whole and cut into pieces, each with a layer of duplicates round it."""

import itertools
import math
import random
from collections.abc import Iterable
from pathlib import Path

Place = tuple[int, ...]

CELLS = (7, 6, 5)
CORNERS = [(x, y, z) for z in (0, 1) for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]]
DUPLICATE, HIDDEN = 1, 32
POINT_ARRAYS = [("r", "Float64"), ("vtkGhostType", "UInt8")]
CELL_ARRAYS = [("c", "Int32"), ("vtkGhostType", "UInt8")]


def array(name: str, kind: str, values: Iterable[object], components: int = 1) -> str:
    head = f'<DataArray Name="{name}" type="{kind}" NumberOfComponents="{components}" format="ascii">'
    return f"{head}{' '.join(map(str, values))}</DataArray>"


def corners(cell: Place) -> list[Place]:
    return [tuple(a + b for a, b in zip(cell, corner, strict=True)) for corner in CORNERS]


def write_whole_and_pieces(folder: Path, seed: int) -> None:
    """Makes whole.vtu and pieces.pvtu. The point field r is the distance from the middle, but for one NaN in
    a corner. The cell field c is below 100, but in three hidden cells on a side."""
    chance = random.Random(seed)
    cells = list(itertools.product(*map(range, CELLS)))
    places = {
        point: [each + chance.uniform(-0.2, 0.2) for each in point]
        for point in itertools.product(*(range(count + 1) for count in CELLS))
    }
    radii = {point: math.dist(place, (3.5, 3, 2.5)) for point, place in places.items()} | {CELLS: math.nan}
    hidden = chance.sample([cell for cell in cells if cell[0] == 0], 3)
    values = {cell: 9999 if cell in hidden else chance.randrange(100) for cell in cells}
    centres = chance.sample(cells, 4)
    owners = {cell: min(range(4), key=lambda piece: math.dist(cell, centres[piece])) for cell in cells}
    point_owners = {point: owners[cell] for cell in cells for point in corners(cell)}

    def write(name: str, owned: Iterable[int]) -> None:
        touched = {point for cell in cells if owners[cell] in owned for point in corners(cell)}
        kept = [cell for cell in cells if touched.intersection(corners(cell))]
        points = {point: i for i, point in enumerate(sorted({p for cell in kept for p in corners(cell)}))}
        marks = [DUPLICATE * (owners[cell] not in owned) | HIDDEN * (cell in hidden) for cell in kept]
        (folder / name).write_text(
            '<VTKFile type="UnstructuredGrid" version="1.0" byte_order="LittleEndian"><UnstructuredGrid>'
            f'<Piece NumberOfPoints="{len(points)}" NumberOfCells="{len(kept)}"><PointData Scalars="r">'
            + array(*POINT_ARRAYS[0], (radii[point] for point in points))
            + array(*POINT_ARRAYS[1], (DUPLICATE * (point_owners[point] not in owned) for point in points))
            + "</PointData><CellData>"
            + array(*CELL_ARRAYS[0], (values[cell] for cell in kept))
            + array(*CELL_ARRAYS[1], marks)
            + "</CellData><Points>"
            + array("points", "Float64", (each for point in points for each in places[point]), 3)
            + "</Points><Cells>"
            + array("connectivity", "Int64", (points[point] for cell in kept for point in corners(cell)))
            + array("offsets", "Int64", range(8, 8 * len(kept) + 1, 8))
            + array("types", "UInt8", [12] * len(kept))
            + "</Cells></Piece></UnstructuredGrid></VTKFile>"
        )

    def declare(arrays: list[tuple[str, str]]) -> str:
        return "".join(f'<PDataArray Name="{name}" type="{kind}"/>' for name, kind in arrays)

    write("whole.vtu", range(4))
    for piece in range(4):
        write(f"piece{piece}.vtu", [piece])
    (folder / "pieces.pvtu").write_text(
        '<VTKFile type="PUnstructuredGrid" version="1.0"><PUnstructuredGrid GhostLevel="1">'
        f'<PPointData Scalars="r">{declare(POINT_ARRAYS)}</PPointData>'
        f"<PCellData>{declare(CELL_ARRAYS)}</PCellData>"
        '<PPoints><PDataArray type="Float64" NumberOfComponents="3"/></PPoints>'
        + "".join(f'<Piece Source="piece{piece}.vtu"/>' for piece in range(4))
        + "</PUnstructuredGrid></VTKFile>"
    )


# A job is a subcommand, its options, the kind of file that it writes, and the keys that must agree.
MESH_KEYS = ["cells", "shapes", "area", "volume", "enclosed_volume", "bounds"]
BIN_KEYS = ["edges", "counts", "outside"]
JOBS = [
    ("info", "", "", ["points", *MESH_KEYS]),
    ("histogram", "--bins 7", "", BIN_KEYS),
    ("histogram", "--field c --range 10,80", "", BIN_KEYS),
    ("contour", "--value 1.9", "vtp", MESH_KEYS),
    ("contour", "--value auto", "vtp", ["values", *MESH_KEYS]),
    ("slice", "--normal 1,2,3", "vtp", ["origin", *MESH_KEYS]),
    ("threshold", "--field c --min 50", "vtu", MESH_KEYS),
]
