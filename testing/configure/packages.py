"""The scripts on a machine that has only a few tools."""

import os
import shutil
from pathlib import Path

from machine import CMAKE, ROOT, Machine


class Packages(Machine):
    def setUp(self) -> None:
        super().setUp()
        for name in ("bash", "sh", "env", "dirname", "mktemp", "rm", "sed", "grep", "awk", "nproc", "uname"):
            (self.bin / name).symlink_to(str(shutil.which(name)))
        self.path = str(self.bin)
        self.add_tool("make", "")

    def test_only_what_is_missing_is_named(self) -> None:
        real = f'PATH="{os.environ["PATH"]}" exec "{CMAKE}" "$@"'
        self.add_tool("cmake", real)
        # One library is hidden, and another is found only through the options.
        (self.folder / "benchmarkConfig.cmake").touch()
        options = ("-DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON", f"-Dbenchmark_DIR={self.folder}")
        status, output = self.call(ROOT / "scripts/install-packages", "libbenchmark-dev", "--", *options)
        self.assertEqual(status, 0, output)
        self.assertIn("Missing: ZLIB (Debian: zlib1g-dev).", output)
        self.assertNotRegex(output, "benchmark|cmake|inja|g[+][+]")

    def test_what_is_missing_is_installed_if_allowed(self) -> None:
        self.add_tool("sudo", '[ "$1" = -n ] || exec "$@"')
        self.add_tool("apt-get", 'echo "apt-get $*"')
        self.add_tool("dpkg-query", '[ "$4" = libpng-dev ] || printf "install ok installed"')
        status, output = self.call(ROOT / "scripts/install-packages", "git", CXX="c++")
        self.assertEqual(status, 0, output)
        self.assertRegex(output, "apt-get install [-a-z ]*recommends cmake ninja-build libpng-dev git$")

    def test_without_cmake(self) -> None:
        result = self.call(ROOT / "scripts/install-packages", CXX="c++")
        self.assertEqual(result, (1, "Missing: cmake (Debian: cmake)."))

    def configure_demo(self, *words: str) -> str:
        """What scripts/demo gives to CMake, which then stops it."""
        scripts = Path(shutil.copytree(ROOT / "scripts", self.folder / "scripts", dirs_exist_ok=True))
        self.add_tool("cmake", 'echo "cmake $*"; exit 3')
        status, output = self.call(scripts / "demo", *words, CXX="c++")
        self.assertEqual(status, 3, output)
        return output.split("cmake -S")[-1]

    def test_the_demo_builds_cuda_only_for_a_gpu(self) -> None:
        self.assertRegex(self.configure_demo(), "-GUnix Makefiles .*-DVTKMLIKE_ENABLE_CUDA=OFF")
        self.add_tool("nvidia-smi", "echo GPU 0: NVIDIA A100")
        self.assertNotIn("CUDA=OFF", self.configure_demo())

    def test_the_demo_passes_options_on(self) -> None:
        (self.folder / "in.vti").touch()
        given = self.configure_demo("-D", "A=1", "in.vti", "--value", "-3", "-DB=2")
        self.assertRegex(given, " -DA=1 -DB=2$")
