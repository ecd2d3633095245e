"""Runs JavaScript under Node."""

import json
import os
import shutil
import subprocess

import pytest

from oddsbook.sources import browser_folder

SCRIPTS = browser_folder()


def run_node(code, kind="module"):
    """What the code prints, read as JSON. Its imports are relative to generator/browser/."""
    if not shutil.which("node"):
        pytest.skip("needs Node on PATH; on Debian or Ubuntu: apt install nodejs")
    command = ["node", f"--input-type={kind}"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NODE_")}
    done = subprocess.run(
        command, input=code, cwd=SCRIPTS, env=environment, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
