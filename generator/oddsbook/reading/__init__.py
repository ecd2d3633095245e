"""Reads typed and pasted text as questions."""
