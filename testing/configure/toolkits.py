"""Which nvcc is used, and which GPUs it builds for."""

from machine import CMAKE, ROOT, Machine

CODES = {
    "11.8": "35 50 60 70 75 80 86 89 90",
    "12.6": "50 52 60 61 70 72 75 80 86 87 89 90",
    "13.0": "75 80 86 87 88 89 90 100 110 103 120 121",
}


class Toolkits(Machine):
    def add_nvcc(self, version: str) -> str:
        script = f'[ "$1" = --version ] && echo "release {version}, V" || printf "sm_%s\\n" {CODES[version]}'
        return str(self.add_tool("nvcc", script))

    def choose(self, version: str, gpus: str, fallback: str = "") -> str:
        self.add_tool("nvidia-smi", f'printf "%s\\n" {gpus}' if gpus else "echo Driver 580.1 failed; exit 9")
        script = self.folder / "choose.cmake"
        script.write_text(
            f'cmake_minimum_required(VERSION 3.25)\ninclude("{ROOT}/cmake/Nvcc.cmake")\n'
            f'_vtkmlike_choose_architectures("{self.add_nvcc(version)}" chosen {fallback})\n'
            'message("${chosen}")\n'
        )
        status, output = self.call(CMAKE, "-P", script)
        self.assertEqual(status, 0, output)
        return output

    def test_the_gpus_that_are_present(self) -> None:
        self.assertEqual(self.choose("13.0", "9.0 9.0"), "90")
        self.assertEqual(self.choose("13.0", "12.0 8.6"), "86-real;120")
        self.assertEqual(self.choose("12.6", "7.0"), "70")

    def test_a_gpu_newer_than_the_toolkit_gets_ptx(self) -> None:
        self.assertEqual(self.choose("12.6", "12.0"), "90")

    def test_a_gpu_that_is_too_old_is_named(self) -> None:
        self.assertRegex(self.choose("13.0", "7.0 8.9"), "GPU of architecture sm_70.* oldest is sm_75.* 89$")

    def test_without_a_gpu(self) -> None:
        self.assertEqual(self.choose("12.6", ""), "70-real;75-real;80-real;90")
        self.assertEqual(self.choose("13.0", ""), "75-real;80-real;90-real;100-real;120")
        # A user's project follows the installed library, as far as its own nvcc can.
        self.assertEqual(self.choose("12.6", "", "80-real 90-real 120"), "80-real;90")

    def test_an_old_toolkit_is_named(self) -> None:
        nvcc = self.add_nvcc("11.8")
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(devices CXX)\n"
            f'include("{ROOT}/cmake/FindDevices.cmake")\n'
        )
        configure = (CMAKE, "-B", "out", f"-DCMAKE_CUDA_COMPILER={nvcc}")
        status, output = self.call(*configure)
        self.assertEqual(status, 0, output)
        self.assertRegex(output, "Warning.*without its CUDA device.*nvcc is CUDA 11.8, but 12.6 or later")
        status, output = self.call(*configure, "-DVTKMLIKE_ENABLE_CUDA=ON")
        self.assertEqual(status, 1, output)
        self.assertIn("nvcc is CUDA 11.8, but 12.6 or later", output)
