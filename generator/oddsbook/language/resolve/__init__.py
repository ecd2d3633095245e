"""Settles what each name stands for and what kind each value is, between parsing and evaluating."""
