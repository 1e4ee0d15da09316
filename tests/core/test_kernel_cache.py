import os
import subprocess
import sys

import pytest
from numba.core.codegen import JITCPUCodegen

from gridproof.core.kernels import cache
from gridproof.core.kernels.cache import source_digest
from gridproof.core.kernels.jit import kernel
from tests.support import FIXTURES, start

KERNEL = """
from gridproof.core.kernels.jit import kernel

def double(number):
    return 2 * number

double.__module__ = "gridproof.core.example"
import sys; sys.modules[double.__module__] = sys.modules[__name__]
print(kernel(double)(21))
"""


SOURCES = {
    "core/shared": "",
    "one/constants": "",
    "one/solver": "from gridproof.core import shared\nfrom gridproof.one.constants import A",
    "one/learning/constants": "",
    "one/learning/kernels": "import gridproof.one.learning.constants, gridproof.one.solver",
    "two/solver": "from gridproof.core.shared import B",
}


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("core/shared", ["one.solver", "one.learning.kernels", "two.solver"]),
        ("one/constants", ["one.solver", "one.learning.kernels"]),
        ("one/learning/constants", ["one.learning.kernels"]),
        ("one/learning/kernels", ["one.learning.kernels"]),
        ("two/solver", ["two.solver"]),
    ],
)
def test_the_cache_key_follows_just_the_sources_that_a_kernel_can_reach(tmp_path, edited, stale):
    before, after = tmp_path / "before", tmp_path / "after"
    for root in (before, after):
        for name, text in SOURCES.items():
            path = root / "gridproof" / f"{name}.py"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text + "\nC = 1" * (root is after and name == edited))
    changed = [
        module
        for module in ("one.solver", "one.learning.kernels", "two.solver")
        if len({source_digest(f"gridproof.{module}", root) for root in (before, after)}) == 2
    ]
    assert changed == stale


def run_kernel(folder, cache):
    script = folder / "example.py"
    if not script.exists():
        script.write_text(KERNEL)
    environment = os.environ | {"GRIDPROOF_CACHE": str(cache)}
    done = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True)
    assert done.stdout == "42\n", done.stderr
    return done.stderr


def test_only_the_first_run_says_that_it_is_compiling(tmp_path):
    assert "Compiling" in run_kernel(tmp_path, tmp_path / "cache")
    assert run_kernel(tmp_path, tmp_path / "cache") == ""


def test_kernels_run_where_the_cache_cannot_be_written(tmp_path):
    (tmp_path / "file").write_text("")
    assert "Set GRIDPROOF_CACHE" in run_kernel(tmp_path, tmp_path / "file" / "cache")


def double(number):
    return 2 * number


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Runs a tiny kernel as a new process would, and says whether it had to be compiled."""
    monkeypatch.setattr(cache, "_cache_folder", lambda module: tmp_path / "cache")

    def run(number=21):
        compiled = kernel(double)
        assert compiled(number) == 2 * number
        return bool(compiled.stats.cache_misses)

    return run


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:2000] + bytes([data[2000] ^ 1]) + data[2001:],
    ],
    ids=["empty", "cut short", "zeroed", "one bit"],
)
def test_a_damaged_kernel_is_compiled_again_and_kept(tmp_path, compiles, damage):
    assert compiles()
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_processors_that_share_a_cache_never_take_each_others_code(tmp_path, compiles, monkeypatch):
    assert compiles()
    (ours,) = (tmp_path / "cache").iterdir()
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(JITCPUCodegen, "magic_tuple", lambda self: ("x86_64", "other", "+more"))
        assert [compiles(), compiles()] == [True, False]
    assert not compiles()
    (theirs,) = set((tmp_path / "cache").iterdir()) - {ours}
    theirs.replace(ours)
    assert compiles()


def test_each_signature_keeps_its_own_code(compiles):
    assert [compiles(21), compiles(0.25), compiles(21), compiles(0.25)] == [1, 1, 0, 0]


def test_a_cache_that_stops_taking_files_does_not_stop_the_run(tmp_path, compiles, caplog):
    (tmp_path / "cache").write_text("")
    assert compiles()
    assert "Set GRIDPROOF_CACHE" in caplog.text


def test_a_users_own_jitclass_still_compiles():
    from numba import int64
    from numba.experimental import jitclass

    import gridproof.core.kernels.jit  # noqa: F401

    @jitclass([("count", int64)])
    class Counter:
        def __init__(self):
            self.count = 3

    assert Counter().count == 3


def test_a_disabled_compiler_is_named_in_one_line():
    level = FIXTURES / "rockets" / "side-door.json"
    with start("solve", level, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}) as process:
        [line] = process.communicate()[1].splitlines()
    assert (process.returncode, "unset NUMBA_DISABLE_JIT" in line) == (2, True)
