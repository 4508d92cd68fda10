"""Sets the jobs of portable/Table.h beside their targets: a line for each mesh and filter, as Markdown."""

from dataclasses import dataclass

from measure import Measurements
from tables import COPIED_BYTES, FAILED, mark, number, to_markdown

TYPES = {"float": "float", "double": "double", "int16": "int16", "vec3": "Vec3f"}
MESHES = [
    "grid",
    "grid128",
    "grid512",
    "sheet",
    "surface",
    "curves",
    "tets",
    "tets64",
    "strided",
    "pitched",
    "turned",
]
# The meshes that are the grid, stored in another way.
LAYOUTS = {"strided", "pitched", "turned"}
FLOWS = {"advection", "streamline", "pathline", "path_particle", "stream_surface", "lagrangian_structures"}
PEERS = {"Viskores", "VTK"}
# The filters that vtk_jobs.py times too, and how many times as fast as VTK they are to be on the host.
VTK_FACTORS = {"smooth": 3, "decimate": 3, "surface_nets": 2, "smooth_nets": 2}
KEEP_CELLS = {
    "cell_average",
    "point_average",
    "cell_gradient",
    "point_gradient",
    "magnitude",
    "cell_measures",
    "histogram",
    "statistics",
    "gaussian",
    "integrals",
    "calc_linear",
    "calc_choice",
    "calc_magnitude",
    "calc_coordinates",
    "calc_mises",
    "composite",
    "cylindrical",
    "spherical",
    "colors",
    "ids",
    "log",
    "elevation",
    "transform",
    "warp",
    "cross_product",
    "dot_product",
    "ghost_cell_classify",
    "entropy",
    "nd_histogram",
    "median",
    "difference",
}


@dataclass
class Bound:
    """Our time is at most `factor` times that of `other`, or for a peer, `factor` times less."""

    other: str
    # Zero for a ratio that is shown, but has no target.
    factor: float = 0

    def ratio(self, ours: float, theirs: float) -> float:
        return theirs / ours if self.other in PEERS else ours / theirs

    def is_met(self, ratio: float) -> bool:
        return ratio >= self.factor if self.other in PEERS else ratio <= self.factor

    def __str__(self) -> str:
        sign = ">=" if self.other in PEERS else "<="
        return f"{sign} {self.factor:g} x {self.other}" if self.factor else f"none, x {self.other}"


def get_bounds(mesh: str, name: str, is_cuda: bool) -> list[Bound]:
    """Meeting one of them is enough."""
    if mesh in LAYOUTS:
        return [Bound("grid", 1.5)]
    if name == "surface_nets" and is_cuda:
        return [Bound("1 ms", 2)]
    if name in VTK_FACTORS:
        return [Bound("copy") if is_cuda else Bound("VTK", VTK_FACTORS[name])]
    if name in ("calc_sine", "calc_principal"):
        # Arithmetic sets their time.
        return [Bound("copy")]
    if name in ("capped_contour", "largest_component"):
        return [Bound("copy")]
    if name in ("flux", "integrals") and mesh != "grid" and not is_cuda:
        # Viskores has no such filter.
        return [Bound("copy")]
    if name == "image_connectivity":
        # On the GPU its target is set by CuPy, which is not run here.
        return [Bound("copy") if is_cuda else Bound("Viskores", 4)]
    if mesh in ("grid", "sheet") and name in KEEP_CELLS:
        if is_cuda:
            return [Bound("copy", 2)]
        is_ours_alone = name.startswith("calc_") or name in ("gaussian", "integrals")
        return [Bound("copy", 1.5)] if is_ours_alone else [Bound("copy", 1.5), Bound("Viskores", 4)]
    if mesh == "tets" and name in FLOWS:
        return [Bound("grid", 5) if is_cuda else Bound("Viskores", 15)]
    if is_cuda:
        # A path's steps come one after another, so their time has little to do with bytes.
        return [Bound("copy", 0 if name in FLOWS else 4)]
    return [Bound("Viskores", 3)]


def split(problem: str) -> tuple[str, str]:
    """The mesh and the filter."""
    _, mesh, name = problem.split("_", 2)
    return mesh, name


def find_needed(problem: str) -> set[str]:
    """The problem, and those that it is compared with."""
    mesh, name = split(problem)
    if mesh in LAYOUTS or (mesh == "tets" and name in FLOWS):
        return {problem, f"table_grid_{name}"}
    return {problem, problem.replace("tets64", "tets")}


def make_cell(problem: str, kind: str, bounds: list[Bound], jobs: Measurements) -> str:
    job = jobs.get((problem, kind, "vtkmlike"))
    if job is None:
        return "-"
    if job.error:
        return FAILED

    def time_of(problem: str, size: str, variant: str) -> float:
        other = jobs.get((problem, size, variant))
        return other.milliseconds if other and not other.error else 0

    others = {
        "1 ms": 1.0,
        "copy": time_of("copy", "round", "hand") * job.moved_bytes / COPIED_BYTES,
        "grid": time_of(f"table_grid_{split(problem)[1]}", kind, "vtkmlike"),
        "Viskores": time_of(problem.replace("tets64", "tets"), kind, "viskores"),
        "VTK": time_of(problem, "any", "vtk"),
    }
    ratios = [
        bound.ratio(job.milliseconds, others[bound.other]) if others[bound.other] else 0 for bound in bounds
    ]
    verdicts = [
        bound.is_met(ratio) for bound, ratio in zip(bounds, ratios, strict=True) if ratio and bound.factor
    ]
    shown = ", ".join(number(ratio) if ratio else "?" for ratio in ratios)
    return mark(f"{number(job.milliseconds)} ({shown})", any(verdicts) or not verdicts)


def make_filter_table(jobs: Measurements, is_cuda: bool) -> str:
    """Empty if no job of the table was run."""
    problems = dict.fromkeys(key[0] for key in jobs if key[0].startswith("table_") and key[2] == "vtkmlike")
    lines = []
    for problem in sorted(problems, key=lambda problem: MESHES.index(split(problem)[0])):
        mesh, name = split(problem)
        bounds = get_bounds(mesh, name, is_cuda)
        cells = [make_cell(problem, kind, bounds, jobs) for kind in TYPES]
        target = " or ".join(map(str, bounds))
        lines.append([f"{mesh}: {name.replace('_', ' ')}", target, *cells])
    if not lines:
        return ""
    rate = COPIED_BYTES / jobs["copy", "round", "hand"].milliseconds / 1e6
    legend = f"Milliseconds, and in brackets the ratio that the target bounds. A copy moves {rate:.0f} GB/s."
    return f"{legend}\n\n{to_markdown(['job', 'target', *TYPES.values()], lines)}"
