"""When a test counts as passed, failed or skipped."""

from machine import CMAKE, ROOT, Machine

UNAVAILABLE = "echo The CUDA device is not available: "
NO_GPU = UNAVAILABLE + "this machine has no GPU >&2; exit 1"
BAD_GPU = UNAVAILABLE + "GPU 0 cannot be used >&2; exit 1"


class Verdicts(Machine):
    def test_only_a_missing_gpu_is_a_skip(self) -> None:
        run = (ROOT / "testing/with-gpu", "sh", "-c")
        self.assertEqual(self.call(*run, "true")[0], 0)
        self.assertEqual(self.call(*run, NO_GPU)[0], 77)
        self.assertEqual(self.call(*run, NO_GPU, VTKMLIKE_REQUIRE_GPU="1")[0], 1)
        self.assertEqual(self.call(*run, BAD_GPU)[0], 1)

    def test_the_same_for_parity_tests(self) -> None:
        def is_skipped(script: str, **variables: str) -> bool:
            programs = (f"-DSERIAL={self.add_tool('serial', '')}", f"-DOTHER={self.add_tool('cuda', script)}")
            parity = (f"-DFOLDER={self.folder}/runs", "-P", ROOT / "cmake/RunParityTest.cmake")
            status, output = self.call(CMAKE, *programs, *parity, **variables)
            self.assertEqual(status, 1, output)
            return "The parity test is skipped" in output

        self.assertTrue(is_skipped(NO_GPU))
        self.assertFalse(is_skipped(NO_GPU, VTKMLIKE_REQUIRE_GPU="1"))
        self.assertFalse(is_skipped(BAD_GPU))

    def test_both_output_and_status_count(self) -> None:
        run = (CMAKE, "-DSTATUS=0", "-DPATTERN=^right", "-P", ROOT / "testing/ExpectOutput.cmake", "--")
        self.assertEqual(self.call(*run, self.add_tool("example", "echo $1"), "right")[0], 0)
        self.assertEqual(self.call(*run, self.add_tool("example", "echo $1"), "wrong")[0], 1)
        self.assertEqual(self.call(*run, self.add_tool("example", "echo right\nexit 4"))[0], 1)
