"""Dice notation and exact distributions. Pure: no files, no printing."""
