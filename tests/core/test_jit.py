import os
import subprocess
import sys

from gridproof.core.kernels.jit import source_digest

KERNEL = """
from gridproof.core.kernels.jit import kernel

def double(number):
    return 2 * number

double.__module__ = "gridproof.core.example"
import sys; sys.modules[double.__module__] = sys.modules[__name__]
print(kernel(double)(21))
"""


def test_the_cache_key_follows_every_source_that_a_kernel_can_reach(tmp_path):
    names = ["core/kernels/a.py", "one/kernels/b.py", "one/constants.py", "two/kernels/c.py"]
    for name in [*names, "one/game.py", "two/game.py"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("")
    changed = {}
    for name in names:
        before = {package: source_digest(package, tmp_path) for package in ("one", "learn")}
        (tmp_path / name).write_text(name)
        changed[name] = [p for p, digest in before.items() if source_digest(p, tmp_path) != digest]
    assert list(changed.values()) == [["one", "learn"]] * 3 + [["learn"]]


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
