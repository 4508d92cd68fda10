"""Check how the command takes launchers that tell it little, or that belong to another MPI.

Usage: launchers.py MPIEXEC VTKMLIKE
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from launch import COMMAND, MPIEXEC, write_ball

# A launcher that speaks only PMIx gives a process its rank, but not the size of the job.
ONLY_PMIX = ("env", "-u", "OMPI_COMM_WORLD_SIZE", "-u", "PMI_SIZE")


class Launchers(unittest.TestCase):
    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        self.ball = write_ball(self.folder)

    def contour(self, output: str, *start: object, **variables: str) -> subprocess.CompletedProcess[str]:
        line = [*start, "contour", self.ball, self.folder / output, "--value", "6", "--json"]
        return subprocess.run(
            list(map(str, line)),
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=120,
            stdin=subprocess.DEVNULL,
        )

    def assert_ran_alone(self, done: subprocess.CompletedProcess[str]) -> None:
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("ranks", json.loads(done.stdout))
        (self.folder / "out.vtp").unlink()

    def assert_refused(self, done: subprocess.CompletedProcess[str], *texts: str) -> None:
        self.assertEqual((done.returncode, done.stdout), (1, ""), done.stderr)
        for text in texts:
            self.assertIn(text, done.stderr)
        self.assertEqual(list(self.folder.glob("out*")), [])

    def test_one_task_is_one_process(self) -> None:
        self.assert_ran_alone(self.contour("out.vtp", MPIEXEC, "-n", 1, *ONLY_PMIX, COMMAND))
        self.assert_ran_alone(self.contour("out.vtp", COMMAND, PMIX_RANK="0"))
        self.assert_ran_alone(self.contour("out.vtp", COMMAND, PMIX_RANK="0", SLURM_STEP_NUM_TASKS="1"))
        # A batch script has the allocation's size, but is in no step.
        self.assert_ran_alone(self.contour("out.vtp", COMMAND, SLURM_NTASKS="8", SLURM_PROCID="0"))

    def test_several_tasks_are_ranks(self) -> None:
        done = self.contour("out.pvtp", MPIEXEC, "-n", 2, *ONLY_PMIX, COMMAND)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout)["ranks"], 2)

    def test_a_launcher_that_mpi_does_not_know_is_refused(self) -> None:
        for name in ("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS", "PALS_RANKID"):
            for output in ("out.vtp", "out.pvtp"):
                with self.subTest(name=name, output=output):
                    done = self.contour(output, COMMAND, **{name: "3"})
                    self.assert_refused(done, name, "MPI sees only this one")

    def test_without_the_program_for_ranks(self) -> None:
        alone = shutil.copy(COMMAND, self.folder)
        self.assert_ran_alone(self.contour("out.vtp", alone, PMIX_RANK="0"))
        self.assert_refused(self.contour("out.vtp", alone, PMIX_RANK="1"), "vtkmlike-mpi")
        self.assert_refused(self.contour("out.vtp", alone, PMI_SIZE="2"), "vtkmlike-mpi")


if __name__ == "__main__":
    unittest.main()
