"""What each benchmark is compared with, and the ratio that it should reach."""

from dataclasses import dataclass
from typing import Protocol


def verdict(text: str, is_met: bool) -> str:
    return text if is_met else f"{text} **missed**"


class Limit(Protocol):
    def judge(self, ours: float, others: dict[str, float]) -> str: ...


@dataclass
class Within:
    """Takes at most `factor` times as long as the variant `other`."""

    factor: float
    other: str

    def judge(self, ours: float, others: dict[str, float]) -> str:
        if self.other not in others:
            return f"{self.other} not run"
        ratio = ours / others[self.other]
        return verdict(f"{ratio:.2f} x {self.other} ({self.factor:.3g})", ratio <= self.factor)


@dataclass
class Faster:
    """Is at least `factor` times as fast as the variant `other`."""

    factor: float
    other: str = "viskores"

    def judge(self, ours: float, others: dict[str, float]) -> str:
        if self.other not in others:
            return f"{self.other} not run"
        ratio = others[self.other] / ours
        return verdict(f"{ratio:.1f} x as fast as {self.other} ({self.factor:.3g})", ratio >= self.factor)


@dataclass
class AtMost:
    """Takes at most `milliseconds`, beyond the variant `other` if one is named."""

    milliseconds: float
    other: str = ""

    def judge(self, ours: float, others: dict[str, float]) -> str:
        extra = ours - others.get(self.other, 0)
        base = f"{self.other} + " if self.other else ""
        return verdict(f"{base}{extra:.2f} ({self.milliseconds:.3g})", extra <= self.milliseconds)


@dataclass
class Target:
    problem: str
    title: str
    limits: list[Limit]
    # The input and output bytes of one item, which give the time of a plain copy.
    moved_bytes: float = 0


GRID_TARGETS = [
    Target("cube_map", "map on a pitched cube, 512^3 float", [Within(1.1, "flat")]),
    Target("cube_stencil", "7-point stencil on a pitched cube", [Within(1.1, "flat")]),
    Target("iterate", "16 iterated steps in core", [Within(1.05, "flat")]),
]

# The field, and the gyroid's output spread over its 512^3 points.
CONTOUR_BYTES = 4 + (4_995_384 * 12 + 9_954_976 * 24) / 512**3
THRESHOLD_BYTES = 4 + 14_822_941 * (64 + 8) / 512**3

CONTOUR_VARIANTS = [
    Target("contour_defaults", "contour with normals and the field", [Faster(2)]),
    Target("contour_uint8", "contour, uint8", [Faster(2)]),
    Target("contour_int16", "contour, int16", [Faster(2)]),
    Target("contour_sparse", "contour, nearly empty", [Faster(2)]),
    Target("contour_tets", "contour, 10 million tetrahedra", [Faster(2)]),
]

# Their problems are named for the mesh and the filter.
OTHER_FILTERS = {
    "grid": "slice clip clip_plane external_faces extract point_average cell_gradient point_gradient "
    "cell_measures tetrahedralize triangulate magnitude statistics probe advection streamline",
    "tets": "threshold slice clip clip_plane external_faces clean_grid cell_average point_average "
    "cell_gradient point_gradient cell_measures probe advection streamline",
    "surface": "normals",
}

CUDA_TARGETS = [
    Target("saxpy", "`z = a*x + y`, 2^28 float", [Within(1.03, "thrust")], 12),
    Target("byte_map", "two-input map, 2^30 uint8", [Within(1.10, "copy")], 3),
    Target("stencil7", "7-point stencil, 512^3 float", [Within(1.30, "copy")], 8),
    Target("stencil27", "27-point stencil", [Within(1.80, "copy")], 8),
    Target("launch", "1,000 launches of one item", [AtMost(1, "hand")]),
    Target("upload", "upload 1 GiB (hand: `cudaMemcpy`)", [Faster(2.5, "hand")]),
    Target("sum", "sum, 2^28 float", [Within(1.05, "cub")], 4),
    Target("dot", "dot product of derived arrays, 2^28 float", [Within(1.1, "copy")], 8),
    Target("scan", "exclusive scan, 2^28 32-bit integers", [Within(1.05, "cub")], 8),
    Target("keep", "keep half of 2^28 float", [Within(1.05, "cub")], 6),
    Target("sort", "copy and sort, 2^28 uint32", [Within(1.08, "cub")]),
    *GRID_TARGETS,
    Target("contour", "contour, 512^3 float", [Within(3.5, "copy"), Faster(20)], CONTOUR_BYTES),
    *CONTOUR_VARIANTS,
    Target("threshold", "threshold, to explicit cells", [Within(2.5, "copy")], THRESHOLD_BYTES),
    Target("cell_average", "cell average", [Within(1.5, "copy")], 8),
    Target("histogram", "histogram, 256 bins", [Within(1.25, "cub")], 4),
    Target("tiled", "64 tiled steps on 1024^3 float, in 1 GiB", [Faster(6, "moving")]),
]

HOST_TARGETS = [
    Target("saxpy", "`z = a*x + y`, 2^28 float", [Within(1.05, "hand")]),
    Target("byte_map", "two-input map, 2^30 uint8", []),
    Target("stencil7", "7-point stencil, 512^3 float", [Within(1.15, "hand"), Faster(1.5)]),
    Target("stencil27", "27-point stencil", []),
    Target("launch", "1,000 launches of one item", [AtMost(0.15)]),
    Target("sum", "sum, 2^28 float", [Within(1.1, "read"), Faster(1)]),
    Target("dot", "dot product of derived arrays, 2^28 float", [Within(1.1, "read")]),
    Target("scan", "exclusive scan, 2^28 32-bit integers", [Faster(1)]),
    Target("keep", "keep half of 2^28 float", [Faster(1)]),
    Target("sort", "copy and sort, 2^28 uint32", [Faster(2)]),
    *GRID_TARGETS,
    Target("contour", "contour, 512^3 float", [Faster(4), Faster(4, "vtk")]),
    *CONTOUR_VARIANTS,
    Target("threshold", "threshold, to explicit cells", [Faster(5)]),
    Target("cell_average", "cell average", [Faster(8)]),
    Target("histogram", "histogram, 256 bins", [Faster(8)]),
    *(
        Target(f"{mesh}_{name}", f"{mesh}: {name.replace('_', ' ')}", [Faster(2)])
        for mesh, names in OTHER_FILTERS.items()
        for name in names.split()
    ),
]

COMPILE_TARGETS = [
    Target("OneWorklet", "one worklet, g++ -O2", [Within(1 / 2, "viskores")]),
    Target("ThreeWorklets", "three worklets, nvcc -O3", [Within(1 / 3, "viskores")]),
]
