"""Parses notation into a tree. Nothing here counts."""
