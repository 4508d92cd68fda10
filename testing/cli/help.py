"""What --help offers works: its examples, and each format of output under the condition that it states."""

import json
import re
import shutil
from pathlib import Path

from harness import HEADER, Case, Facts

MESH_FORMATS = {".vtk", ".vti", ".vtr", ".vts", ".vtu", ".vtp", ".stl", ".ply"}

# The options that a subcommand needs.
NEEDED = {
    "contour": "--value .5",
    "clip": "--value .5",
    "threshold": "--min .5",
    "calc": "--expression g=f",
    "probe": "--mesh {}",
}


def meets(facts: Facts, condition: str) -> bool:
    """Whether the result that a report describes meets a condition of the help."""
    if "grid" in condition:
        return facts["dimensions"] is not None
    if condition.endswith("a surface"):
        return set(facts["shapes"]) <= {"triangle", "quad", "polygon"}
    return "no solid cells" not in condition or facts["volume"] == 0


class Help(Case):
    def list_subcommands(self) -> list[str]:
        listing = self.call("--help").stdout.split("Subcommands:\n")[1].split("\n\n")[0]
        return [line.split()[0] for line in listing.splitlines()]

    def read_formats(self, name: str) -> dict[str, str]:
        """The text beside each extension that a subcommand's help offers."""
        rows = re.findall(r"^  (\.\S+(?: \.\S+)*)  +(.*)", self.call(f"{name} --help").stdout, re.MULTILINE)
        return {extension: text for extensions, text in rows for extension in extensions.split(", ")}

    def test_every_example_is_good_usage(self) -> None:
        names = self.list_subcommands()
        self.assertIn("pathlines", names)
        for name in ["", *names]:
            examples = re.findall(r"^  vtkmlike (.*)", self.call(f"{name} --help").stdout, re.MULTILINE)
            self.assertTrue(examples, name)
            for example in examples:
                # The input is missing, which is found only after the usage has been checked.
                done = self.call(f"{example} --device serial")
                self.assertEqual(done.returncode, int(name != "devices"), f"{example}: {done.stderr}")

    def test_a_format_is_written_just_when_the_help_says_so(self) -> None:
        (self.folder / "volume.vtk").write_text(
            f"{HEADER}DATASET STRUCTURED_POINTS\nDIMENSIONS 2 2 2\nORIGIN 0 0 0\nSPACING 1 1 1\n"
            "POINT_DATA 8\n"
            f"SCALARS f float\nLOOKUP_TABLE default\n{'0 1 ' * 4}\nVECTORS v float\n{'0 0 1 ' * 8}\n"
        )
        self.facts("surface volume.vtk surface.vtk")
        self.write_index("steps.pvd", {0: "volume.vtk", 1: "volume.vtk"})
        for name in self.list_subcommands():
            offered = {key: text for key, text in self.read_formats(name).items() if ".pvt" not in key}
            if not offered:
                continue
            unwritten = dict(offered)
            for source in ["steps.pvd"] if name == "pathlines" else ["volume.vtk", "surface.vtk"]:
                line = f"{name} {source} out{{}} {NEEDED.get(name, '').format(source)} --device serial"
                first = self.call(f"{line.format(next(iter(offered)))} --json")
                # Some subcommands take only a volume, and others only a surface.
                for extension, condition in list(unwritten.items()) if first.returncode == 0 else ():
                    done = self.call(line.format(extension))
                    fits = meets(json.loads(first.stdout), condition)
                    self.assertEqual(done.returncode, int(not fits), line.format(extension) + done.stderr)
                    if fits:
                        del unwritten[extension]
            self.assertEqual(unwritten, {}, name)
            for extension in MESH_FORMATS - set(offered):
                self.assertIn("OUT needs a name", self.call(line.format(extension)).stderr)
        self.assertIn("no solid cells", self.read_formats("clip")[".vtp"])
        self.assertNotIn(".vti", self.read_formats("warp"))

    def test_an_index_is_offered_only_where_ranks_can_write_it(self) -> None:
        has_mpi = Path(self.command).with_name("vtkmlike-mpi").exists()
        self.assertEqual(".pvtu" in self.read_formats("clip"), has_mpi)
        self.assertNotIn(".pvtu", self.read_formats("decimate"))
        conditions = {"clean": "--no-merge", "smooth": "image", "compute-normals": "--no-consistent"}
        for name, condition in conditions.items() if has_mpi else ():
            self.assertIn(condition, self.read_formats(name)[".pvtu"])
        self.command = str(shutil.copy(self.command, self.folder))
        self.assertEqual({".vtu", ".pvtu"} & set(self.read_formats("clip")), {".vtu"})
