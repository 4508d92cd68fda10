"""How a worklet's text is checked and compiled, and how its code is cached."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pytest
from vtkmlike._worklets import cache

import vtkmlike as vl

X = np.ones(3, "f4")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    # A shell would make something else of this name.
    path = tmp_path / "a cache; $HOME 'x"
    monkeypatch.setenv("VTKMLIKE_CACHE_DIR", str(path))
    return path


@pytest.mark.parametrize(
    "body, preamble, message",
    [
        ("y = x;\r\n\r\ny += unknown;", "", r"line 3 of the body: .*unknown.*\n    y \+= unknown;"),
        (
            "y = x;\ny = u(0, 0)",
            "",
            r"line 2 of the body: .*one integer offset for each axis.*\n    y = u\(0, 0\)",
        ),
        ("y = f()", "\nint f() { return g; }", r"line 2 of the preamble: .*\n    int f\(\) { return g; }"),
    ],
)
def test_a_compile_error_shows_the_authors_line(body, preamble, message):
    with pytest.raises(vl.CompileError, match=f"^mine, {message}$") as caught:
        vl.Worklet("T x, near T u", "T y", body, "mine", preamble=preamble)(X, X)
    assert "error" in caught.value.log


def test_a_name_that_does_not_compile_is_shown():
    with pytest.raises(vl.CompileError, match=r"^worklet, parameters: .*\n    T __real__$"):
        vl.Worklet("T old", "T __real__", "")(X)


@pytest.mark.parametrize(
    "body, message",
    [
        ("y = x;\n} void f() {", "line 2 of the body: this } closes nothing"),
        ("if (x) {\ny = '}'; // }", "line 1 of the body: this { is never closed"),
        ('y = "/*"[0];\n/* y', "line 2 of the body: this comment has no end"),
        ("/*\n*/\n # include <map>", "line 3 of the body: a worklet cannot use #include"),
    ],
)
def test_text_cannot_leave_its_place(body, message):
    with pytest.raises(vl.CompileError, match=message):
        vl.Worklet("T x", "T y", body)


def test_odd_text_stays_in_its_place():
    body = """y = Worklet + job + 1'000 + R"a(})")a"[0] - '}'; // é } \\"""
    preamble = "#define Worklet 1\n#define Given no\nconst int job = 2; // \\"
    assert vl.Worklet("", "int32 y", body, "double", preamble=preamble)() == 1003


@pytest.mark.parametrize(
    "in_params, out_params, name",
    [
        ("T x", "", "a"),
        ("x", "T y", "a"),
        ("float x", "T y", "a"),
        ("T x", "T x", "a"),
        ("T T", "T y", "a"),
        ("T x){", "T y", "a"),
        ("sum T x", "T y", "a"),
        ("T x", "near T y", "a"),
        ("T x", "T y", 'a"'),
        (", ".join(f"T x{index}" for index in range(32)), "T y", "a"),
    ],
)
def test_wrong_parameters_and_names_are_refused(in_params, out_params, name):
    with pytest.raises(ValueError):
        vl.Worklet(in_params, out_params, "", name)


def test_a_missing_compiler_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("CXX", "no-such-compiler -O1")
    with pytest.raises(vl.CompileError, match="no-such-compiler, which CXX names, was not found"):
        vl.Worklet("T x", "T y", "")(X)
    monkeypatch.delenv("CXX")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(vl.CompileError, match=r"none of g\+\+, c\+\+ and clang\+\+ is on PATH"):
        vl.Worklet("T x", "T y", "")(X)


def test_processes_compile_once_between_them_and_again_after_damage(folder, tmp_path, monkeypatch):
    count, compiler = tmp_path / "count", tmp_path / "counting compiler"
    real = os.environ.get("CXX") or shlex.quote(shutil.which("g++") or "c++")
    compiler.write_text(
        f'#!/bin/sh\n[ "$1" = --version ] || echo >>{shlex.quote(str(count))}\nexec {real} "$@"\n'
    )
    compiler.chmod(0o700)
    monkeypatch.setenv("CXX", shlex.quote(str(compiler)))

    def run(processes, factor):
        program = f"import vtkmlike; print(vtkmlike.Worklet('T x', 'T y', 'y = {factor} * x')(7))"
        started = [
            subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE)
            for _ in range(processes)
        ]
        assert [int(each.communicate()[0]) for each in started] == [7 * factor] * processes
        return len(count.read_text())

    assert run(3, 2) == 1
    (entry,) = folder.iterdir()
    assert (folder.stat().st_mode & 0o777, entry.stat().st_mode & 0o777) == (0o700, 0o600)
    entry.write_bytes(entry.read_bytes()[:5000])
    assert run(1, 2) == 2
    assert run(1, 3) == 3
    assert run(1, 2) == 3


def fetch(key, contents):
    with cache.open_entry(key, ".gpu", lambda: contents) as (_, found):
        return found


def test_only_an_entry_that_is_whole_private_and_its_keys_own_is_used(folder):
    assert fetch("a", b"first") == fetch("a", b"second") == b"first"
    (entry,) = folder.iterdir()
    entry.chmod(0o666)
    assert fetch("a", b"third") == b"third"
    fetch("b", b"other")
    (other,) = set(folder.iterdir()) - {entry}
    other.replace(entry)
    assert fetch("a", b"fourth") == b"fourth"


def test_a_full_cache_drops_the_entries_that_have_gone_unused_the_longest(folder, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 3500)
    for age, key in enumerate("abc"):
        with cache.open_entry(key, ".gpu", lambda: bytes(1000)) as (path, _):
            os.utime(path, (age, age))
    (folder / "mine.so").write_bytes(bytes(9000))
    os.utime(folder / "mine.so", (0, 0))
    fetch("a", b"")
    fetch("d", bytes(1000))
    assert [len(fetch(key, b"")) for key in "abcd"] == [1000, 0, 1000, 1000]
    fetch("too large", bytes(5000))
    assert len(list(folder.iterdir())) == 2 and (folder / "mine.so").exists() and fetch("too large", b"")


def test_a_worklet_runs_although_its_entry_is_pruned_before_or_after_it_is_loaded(monkeypatch):
    load, paths = ctypes.CDLL, []

    def load_beside_pruning(path):
        paths.append(path)
        if len(paths) == 1:
            os.unlink(path)
        library = load(path)
        os.unlink(path)
        return library

    monkeypatch.setattr(ctypes, "CDLL", load_beside_pruning)
    assert vl.Worklet("T x", "T y", "y = 5 * x")(7) == 35 and len(paths) == 2


def test_a_failed_build_leaves_nothing(folder):
    with pytest.raises(ZeroDivisionError), cache.open_entry("a", ".gpu", lambda: 1 / 0):
        pass
    assert not list(folder.iterdir())


@pytest.mark.parametrize("mode", [0o770, 0o1777])
def test_a_cache_that_others_can_write_is_refused(folder, mode):
    folder.mkdir()
    folder.chmod(mode)
    with pytest.raises(PermissionError, match="Other users can write to .*VTKMLIKE_CACHE_DIR"):
        vl.Worklet("T x", "T y", "")(X)


def test_a_cache_that_cannot_be_made_is_named(folder):
    folder.touch()
    with pytest.raises(OSError, match="a cache;.*VTKMLIKE_CACHE_DIR"):
        fetch("a", b"")


def test_a_parameter_may_have_any_name_but_a_keyword():
    add = vl.Worklet("T errno, T Id", "T NULL", "NULL = errno + Id + i")
    assert add(X, 2).tolist() == [3, 4, 5]
    for name in "class", "new", "static_cast", "defined":
        with pytest.raises(ValueError, match=f"{name}.*reserves"):
            vl.Worklet(f"T {name}", "T y", "y = 1")
