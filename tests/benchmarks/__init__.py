"""Oddsbook timed beside its peers. Run it as `python -m tests.benchmarks [GROUP...]`, on Linux."""
