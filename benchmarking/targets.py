"""What each benchmark is compared with, and the ratio that it should reach."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Limit:
    """A bound on a figure that is made of our time and that of the variant `other`, if one is named."""

    other: str
    figure: Callable[[float, float], float]
    is_met: Callable[[float], bool]
    # With a place for the figure.
    text: str


def within(factor: float, other: str) -> Limit:
    text = f"{{}} x {other} ({factor:.3g})"
    return Limit(other, lambda ours, theirs: ours / theirs, lambda ratio: ratio <= factor, text)


def faster(factor: float, other: str = "viskores") -> Limit:
    text = f"{{}} x as fast as {other} ({factor:.3g})"
    return Limit(other, lambda ours, theirs: theirs / ours, lambda ratio: ratio >= factor, text)


def at_most(milliseconds: float, other: str = "") -> Limit:
    text = f"{other and other + ' + '}{{}} ({milliseconds:.3g})"
    return Limit(other, lambda ours, theirs: ours - theirs, lambda extra: extra <= milliseconds, text)


@dataclass
class Target:
    problem: str
    title: str
    limits: list[Limit]
    # The input and output bytes of one item, which give the time of a plain copy.
    moved_bytes: float = 0
    # The steps or iterations in one run, if times are shown for each.
    rounds: int = 1


GRID_TARGETS = [
    Target("cube_map", "map on a pitched cube, 512^3 float", [within(1.1, "flat")]),
    Target("cube_stencil", "7-point stencil on a pitched cube", [within(1.1, "flat")]),
    Target("iterate", "16 iterated steps in core", [within(1.05, "flat")]),
]

# The field, and the gyroid's output spread over its 512^3 points.
CONTOUR_BYTES = 4 + (4_995_384 * 12 + 9_954_976 * 12) / 512**3
THRESHOLD_BYTES = 4 + 14_822_941 * (32 + 8) / 512**3

CONTOUR_VARIANTS = [
    Target("contour_defaults", "contour with normals and the field", [faster(2)]),
    Target("contour_uint8", "contour, uint8", [faster(2)]),
    Target("contour_int16", "contour, int16", [faster(2)]),
    Target("contour_sparse", "contour, nearly empty", [faster(2)]),
    Target("contour_tets", "contour, 10 million tetrahedra", [faster(2)]),
]

CUDA_TARGETS = [
    Target("saxpy", "`z = a*x + y`, 2^28 float", [within(1.03, "thrust")], 12),
    Target("byte_map", "two-input map, 2^30 uint8", [within(1.10, "copy")], 3),
    Target("stencil7", "7-point stencil, 512^3 float", [within(1.30, "copy")], 8),
    Target("stencil27", "27-point stencil", [within(1.80, "copy")], 8),
    Target("launch", "1,000 launches of one item", [at_most(1, "hand")]),
    Target("upload", "upload 1 GiB (hand: `cudaMemcpy`)", [faster(2.5, "hand")]),
    Target("sum", "sum, 2^28 float", [within(1.05, "cub")], 4),
    Target("dot", "dot product of derived arrays, 2^28 float", [within(1.1, "copy")], 8),
    Target("scan", "exclusive scan, 2^28 32-bit integers", [within(1.05, "cub")], 8),
    Target("keep", "keep half of 2^28 float", [within(1.05, "cub")], 6),
    Target("sort", "copy and sort, 2^28 uint32", [within(1.08, "cub")]),
    *GRID_TARGETS,
    Target("contour", "contour, 512^3 float", [within(3.5, "copy"), faster(20)], CONTOUR_BYTES),
    *CONTOUR_VARIANTS,
    Target("threshold", "threshold, to explicit cells", [within(2.5, "copy")], THRESHOLD_BYTES),
    Target("cell_average", "cell average", [within(1.5, "copy")], 8),
    Target("histogram", "histogram, 256 bins", [within(1.25, "cub")], 4),
    Target("tiled", "64 tiled steps on 1024^3 float, in 1 GiB", [faster(6, "moving")]),
]

HOST_TARGETS = [
    Target("saxpy", "`z = a*x + y`, 2^28 float", [within(1.05, "hand")]),
    Target("byte_map", "two-input map, 2^30 uint8", []),
    Target("stencil7", "7-point stencil, 512^3 float", [within(1.15, "hand"), faster(1.5)]),
    Target("stencil27", "27-point stencil", []),
    Target("launch", "1,000 launches of one item", [at_most(0.15)]),
    Target("sum", "sum, 2^28 float", [within(1.1, "read"), faster(1)]),
    Target("dot", "dot product of derived arrays, 2^28 float", [within(1.1, "read")]),
    Target("scan", "exclusive scan, 2^28 32-bit integers", [faster(1)]),
    Target("keep", "keep half of 2^28 float", [faster(1)]),
    Target("sort", "copy and sort, 2^28 uint32", [faster(2)]),
    *GRID_TARGETS,
    Target("contour", "contour, 512^3 float", [faster(4), faster(4, "vtk")]),
    *CONTOUR_VARIANTS,
    Target("threshold", "threshold, to explicit cells", [faster(5)]),
    Target("cell_average", "cell average", [faster(8)]),
    Target("histogram", "histogram, 256 bins", [faster(8)]),
]


def steps(problem: str, title: str, *limits: Limit) -> Target:
    return Target(problem, f"a step: {title}", list(limits), rounds=48)


def cg(side: int, limit: Limit) -> Target:
    return Target(
        f"cg{side}", f"an iteration of CG, {side}^3 double", [limit], rounds=96 if side < 256 else 48
    )


def halos(*limits: Limit) -> list[Target]:
    titles = {
        "periodic": "periodic",
        "constant": "constant",
        "mirror": "mirrored",
        "ghosts": "with ghosts",
        "faces": "all four at once",
    }
    return [
        Target(f"halo_{name}", f"7-point launch, {title}", list(limits)) for name, title in titles.items()
    ]


HEAVY_STEPS = steps("steps3_heavy", "a heavy worklet, 512^3 float", within(1.03, "single"))

CUDA_SOLVER_TARGETS = [
    steps("steps3_periodic", "7 points, 512^3 float, periodic", at_most(0.18)),
    steps("steps3_clamped", "the same, clamped", at_most(0.18)),
    steps("steps2_periodic", "5 points, 16384^2 float, periodic", at_most(0.18)),
    steps("steps2_clamped", "the same, clamped", at_most(0.18)),
    steps("steps3_double", "7 points, 512^3 double", faster(1.8, "single")),
    steps("steps2_double", "5 points, 16384^2 double", faster(1.8, "single")),
    steps("steps2_coupled", "Gray-Scott, two 16384^2 float", faster(1.8, "single")),
    HEAVY_STEPS,
    *halos(),
    cg(32, at_most(0.010)),
    cg(64, at_most(0.014)),
    cg(128, at_most(0.075)),
    cg(256, at_most(0.570)),
    Target("replay", "1,000 replayed launches", [at_most(1.3)]),
    Target("nbody", "131,072 bodies, with teams", [within(1.15, "hand")]),
]

HOST_SOLVER_TARGETS = [
    steps("steps3_periodic", "7 points, 512^3 float, periodic", faster(2, "single")),
    steps("steps3_clamped", "the same, clamped", faster(2, "single")),
    steps("steps2_periodic", "5 points, 16384^2 float, periodic", faster(2, "single")),
    steps("gray_scott", "Gray-Scott, two 1024^2 float, one thread", within(1.1, "hand")),
    *halos(within(1.1, "clamped")),
    *(cg(side, within(1.05, "hand")) for side in (32, 64, 128, 256)),
    Target("replay", "1,000 replayed launches", []),
]


def pictures(**limits: Limit) -> list[Target]:
    """`limits` is keyed by problem."""
    titles = {
        "render_contour": "`Render` of the contour: framing, legend, 9 samples a pixel and darker hollows",
        "render_no_normals": "the same without normals",
        "render_translucent": "the same with opacity 0.3",
        "surface_flat": "`MapperRayTracer` on the contour, one sample a pixel",
        "surface_smooth": "the same, working out smooth normals",
        "volume_faint": "a faint volume of floats, one sample a cell: 302 million in all",
        "volume_int16": "the same in int16",
        "volume_double": "the same in doubles",
        "volume_shaded": "the same in floats, with shading",
        "volume_scattered": "only the highest 5% of its values visible",
        "volume_ball": "only a ball of 5% of its points visible",
        "png": "writing the PNG file",
    }
    return [Target(name, title, [limits[name]] if name in limits else []) for name, title in titles.items()]


CUDA_PICTURE_TARGETS = pictures(
    render_contour=at_most(12),
    volume_faint=at_most(5.5),
    volume_scattered=at_most(2),
    volume_ball=at_most(2),
    png=at_most(60),
)
HOST_PICTURE_TARGETS = pictures(
    surface_flat=faster(3), volume_faint=faster(2), volume_scattered=faster(5), volume_ball=faster(5)
)

COMPILE_TARGETS = [
    Target("OneWorklet", "one worklet, g++ -O2", [within(1 / 2, "viskores")]),
    Target("ThreeWorklets", "three worklets, nvcc -O3", [within(1 / 3, "viskores")]),
]
