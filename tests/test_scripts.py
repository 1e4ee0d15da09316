"""scripts/run in a copy, on a system with few tools. A stand-in for uv records what it is asked."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOOLS = "bash cat cksum cp dirname find grep mkdir readlink rm rmdir sh sleep touch uname"
UV = """#!/bin/sh
echo "$*" >>"$HOME/asked"
case "$*" in
  venv*) mkdir -p "$VENV/bin" && cp "$HOME/echo" "$VENV/bin/python" ;;
  *$REFUSED*) exit 1 ;;
  *) cp "$HOME/echo" "$VENV/bin/gridproof" ;;
esac
"""
NFS_FLOCK = '#!/bin/sh\n{ echo >&"$1"; } 2>/dev/null && echo locked >>"$HOME/asked"'


class System:
    def __init__(self, home):
        self.home, self.clone = home, home / "a clone"
        shutil.copytree(ROOT / "scripts", self.clone / "scripts")
        for name in ("pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, self.clone)
        (home / "bin").mkdir()
        for tool in TOOLS.split():
            (home / "bin" / tool).symlink_to(shutil.which(tool))
        self.add("echo", '#!/bin/sh\necho "ran $*"')
        self.add("bin/uv", UV)
        (home / "link").symlink_to(self.clone / "scripts/run")
        (home / "bin/gridproof").symlink_to("../link")

    def add(self, name, script):
        (self.home / name).write_text(script)
        (self.home / name).chmod(0o755)

    def start(self, refused="nothing"):
        places = {"HOME": self.home, "PATH": self.home / "bin", "VENV": self.clone / ".venv"}
        return subprocess.Popen(
            [self.home / "bin/gridproof", "show"],
            env=places | {"REFUSED": refused},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, refused="nothing"):
        process = self.start(refused)
        return *process.communicate(timeout=60), process.returncode

    @property
    def asked(self):
        return (self.home / "asked").read_text()


@pytest.fixture
def system(tmp_path):
    return System(tmp_path.resolve())


def test_tasks_that_start_together_set_up_once_without_realpath_or_flock(system):
    tasks = [system.start() for _ in range(3)]
    assert [task.communicate(timeout=60)[0] for task in tasks] == ["ran show\n"] * 3
    assert system.asked.count("pip install") == 1
    assert not (system.clone / ".venv.lease").exists()


def test_the_lock_of_a_killed_set_up_lapses(system):
    system.add("bin/flock", "#!/bin/sh\nexit 71")
    (system.clone / ".venv.lease").mkdir()
    os.utime(system.clone / ".venv.lease", (0, 0))
    assert system.run()[0] == "ran show\n"


def test_the_lock_is_open_for_writing_as_nfs_demands(system):
    system.add("bin/flock", NFS_FLOCK)
    assert system.run()[0] == "ran show\n"
    assert system.asked.startswith("locked")


def test_pins_that_have_no_wheel_give_way_to_other_versions(system):
    out, err, _ = system.run(refused="constraints.txt")
    assert out == "ran show\n"
    assert "pinned versions cannot be installed" in err
    assert system.asked.count("--only-binary llvmlite") == 2


def test_a_python_that_no_version_suits_is_named_with_a_way_out(system):
    out, err, code = system.run(refused="install")
    assert (out, code) == ("", 2)
    assert "GRIDPROOF_PYTHON" in err
    assert system.run()[0] == "ran show\n"
