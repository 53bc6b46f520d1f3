"""The wheel, as it is installed."""

import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import driftcheck as dc

PACKAGE = Path(dc.__file__).parent
LIBRARIES = PACKAGE.with_name("driftcheck.libs")


def test_the_command_verifies_and_draws_with_no_other_program(tmp_path):
    command = Path(sys.executable).with_name("driftcheck")

    def run(*words):
        return subprocess.run([command, *words], cwd=tmp_path, env={"PATH": ""}, capture_output=True, text=True)

    assert run("--version").stdout == f"driftcheck {importlib.metadata.version('driftcheck')}\n"
    verified = run("verify", "poster.theorem2")
    assert (verified.returncode, verified.stderr) == (0, "")
    assert "<svg" in (tmp_path / "report" / "report.html").read_text()
    assert run("beta", "--gamma", "2").returncode == 2


def test_it_loads_only_its_own_libraries_and_no_optional_package():
    script = """
import concurrent.futures, decimal, sys, numpy.random
loaded = lambda: {line.split()[-1] for line in open("/proc/self/maps") if ".so" in line}
before = loaded()
import driftcheck as dc
dc.simulate("abrupt", runs=16)._repr_html_()
assert not {"pandas", "matplotlib"} & sys.modules.keys()
print(*loaded() - before)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert any("flint" in path for path in loaded)
    assert [path for path in loaded if not re.search(r"/driftcheck(\.libs)?/|/lib-dynload/", path)] == []
    needed = subprocess.run(["ldd", dc._core.__file__], capture_output=True, text=True, check=True).stdout
    from_the_system = {
        line.split(".so")[0].strip() for line in needed.splitlines() if re.search("=> /(?!.*driftcheck)", line)
    }
    assert from_the_system <= {"libc", "libm", "libgcc_s", "libstdc++", "libpthread", "libdl"}


def test_it_has_a_licence_for_each_library_and_its_types():
    licences = [path.name for path in (PACKAGE / "licenses").iterdir()]
    libraries = [re.match(r"lib(.*?)-[0-9a-f]{8}", path.name)[1] for path in LIBRARIES.iterdir()]
    assert len(libraries) > 8
    for library in [*libraries, "boost", "eigen", "pybind11", "GPL-3", "LGPL-2.1"]:
        assert any(library in name for name in licences), library
    assert (PACKAGE / "py.typed").exists()


def test_the_stubs_match_the_native_module():
    stubs = (PACKAGE / "_core.pyi").read_text()
    declared = set(re.findall(r"^(?:    def |def |class )?([A-Za-z]\w*)[(:]", stubs, re.MULTILINE))
    native = {name for owner in (dc._core, dc._core.Call, dc._core.Answer) for name in dir(owner) if name[0] != "_"}
    assert declared == native
