#!/usr/bin/env python3
"""Writes the data of docs/recipes.md into the present folder. Every value follows from a formula.

Usage: make_data.py flow|beam
"""

import itertools
import math
import sys
from array import array
from collections.abc import Iterable, Sequence
from pathlib import Path

Vector = tuple[float, float, float]

STREAM, RING, RING_WIDTH, SWIRL, SWIRL_WIDTH = 1.0, 1.2, 0.9, 3.0, 0.45
LENGTH, SIDE, LOAD, YOUNG = 1.0, 0.1, 3e4, 210e9


def ring_stream_function(x: float, y: float, z: float, time: float) -> float:
    """Stokes' stream function of the ring, which stays the same along each particle's path."""
    square = y * y + z * z
    return RING * square * math.exp(-((x - 1.5 - STREAM * time) ** 2 + square) / RING_WIDTH**2)


def velocity(x: float, y: float, z: float, time: float) -> Vector:
    """A stream along x that swirls round that axis, and carries a vortex ring. It has no divergence."""
    ahead, square = x - 1.5 - STREAM * time, y * y + z * z
    bell = 2 * RING * math.exp(-(ahead**2 + square) / RING_WIDTH**2)
    outwards = bell * ahead / RING_WIDTH**2
    turning = SWIRL * math.exp(-square / SWIRL_WIDTH**2)
    return (
        STREAM + bell * (1 - square / RING_WIDTH**2),
        outwards * y - turning * z,
        outwards * z + turning * y,
    )


def write_flow() -> None:
    """flow.pvd: eleven images, of the box from (0, -2.5, -2.5) to (6, 2.5, 2.5)."""
    along, across = [i / 8 for i in range(49)], [i / 8 - 2.5 for i in range(41)]
    extent = f"0 {len(along) - 1} 0 {len(across) - 1} 0 {len(across) - 1}"
    entries = ""
    for step in range(11):
        values = array("f")
        for z, y, x in itertools.product(across, across, along):
            values.extend(velocity(x, y, z, step / 4))
        head = (
            f'<VTKFile type="ImageData" version="1.0" byte_order="{sys.byteorder.title()}Endian">'
            f'<ImageData WholeExtent="{extent}" Origin="0 -2.5 -2.5" Spacing="0.125 0.125 0.125">'
            f'<Piece Extent="{extent}"><PointData Vectors="velocity">'
            '<DataArray type="Float32" Name="velocity" NumberOfComponents="3" format="appended" offset="0"/>'
            '</PointData></Piece></ImageData><AppendedData encoding="raw">_'
        )
        size = (4 * len(values)).to_bytes(4, sys.byteorder)
        Path(f"flow{step}.vti").write_bytes(
            head.encode() + size + values.tobytes() + b"</AppendedData></VTKFile>\n"
        )
        entries += f'<DataSet timestep="{step / 4}" file="flow{step}.vti"/>\n'
    Path("flow.pvd").write_text(
        f'<VTKFile type="Collection"><Collection>\n{entries}</Collection></VTKFile>\n'
    )


def bend(x: float, _: float, z: float) -> tuple[Vector, Sequence[float]]:
    """The displacement and the stress of a cantilever with a load on its end, for a Poisson's ratio of 0."""
    load = LOAD / (SIDE**4 / 12)
    shear = load / 2 * (z * z - SIDE**2 / 4)
    along = load * z * (LENGTH * x - x * x / 2) + load * z * (z * z / 3 - SIDE**2 / 4)
    down = load * x * x * (3 * LENGTH - x) / 6
    return (along / YOUNG, 0, -down / YOUNG), (load * (LENGTH - x) * z, 0, 0, 0, 0, shear)


def list_numbers(name: str, kind: str, rows: Iterable[Sequence[float]], components: int = 1) -> str:
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    return (
        f'<DataArray type="{kind}" Name="{name}" NumberOfComponents="{components}" format="ascii">\n'
        f"{text}\n</DataArray>"
    )


def write_beam() -> None:
    """beam.vtu: a steel beam in metres and pascals, of 30 x 3 x 3 boxes of six quadratic tetrahedra."""
    numbers: dict[tuple[int, ...], int] = {}
    cells = []
    for box in itertools.product(range(30), range(3), range(3)):
        for a, b, c in itertools.permutations(range(3)):
            # Nodes are counted in halves of a box. The corners lie on a path across it, along three edges.
            corners = [
                tuple(2 * (box[axis] + (axis in taken)) for axis in range(3))
                for taken in [(), (a,), (a, b), (a, b, c)]
            ]
            if (b - a) % 3 != 1:
                corners[1], corners[2] = corners[2], corners[1]
            edges = [(0, 1), (1, 2), (0, 2), (0, 3), (1, 3), (2, 3)]
            middles = [
                tuple((corners[i][axis] + corners[j][axis]) // 2 for axis in range(3)) for i, j in edges
            ]
            cells.append([numbers.setdefault(node, len(numbers)) for node in corners + middles])
    points = [(i * LENGTH / 60, (j / 6 - 0.5) * SIDE, (k / 6 - 0.5) * SIDE) for i, j, k in numbers]
    displacements, stresses = zip(*(bend(*point) for point in points), strict=True)
    Path("beam.vtu").write_text(
        '<VTKFile type="UnstructuredGrid"><UnstructuredGrid>'
        f'<Piece NumberOfPoints="{len(points)}" NumberOfCells="{len(cells)}">'
        f"<Points>{list_numbers('points', 'Float64', points, 3)}</Points>"
        f"<PointData>{list_numbers('displacement', 'Float64', displacements, 3)}"
        f"{list_numbers('stress', 'Float64', stresses, 6)}</PointData>"
        f"<Cells>{list_numbers('connectivity', 'Int32', cells)}"
        f"{list_numbers('offsets', 'Int32', [range(10, 10 * len(cells) + 1, 10)])}"
        f"{list_numbers('types', 'UInt8', [[24] * len(cells)])}</Cells>"
        "</Piece></UnstructuredGrid></VTKFile>\n"
    )


if __name__ == "__main__":
    if sys.argv[1:] not in (["flow"], ["beam"]):
        sys.exit(__doc__)
    (write_flow if sys.argv[1] == "flow" else write_beam)()
