"""Runs the `oddsbook` command under a sampling profiler, and prints its CPU seconds by stage as JSON.

Sampling is used because tracing slows small functions most, which would skew the shares.
"""

import json
import re
import signal
import sys
import time
from collections import Counter

SAMPLE_SECONDS = 0.002
STAGES = {  # By module. The first match counts.
    r"oddsbook\.(dice|stats|risk)\.": "Computing odds",
    r"oddsbook\.display\.spreadsheet": "Writing CSV text",
    r"oddsbook\.display\.": "Rounding for tables and charts",
    r"oddsbook\.pages\.templating": "Filling templates",
    r"oddsbook\.pages\.": "Assembling tables, charts and assets",
    r"oddsbook\.content\.": "Reading the content",
    r"oddsbook\.publish\.": "Hashing and writing files",
}


def stage(frame):
    """That of the innermost of our modules, except that rounding for a CSV file counts as CSV."""
    modules = []
    while frame:
        modules.append(frame.f_globals.get("__name__") or "")
        frame = frame.f_back
    if any(module.startswith("importlib._bootstrap") for module in modules):
        return "Imports"
    modules.sort(key=lambda module: module != "oddsbook.display.spreadsheet")
    return next((name for module in modules for pattern, name in STAGES.items() if re.match(pattern, module)), "Other")


def main():
    seconds, last = Counter(), time.process_time()

    def sample(_signal, frame):
        nonlocal last
        seconds[stage(frame)] += time.process_time() - last
        last = time.process_time()
        signal.setitimer(signal.ITIMER_REAL, SAMPLE_SECONDS)

    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, SAMPLE_SECONDS)
    from oddsbook.cli.main import main as command

    status = command(sys.argv[1:])
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    print(json.dumps(seconds))
    return status


if __name__ == "__main__":
    sys.exit(main())
