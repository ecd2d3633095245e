"""Times one formulation, once, in this fresh process: `python -m tests.benchmarks.trial CONTENDER CODE SECONDS`."""

import gc
import hashlib
import json
import signal
import sys
import time
from collections.abc import Iterable, Mapping
from importlib import import_module

from tests.benchmarks.memory import peak_bytes

PRIME = 2**521 - 1


def digest(answer):
    """Equal for equal chances, whatever denominator they are held over. Residues spare a gcd for each one."""
    if isinstance(answer, list) and isinstance(answer[0], Mapping):
        return hashlib.sha256(repr(list(map(digest, answer))).encode()).hexdigest()
    if isinstance(answer, Mapping):
        total = sum(answer.values())
        chances = sorted((_label(outcome), n, total) for outcome, n in answer.items() if n)
    else:
        chances = [(place, chance.numerator, chance.denominator) for place, chance in enumerate(answer)]
    inverses = {total: pow(total, -1, PRIME) for total in {total for _, _, total in chances}}
    residues = [(label, n * inverses[total] % PRIME) for label, n, total in chances]
    return hashlib.sha256(repr(residues).encode()).hexdigest()


def _label(outcome):
    return tuple(outcome) if isinstance(outcome, Iterable) else int(outcome)


def main(contender, text, cap):
    module = import_module(f"tests.benchmarks.contenders.with_{contender}")
    code, names = compile(text, "<formulation>", "eval"), vars(module)
    gc.collect()  # What the imports left behind is not the job's to collect.
    signal.setitimer(signal.ITIMER_REAL, float(cap))  # The signal ends the process.
    started = time.perf_counter()
    answer = eval(code, names)
    seconds = time.perf_counter() - started
    signal.setitimer(signal.ITIMER_REAL, 0)
    print(json.dumps({"seconds": seconds, "memory": peak_bytes("self"), "digest": digest(module.plain(answer))}))


if __name__ == "__main__":
    main(*sys.argv[1:])
