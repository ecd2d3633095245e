"""Assembles spans into questions, by their roles alone."""
