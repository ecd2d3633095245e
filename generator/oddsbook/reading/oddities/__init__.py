"""Notation that parses, but that is seldom meant as it reads."""
