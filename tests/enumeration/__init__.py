"""Slow, plain answers to check the package against. Nothing here imports it."""
