"""Turns a tree into its exact distribution."""
