"""Cuts text into tokens and statements, and gives each span of tokens a role."""
