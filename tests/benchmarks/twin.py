"""The browser's engine beside icepool under Pyodide, both in Chromium workers. Pyodide comes from npm."""

import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import files
from pathlib import Path
from statistics import median

from tests.benchmarks.chromium import launched
from tests.benchmarks.jobs import EVERYDAY, GENERAL, HEADLINE, LANGUAGE, VALUES
from tests.benchmarks.process import ROOT, oddsbook
from tests.benchmarks.report import duration, table, times
from tests.benchmarks.trial import digest

PYODIDE = "pyodide@314.0.8"
CAP_SECONDS = 30
RUNS = 3
ENOUGH_SECONDS = 0.2  # A formulation that has had this long is not run again.
METHOD = (
    f"Both run in a new Chromium worker, icepool under {PYODIDE}. Each time is the first call after the same small "
    f"practice rolls: the best of up to {RUNS} workers, with a cap of {CAP_SECONDS} s. Starting and imports are "
    "left out. icepool gets its fastest formulation, and the finished answers are checked to be equal."
)
TRIAL = """([contender, code, cap]) => new Promise((resolve, reject) => {
  const worker = new Worker("twin-trial.js", { type: "module" });
  const began = performance.now();
  let start;
  const end = (result) => (worker.terminate(), resolve({ ...result, start }));
  worker.onerror = (event) => reject(new Error(event.message));
  worker.onmessage = ({ data }) => {
    if (data !== "started") return end(data);
    start = (performance.now() - began) / 1e3;
    setTimeout(end, cap * 1e3, { seconds: cap });
  };
  worker.postMessage({ contender, code });
})"""


def run(scratch):
    folder = prepared(scratch / "twin", ["icepool"])
    jobs = [job for job in (*HEADLINE, *EVERYDAY, *LANGUAGE, *VALUES, *GENERAL) if _roll_of(job)]
    starts = {"twin": [], "icepool": []}
    with served(folder) as address, launched() as browser:
        page = browser.new_page()
        page.goto(address)
        header = ["Job", "Oddsbook", "icepool", "Its formulation", "icepool ÷ Oddsbook"]
        table("In the browser", METHOD, header, (_row(page, job, starts) for job in jobs))
    ours, theirs = (duration(median(each)) for each in starts.values())
    print(f"\nA worker took {ours} to start with Oddsbook's modules, and {theirs} with Pyodide and icepool.")


def _roll_of(job):
    """Empty unless the job is one roll."""
    [code] = job.entries[0].formulations
    return code.removeprefix('ways("').removesuffix('")') if code.startswith("ways(") else ""


def _row(page, job, starts):
    ours = best(page, "twin", _roll_of(job), starts)
    codes = [code for entry in job.entries if entry.contender == "icepool" for code in entry.formulations]
    results = [best(page, "icepool", code, starts) for code in codes]
    finished = [result["ways"] for result in (ours, *results) if "ways" in result]
    if len({digest({int(outcome): int(n, 16) for outcome, n in ways}) for ways in finished}) > 1:
        sys.exit(f"The answers to {job.name} differ.")
    theirs = min(results, key=lambda result: result["seconds"])
    over = "" if "ways" in theirs else "over "
    if "ways" not in ours:
        return [
            job.name,
            ours.get("failed", "no answer"),
            over + duration(theirs["seconds"]),
            f"`{theirs['code']}`",
            "",
        ]
    ratio = over + times(theirs["seconds"] / ours["seconds"])
    return [job.name, duration(ours["seconds"]), over + duration(theirs["seconds"]), f"`{theirs['code']}`", ratio]


def best(page, contender, code, starts):
    results = []
    while len(results) < RUNS and sum(result["seconds"] for result in results) < ENOUGH_SECONDS:
        results.append({"seconds": CAP_SECONDS, "code": code, **page.evaluate(TRIAL, [contender, code, CAP_SECONDS])})
    starts[contender] += [result["start"] for result in results]
    return min(results, key=lambda result: result["seconds"])


def prepared(folder, peers):
    """The modules, their data, Pyodide, and an archive of the peers' packages and formulations."""
    if not shutil.which("npm"):
        sys.exit("The twin group needs npm on PATH, to install Pyodide.")
    shutil.copytree(ROOT / "generator/browser", folder / "js")
    shutil.copy(Path(__file__).with_name("twin-trial.js"), folder)
    oddsbook("build", "--out", folder / "site")
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--prefix", folder, PYODIDE], check=True)
    with zipfile.ZipFile(folder / "python.zip", "w") as archive:
        for file in (ROOT / "tests/benchmarks/contenders").glob("*.py"):
            archive.write(file, file.relative_to(ROOT))
        for file in (file for peer in peers for file in files(peer) if file.parts[0] != ".."):
            archive.write(file.locate(), file)
    return folder


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        # Only an isolated page has a clock finer than 0.1 ms.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """Neither Pyodide nor a module loads from file://."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
