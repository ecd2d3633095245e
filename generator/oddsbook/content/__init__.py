"""Reads and validates a content folder."""
