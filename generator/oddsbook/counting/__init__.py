"""Exact distributions, and the ways to count dice and pools. It knows no syntax."""
