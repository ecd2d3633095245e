"""Real processes that are killed, run out of disk, or overlap."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.project import files_in, published

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")

# Sends the process a signal just before its nth rename or removal, so that every stage gets its turn.
STRIKE_AT = """
import os, sys
from oddsbook.cli.main import main
left, number = map(int, sys.argv[1:])
def strike(event, arguments):
    global left
    if event in ("os.rename", "os.remove") and "__pycache__" not in str(arguments) and (left := left - 1) == 0:
        os.kill(os.getpid(), number)
sys.addaudithook(strike)
sys.exit(main(["build", "--jobs", "1"]))
"""

# A worker dies with half of its results sent, as it may when it is killed or memory runs out.
DIE_WHILE_SENDING = """
import os, struct, sys
from multiprocessing.connection import Connection
from oddsbook.cli.main import main
def die(pipe, *_):
    os.write(pipe.fileno(), struct.pack("!i", 1000) + bytes(500))
    os._exit(1)
os.register_at_fork(after_in_child=lambda: [setattr(Connection, way, die) for way in ("send", "send_bytes")])
sys.exit(main(["build", "--jobs", "2"]))
"""


def edited(project):
    """Edits a built project so that pages are changed, added and removed. Returns the old site."""
    project.edit("risk.toml", "[rules.house]", "[rules.home]")
    return published(project.out)


def wait_for_staging(project, process):
    while not (project.out / ".oddsbook/staging").exists():
        assert process.poll() is None
        time.sleep(0.005)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("step", [1, 2, 9, 20, 28])
@pytest.mark.usefixtures("built")
def test_a_signal_while_files_are_moved(project, step, number):
    old, new = edited(project), project.clean_build()
    struck = subprocess.run(
        [sys.executable, "-c", STRIKE_AT, str(step), str(int(number))], cwd=project.root, capture_output=True
    )
    assert struck.returncode in (-signal.SIGKILL, 130) and b"Traceback" not in struck.stderr
    assert all(data in (old.get(name), new.get(name)) for name, data in published(project.out).items())
    project.edit("risk.toml", "[rules.home]", "[rules.hold]")  # What the struck build added must now go.
    project.build()
    assert files_in(project.out) == project.clean_build()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_signal_while_workers_compute(project, number):
    project.edit("dice.toml", '"1..3"', '"1..150"')
    process = project.start("build", "--jobs", "2", start_new_session=True)
    wait_for_staging(project, process)
    (os.kill if number == signal.SIGKILL else os.killpg)(process.pid, number)
    _, err = process.communicate(timeout=60)  # Returns only once no worker holds the pipes.
    assert process.returncode in (-signal.SIGKILL, 130) and "Traceback" not in err
    assert published(project.out) == {}
    project.edit("dice.toml", '"1..150"', '"1..3"')
    project.build()
    assert files_in(project.out) == project.clean_build()


@pytest.mark.skipif(sys.platform != "linux", reason="needs forked workers")
def test_a_worker_that_dies_while_it_sends(project):
    command = [sys.executable, "-c", DIE_WHILE_SENDING]
    struck = subprocess.run(command, cwd=project.root, capture_output=True, text=True, timeout=20)
    assert struck.returncode == 1 and "a worker process died" in struck.stderr and "Traceback" not in struck.stderr
    assert published(project.out) == {}


@pytest.mark.usefixtures("built")
def test_running_out_of_space(project):
    import resource

    old = edited(project)
    status, _, err = project.run("build", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
    assert status == 1 and "Traceback" not in err and "site" in err
    assert published(project.out) == old
    project.build()
    assert files_in(project.out) == project.clean_build()


@pytest.mark.usefixtures("built")
def test_a_second_build_waits_for_the_first(project):
    edited(project)
    first = subprocess.Popen([sys.executable, "-c", STRIKE_AT, "2", str(int(signal.SIGSTOP))], cwd=project.root)
    assert os.WIFSTOPPED(os.waitpid(first.pid, os.WUNTRACED)[1])
    project.edit("risk.toml", "[rules.home]", "[rules.hold]")
    second = project.start("build")
    try:
        assert "Waiting for another build" in second.stderr.readline()
    finally:
        first.send_signal(signal.SIGCONT)
    for process in (first, second):
        process.communicate(timeout=60)
        assert process.returncode == 0
    assert files_in(project.out) == project.clean_build()
