"""Each program gets a real Ctrl-C in a place where KeyboardInterrupt alone does not end it."""

import signal
import subprocess
import sys

import pytest

START = """
import ctypes, os, signal, sys, threading, time
from gridproof.core import interrupts
interrupts.GRACE_SECONDS = 0.3

def press():
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(0.1)

def main():
    with interrupts.ended_by_ctrl_c(), interrupts.finally_run(lambda: print("tidy", flush=True)):
        stuck()
"""

STUCK = {
    "in C, as in the compiler or a kernel": """
def stuck():
    threading.Timer(0.2, press).start()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    ctypes.CDLL(None).sleep(600)
""",
    "in a callback from C, which swallows it": """
def stuck():
    ctypes.CFUNCTYPE(None)(press)()
    time.sleep(600)
""",
    "while another thread compiles": """
def stuck():
    threading.Thread(target=time.sleep, args=(600,)).start()
    press()
""",
    "in an import that turns it into another error": """
def stuck():
    try:
        press()
    except KeyboardInterrupt:
        raise ImportError("could not initialise")
""",
}

WHILE_IMPORTING = """
import os, runpy, signal, sys
sys.addaudithook(
    lambda event, about: (event, *about[:1]) == ("import", MODULE)
    and os.kill(os.getpid(), signal.SIGINT)
)
runpy.run_module("gridproof", run_name="__main__")
"""


def ending(program, ctrl_c=signal.SIG_DFL):
    done = subprocess.run(
        [sys.executable, "-c", program],
        preexec_fn=lambda: signal.signal(signal.SIGINT, ctrl_c),
        capture_output=True,
        text=True,
        timeout=60,
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("place", STUCK)
def test_ctrl_c_tidies_up_and_ends_the_program_quietly(place):
    assert ending(f"{START}{STUCK[place]}main()") == (130, "tidy\n", "")


@pytest.mark.parametrize("module", ["socket", "gridproof.core.errors", "typer"])
def test_ctrl_c_during_the_first_imports_gives_no_traceback(module):
    assert ending(f"MODULE = {module!r}{WHILE_IMPORTING}") == (130, "", "")


def test_a_second_ctrl_c_does_not_cut_the_tidying_short():
    program = """
interrupts.GRACE_SECONDS = 60
with interrupts.ended_by_ctrl_c(), interrupts.finally_run(lambda: print(press() or "tidy")):
    press()
"""
    assert ending(START + program) == (130, "tidy\n", "")


def test_a_background_job_goes_on_ignoring_ctrl_c():
    assert ending(f"{START}stuck = press\nmain()", signal.SIG_IGN) == (0, "tidy\n", "")
